// The browser's Back goes one step back in the game. Only from the menu does it leave the site.

import { press } from "./engine.js";
import { chatIsOpen, leaveChat } from "./views/talk.js";

/** @type {(() => void) | null} */
let stepBack = null;
let address = location.href;

/** Change the address without leaving the page. @param {string} link */
export function setAddress(link) {
  history.replaceState(history.state, "", link);
  address = location.href;
}

export const isOwnAddress = () => address === location.href;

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
addEventListener("popstate", ({ state }) => {
  if (state !== "under guard") return;
  setAddress(address); // The entry under the guard may date from before the address was changed.
  if (stepBack) {
    guard();
    stepBack();
  } else history.back();
});
