// Loads Pyodide and our Python, and then carries messages between them and the page.

import "./touch.js"; // Pyodide looks as soon as it is imported.

import { NO_PACKAGES } from "../given.js";
import { loadPyodide } from "../pyodide/pyodide.mjs";
import { keepBytecode } from "./bytecode.js";
import { services, wake } from "./services.js";
import { loadSodium } from "./sodium.js";

/** Roughly what the large files come to, unpacked. It only paces the progress bar. */
const DOWNLOAD_BYTES = 16_800_000;
const DOWNLOAD_SHARE = 0.6;
const START = `
from client.web.worker import sodium
sodium.install(operate)
from client.web.worker.app import PageApp
PageApp(call, arrival).bridge.answer
`;

/** @type {((number: number, text: string) => void) | null} */
let answer = null;
/** @type {Map<number, (() => void) | void>} */
const cancellers = new Map();
/** @type {string[][]} Presses that were made while Python was loading. */
const early = [];
/** @type {(press: string[]) => void} */
let deliver = (press) => void early.push(press);

/** @param {number} number @param {string} service @param {string} json */
function call(number, service, json) {
  const values = JSON.parse(json);
  // Python is never entered from within a call of its own.
  const reply = (/** @type {unknown} */ value = null) =>
    queueMicrotask(() => guarded(() => answer?.(number, JSON.stringify(value))));
  if (service === "cancel") {
    cancellers.get(values[0])?.();
    cancellers.delete(values[0]);
  } else if (service === "presses") {
    deliver = reply;
    early.splice(0).forEach(reply);
  } else if (service in services) {
    const cancel = services[service](reply, ...values);
    if (number) cancellers.set(number, cancel);
  } else {
    postMessage([service, ...values]);
  }
}

/** @param {() => void} job */
function guarded(job) {
  try {
    job();
  } catch (error) {
    console.error(error);
    postMessage(["stop", "crashed"]);
  }
}

/** Count what Pyodide and we fetch, for the progress bar. Returns a function that stops it. */
function meterDownloads() {
  const plainFetch = fetch;
  let [bytes, told] = [0, 0];
  const counter = {
    write(/** @type {Uint8Array} */ chunk) {
      const share = DOWNLOAD_SHARE * Math.min(1, (bytes += chunk.length) / DOWNLOAD_BYTES);
      if (share > told + 0.02) postMessage(["loaded", (told = share)]);
    },
  };
  globalThis.fetch = async (...request) => {
    // Pyodide would wait for ever for a file that has failed to come.
    const fail = () => postMessage(["stop", "unloaded"]);
    const response = await plainFetch(...request).catch(() => Response.error());
    if (!response.ok) fail();
    response.clone().body?.pipeTo(new WritableStream(counter)).catch(fail);
    return response;
  };
  return () => (globalThis.fetch = plainFetch);
}

/** @param {string} arrival */
async function start(arrival) {
  const stopMetering = meterDownloads();
  const locate = (/** @type {string} */ path) => new URL(path, import.meta.url).href;
  const download = async (/** @type {string} */ path) => (await fetch(locate(path))).arrayBuffer();
  const [python, operate, ...archives] = await Promise.all([
    loadPyodide({ stdLibURL: locate("../pyodide/stdlib.zip"), lockFileContents: NO_PACKAGES }),
    loadSodium(),
    download("../msgspec.whl"),
    download("../game.zip"),
  ]);
  stopMetering();
  postMessage(["loaded", 0.85]);
  for (const archive of archives) python.unpackArchive(archive, "zip");
  await keepBytecode(python);
  const globals = python.toPy({ operate, call, arrival });
  guarded(() => (answer = python.runPython(START, { globals })));
}

onmessage = ({ data: [kind, ...values] }) => {
  if (kind === "press") deliver(values);
  else if (kind === "wake") wake();
  else {
    start(values[0]).catch((error) => {
      console.error(error);
      postMessage(["stop", error instanceof WebAssembly.CompileError ? "old" : "unloaded"]);
    });
  }
};
