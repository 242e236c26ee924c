// The page draws what the worker describes, and tells it what was pressed. It knows no rules.

import { alertTurn } from "./alerts.js";
import { stayAwake } from "./awake.js";
import { isOwnAddress, setAddress, settleBack } from "./back.js";
import { isolateNames } from "./direction.js";
import { download } from "./download.js";
import { onRedraw, press, startEngine, stopEngine } from "./engine.js";
import { handleKey } from "./keys.js";
import { render } from "./lit-html/lit-html.js";
import { fitTable, flyCards, hasFlight, placesNow, releaseFocus, runClocks } from "./motion.js";
import { bookmark, noteBookmark, noteVisit, recentVisit } from "./place.js";
import { browserLanguage, load, preferences, remember, save } from "./preferences.js";
import { untranslated } from "./translator.js";
import { settleFields } from "./views/controls.js";
import { door, trouble } from "./views/door.js";
import { frame, settleFrame } from "./views/frame.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** A host link leads to the menu. client/core/room/invite.py knows one by the same signs. */
const HOST_LINK = /^#host=|host(=|%(25)*3d)[0-9a-f]{16}/i;
const invited = location.hash.length > 1 && !HOST_LINK.test(location.hash);

/** @type {import("./screen.js").Screen | null} */
let screen = null;
/** @type {import("./views/door.js").Stage} */
let stage = invited ? "asking" : "loading";
let loaded = 0;
/** The key of the words for what has stopped the page, if anything has. */
let fault = "";
let askedToLast = false;

function draw() {
  const shown = fault || stage === "asking" ? null : screen;
  const seated = shown?.body.kind === "table" || shown?.body.kind === "lobby";
  settleBack(shown);
  stayAwake(seated && !isOver(shown));
  if (seated) askForLastingStorage();
  if (shown) drawScreen(shown);
  else paint(fault ? trouble(fault) : door(stage, loaded, enter));
}

/** In a room, another game may follow. @param {import("./screen.js").Screen} shown */
function isOver({ body, talk }) {
  return body.kind === "table" && body.ending !== null && !talk?.say;
}

/** @param {unknown} content */
function paint(content) {
  untranslated(app, () => {
    render(content, app);
    isolateNames(app, screen);
  });
}

/** Firefox puts the question to the player, so it waits until there is a seat or a game to lose. */
function askForLastingStorage() {
  if (!askedToLast) navigator.storage?.persist?.();
  askedToLast = true;
}

/** @param {import("./screen.js").Screen} shown */
function drawScreen(shown) {
  const table = shown.body.kind === "table" ? shown.body : null;
  const before = table && hasFlight(table) ? placesNow(table) : null;
  if (table) releaseFocus(table);
  paint(frame(shown));
  settleFrame(shown);
  if (table) {
    fitTable(table);
    runClocks(table);
    if (before) flyCards(table, before);
    alertTurn(table);
  } else if ("table" in shown.body) fitTable(shown.body.table);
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
  if (why === "crashed") noteBookmark([]); // Going back there might crash it again.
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
    { ...arrival, minutes_east, host: load("host") },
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
      bookmark: (presses) => noteBookmark(stage === "asking" ? [] : presses),
      address({ link, how }) {
        setAddress(link);
        noteVisit(how);
      },
      host: (link) => save("host", link),
      visit: noteVisit,
      remember,
      download,
      stop,
    },
  );
  const visit = invited && recentVisit();
  if (bookmark.length) {
    stage = "loading";
    press("bookmark", JSON.stringify(bookmark));
  } else if (visit) {
    stage = "returning";
    enter(visit, preferences.name);
  }
}

document.getElementById("no-scripts")?.remove();
onRedraw(draw);
addEventListener("resize", draw);
addEventListener("keydown", handleKey);
addEventListener("hashchange", () => {
  if (isOwnAddress()) return;
  stopEngine();
  noteBookmark([]);
  location.reload();
});
if (isModern()) start();
else fault = "old";
draw();
