// The keyboard at the table. The keys for moves are those of the terminal.

import { press } from "./engine.js";
import { HOLD_MS } from "./given.js";
import { leaveChat, startChat } from "./views/talk.js";

/** A move's letter, which waits in case another key makes a word of it. */
let letter = { key: "", until: 0, timer: 0 };

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** @param {KeyboardEvent} event */
export function handleKey(event) {
  const focus = /** @type {HTMLElement} */ (event.target);
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (event.key === "Enter" && focus.matches("dialog input:not([type])")) {
    focus.blur(); // Which sends what was typed.
    find(".answers .main")?.click();
    return;
  }
  if (event.key === "Escape" && focus.matches(".talk input")) leaveChat();
  if (chord || focus.matches("input, select") || find("dialog[open]")) return;
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    find(`[data-key="${event.key === "ArrowLeft" ? "previous" : "next"}"]`)?.click();
    const cards = [...document.querySelectorAll(".held:not(.gap)")];
    const next = cards.indexOf(focus) + (event.key === "ArrowLeft" ? -1 : 1);
    /** @type {HTMLElement | undefined} */ (cards.at(next % cards.length))?.focus();
    return;
  }
  const printable = [...event.key].length === 1;
  const waiting = printable && event.timeStamp < letter.until ? letter.key : "";
  const button = buttonFor(event, focus);
  if (event.repeat && (button || waiting)) return;
  if (waiting) clearTimeout(letter.timer);
  if (waiting ? event.key !== waiting : printable && event.key !== " " && !button) {
    letter.until = 0;
    press("typing");
    startChat(waiting);
  } else if (button) {
    event.preventDefault();
    const couldBeChat = button.dataset.move && /^\p{L}$/u.test(event.key);
    if (couldBeChat && find(".talk input")) hold(event, button, waiting !== "");
    else if (isArmed(button)) button.click();
  }
}

/** @param {HTMLElement} button */
const isArmed = (button) => getComputedStyle(button).pointerEvents !== "none";

/** @param {KeyboardEvent} event @param {HTMLElement} button @param {boolean} repeated */
function hold({ key, timeStamp }, button, repeated) {
  letter = { key, until: repeated ? 0 : timeStamp + HOLD_MS, timer: 0 };
  const id = button.dataset.move ?? "";
  if (!isArmed(button)) return;
  // A call is timed, so the model hears of it at once and holds it back. Any other letter waits
  // here, since it may open a sheet that would swallow the rest of the word.
  if (find(".moves .shout")) press(id, "typed");
  else letter.timer = setTimeout(() => press(id), repeated ? 0 : HOLD_MS);
}

/** @param {KeyboardEvent} event @param {HTMLElement} focus */
function buttonFor(event, focus) {
  if (event.key === "Enter") {
    const free = !focus.matches("button, summary") || focus.matches(".held.picked");
    return free ? find(".moves .main") : null;
  }
  // On a layout that has no Latin letters, a key goes by its place on the keyboard.
  const latin = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const key = latin === " " ? "space" : latin.toLowerCase();
  return find(`button[data-key="${CSS.escape(key)}"]`);
}
