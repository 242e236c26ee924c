// The keyboard at the table. The keys for moves are those of the terminal.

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
  const button = event.repeat ? null : buttonFor(event, focus);
  if (button && getComputedStyle(button).pointerEvents !== "none") {
    event.preventDefault();
    button.click();
  } else if (!button && /^\p{L}$/u.test(event.key)) {
    find(".talk input")?.focus(); // It is chat, and its later letters must not press anything.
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
