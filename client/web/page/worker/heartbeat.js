// Repeats one write. A new one replaces it, "wake" sends it now, and null stops it.

const RETRY_SECONDS = 1;
const REQUEST_MS = 10_000;

/** @type {{url: string, headers: Record<string, string>, body: string, seconds: number} | null} */
let beat = null;
let timer = 0;
/** Writes go one at a time, so that an old one cannot land after a new one. */
let sent = Promise.resolve();

async function write() {
  if (!beat) return;
  const { url, headers, body, seconds } = beat;
  const signal = AbortSignal.timeout(REQUEST_MS);
  const request = fetch(url, { method: "POST", headers, body, signal });
  // A refusal has a JSON body too, and a Wi-Fi's sign-in page has a good status.
  const landed = await request.then((response) => response.ok && response.json()).catch(() => null);
  clearTimeout(timer);
  timer = setTimeout(queue, 1000 * (landed ? seconds : RETRY_SECONDS));
}

function queue() {
  sent = sent.then(write);
}

onmessage = ({ data }) => {
  if (data !== "wake") beat = data;
  queue();
  if (data === null) sent.then(() => postMessage("stopped"));
};
