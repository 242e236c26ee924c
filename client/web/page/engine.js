// The page's end of the line to the worker, where Python runs.

/** A look at another tab that is shorter than this costs no new connection. */
const GLANCE_MS = 4000;

/** @type {Worker | null} */
let worker = null;
let drawAgain = () => {};

/**
 * @param {import("./screen.js").Arrival} arrival
 * @param {Record<string, (value: any) => void>} listeners One for each kind of news.
 */
export function startEngine(arrival, listeners) {
  const script = new URL("worker/start.js", import.meta.url);
  worker = new Worker(script, { type: "module", name: `${navigator.maxTouchPoints}` });
  worker.onmessage = ({ data: [kind, value] }) => listeners[kind](value);
  worker.onerror = () => listeners.stop("unloaded");
  worker.postMessage(["start", JSON.stringify(arrival)]);
  // A phone that slept, or changed network, can hold a connection that is dead but looks open.
  const wake = () => worker?.postMessage(["wake"]);
  let hiddenAt = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > GLANCE_MS) wake();
  });
  addEventListener("online", wake);
  for (const change of ["online", "offline"])
    addEventListener(change, () => press("online", `${navigator.onLine}`));
}

export function stopEngine() {
  worker?.terminate();
  worker = null;
}

/** @param {string} id @param {string} [value] */
export function press(id, value = "") {
  worker?.postMessage(["press", id, value]);
}

/** For a change that the worker need not hear of, such as opening the chat. */
export function redraw() {
  drawAgain();
}

/** @param {() => void} draw */
export function onRedraw(draw) {
  drawAgain = draw;
}
