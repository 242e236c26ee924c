// The keyboard at the table. The keys for moves are those of the terminal.

import { press } from "./engine.js";
import { HOLD_MS } from "./given.js";
import { startChat } from "./views/talk.js";

/** A move's letter, and until when another key would make a word of it. */
let letter = { key: "", until: 0 };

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
  if (chord || focus.matches("input, select") || find("dialog[open]")) return;
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    const cards = [...document.querySelectorAll(".held:not(.gap)")];
    const next = cards.indexOf(focus) + (event.key === "ArrowLeft" ? -1 : 1);
    /** @type {HTMLElement | undefined} */ (cards.at(next % cards.length))?.focus();
    return;
  }
  const isLetter = /^\p{L}$/u.test(event.key);
  const printable = [...event.key].length === 1;
  const continued = printable && event.timeStamp < letter.until && event.key !== letter.key;
  const button = event.repeat || continued ? null : buttonFor(event, focus);
  if (button && getComputedStyle(button).pointerEvents !== "none") {
    event.preventDefault();
    if (isLetter && button.dataset.move && find(".talk input")) {
      letter = { key: event.key, until: event.timeStamp + HOLD_MS };
      press(button.dataset.move, "typed");
    } else button.click();
  } else if ((isLetter && !button) || continued) {
    // It is chat, and its later letters must not press anything.
    press("typing");
    startChat(continued ? letter.key : "");
    letter = { key: "", until: 0 };
  }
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
