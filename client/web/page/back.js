// The browser's Back goes one step back in the game. Only from the menu does it leave the site.

import { press } from "./engine.js";
import { chatIsOpen, leaveChat } from "./views/talk.js";

/** @type {(() => void) | null} */
let stepBack = null;

/** @param {import("./screen.js").Screen | null} screen Null while no game is shown. */
export function settleBack(screen) {
  stepBack = screen && wayBack(screen);
  if (stepBack) guard();
}

/** @param {import("./screen.js").Screen} screen */
function wayBack({ sheets, tools, talk }) {
  const id = sheets.at(-1)?.close ?? tools.find(({ id }) => id === "leave")?.id;
  if (!sheets.length && talk && chatIsOpen()) return leaveChat;
  return id === undefined ? null : () => press(id);
}

/** An entry in the history for Back to use up, with the same address. */
function guard() {
  if (history.state === "guard") return;
  history.replaceState("under guard", "");
  history.pushState("guard", "");
}

// Opening a link in this tab, even the same link, is heard here too.
const address = location.href;
addEventListener("popstate", ({ state }) => {
  if (state !== "under guard" || address !== location.href) return;
  if (stepBack) {
    guard();
    stepBack();
  } else history.back();
});
