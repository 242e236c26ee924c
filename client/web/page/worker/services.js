// What Python asks of the browser. Each service may return a function that cancels it.

import { readEvents } from "./events.js";
import { storageServices } from "./storage.js";

/** @typedef {(value?: unknown) => void} Reply */
/** @typedef {Record<string, (reply: Reply, ...values: any[]) => (() => void) | void>} Services */

const REQUEST_MS = 10_000;
const EVENTS = ["put", "patch", "cancel", "auth_revoked"];

const waking = new EventTarget();
// Heartbeats have a thread of their own, so that they do not wait for a proof.
const heart = new Worker(new URL("heartbeat.js", import.meta.url), { type: "module" });
/** @type {Reply[]} */
const stopping = [];
heart.onmessage = () => stopping.shift()?.();

export function wake() {
  waking.dispatchEvent(new Event("wake"));
  heart.postMessage("wake");
}

/** @type {Services} */
export const services = {
  ...storageServices,

  timer(reply, seconds) {
    const timer = setTimeout(reply, seconds * 1000);
    return () => clearTimeout(timer);
  },

  /** Answers with a status and a text. The status is 0 if there was no answer. */
  fetch(reply, method, url, headers, body) {
    const signal = AbortSignal.timeout(REQUEST_MS);
    fetch(url, { method, body, headers, signal, cache: "no-store" })
      .then(async (response) => [response.status, await response.text()])
      .then(reply, () => reply([0, ""]));
  },

  /** Answers with the name and the data of each event. */
  listen(reply, url, headers) {
    const source = new AbortController();
    const woke = () => reply(["woke", ""]);
    const ended = () => reply(["error", ""]);
    const hear = (/** @type {string[]} */ event) => EVENTS.includes(event[0]) && reply(event);
    readEvents(url, headers, source.signal, hear).then(ended, ended);
    waking.addEventListener("wake", woke);
    return () => {
      waking.removeEventListener("wake", woke);
      source.abort();
    };
  },

  repeat(_reply, url, headers, body, seconds) {
    heart.postMessage({ url, headers, body, seconds });
  },

  stopRepeating(reply) {
    stopping.push(reply);
    heart.postMessage(null);
  },
};
