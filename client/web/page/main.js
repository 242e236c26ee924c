// The page draws what the worker describes, and tells it what was pressed. It knows no rules.

import { alertTurn } from "./alerts.js";
import { settleBack } from "./back.js";
import { download } from "./download.js";
import { onRedraw, press, startEngine, stopEngine } from "./engine.js";
import { handleKey } from "./keys.js";
import { render } from "./lit-html/lit-html.js";
import { fitTable, flyCards, hasFlight, placesNow, runClocks } from "./motion.js";
import { browserLanguage, noteVisit, preferences, recentVisit, remember } from "./preferences.js";
import { settleFields } from "./views/controls.js";
import { door, trouble } from "./views/door.js";
import { frame, settleFrame } from "./views/frame.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const invited = location.hash.length > 1;

/** @type {import("./screen.js").Screen | null} */
let screen = null;
/** @type {import("./views/door.js").Stage} */
let stage = invited ? "asking" : "loading";
let loaded = 0;
/** The key of the words for what has stopped the page, if anything has. */
let fault = "";

function draw() {
  settleBack(fault || stage === "asking" ? null : screen);
  if (fault) render(trouble(fault), app);
  else if (!screen || stage === "asking") render(door(stage, loaded, enter), app);
  else drawScreen(screen);
}

/** @param {import("./screen.js").Screen} shown */
function drawScreen(shown) {
  const table = shown.body.kind === "table" ? shown.body : null;
  const before = table && hasFlight(table) ? placesNow() : null;
  render(frame(shown), app);
  settleFrame(shown);
  if (table) {
    fitTable(table);
    runClocks(table);
    if (before) flyCards(table, before);
    alertTurn(table);
  } else if (shown.body.kind === "replay") fitTable(shown.body.table);
}

/** @param {"join" | "watch"} how @param {string} name */
function enter(how, name) {
  const typed = stage === "asking";
  stage = typed ? "joining" : "returning";
  screen = null;
  remember({ name });
  noteVisit(how);
  press(`door ${how === "join" && !typed ? "return" : how}`, name);
  draw();
}

/** @param {string} why */
function stop(why) {
  fault = why;
  stopEngine();
  draw();
}

/** Safari 16.4, Chrome 112 and Firefox 121 are the first that can run the worker, and pass this. */
function isModern() {
  const needed = ["WebAssembly", "Worker", "BroadcastChannel", "HTMLDialogElement"];
  const styled = CSS.supports("container-type", "size") && CSS.supports("selector(:has(a))");
  return needed.every((name) => name in window) && styled && knowsSubmitters();
}

/** A browser that takes notice of the button that sent a form refuses anything else in its place. */
function knowsSubmitters() {
  try {
    new FormData(document.createElement("form"), document.body);
    return false;
  } catch {
    return true;
  }
}

function start() {
  const minutes_east = -new Date().getTimezoneOffset();
  const arrival = { url: location.href, settings: preferences, language: browserLanguage };
  startEngine(
    { ...arrival, minutes_east },
    {
      loaded(/** @type {number} */ share) {
        loaded = share;
        draw();
      },
      show(/** @type {import("./screen.js").Screen} */ shown) {
        // By now the browser has every file, so keeping them takes no time from the start.
        if (loaded < 1) navigator.serviceWorker?.register("offline.js").catch(console.warn);
        screen = shown;
        loaded = 1;
        draw();
        settleFields();
      },
      door() {
        stage = "asking";
        draw();
      },
      visit: noteVisit,
      remember,
      download,
      stop,
    },
  );
  const visit = invited && recentVisit();
  if (visit) {
    stage = "returning";
    enter(visit, preferences.name);
  }
}

document.getElementById("no-scripts")?.remove();
onRedraw(draw);
addEventListener("resize", draw);
addEventListener("keydown", handleKey);
addEventListener("hashchange", () => location.reload());
if (isModern()) start();
else fault = "old";
draw();
