// The page's end of the line to the worker, where Python runs.

/** @type {Worker | null} */
let worker = null;
let drawAgain = () => {};

/**
 * @param {object} preferences
 * @param {Record<string, (value: any) => void>} listeners One for each kind of news.
 */
export function startEngine(preferences, listeners) {
  worker = new Worker("worker/start.js", { type: "module" });
  worker.onmessage = ({ data: [kind, value] }) => listeners[kind](value);
  worker.onerror = () => listeners.stop("unloaded");
  worker.postMessage(["start", location.href, JSON.stringify(preferences)]);
  // A phone that slept, or changed network, can hold a connection that is dead but looks open.
  const wake = () => document.hidden || worker?.postMessage(["wake"]);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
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
