// Server-sent events over `fetch`, because an EventSource can show its token only in its URL.

/**
 * Gives the name and the data of each event, until the connection ends.
 * @param {string} url @param {Record<string, string>} headers @param {AbortSignal} signal
 * @param {(event: string[]) => void} hear
 */
export async function readEvents(url, headers, signal, hear) {
  headers = { ...headers, Accept: "text/event-stream" };
  const response = await fetch(url, { headers, signal, cache: "no-store" });
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, name, data] = ["", "", ""];
  for (let part; (part = (await reader.read()).value) !== undefined;) {
    const lines = part.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("event:")) name = line.slice("event:".length).trim();
      else if (line.startsWith("data:")) data += line.slice("data:".length);
      else if (!line.trim()) {
        hear([name, data]);
        name = data = "";
      }
    }
  }
}
