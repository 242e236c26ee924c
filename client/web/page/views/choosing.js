// The sheet on which a move is chosen. It stands above the hand, which the player has to judge.

import { press, redraw } from "../engine.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { picks } from "./controls.js";

/** The tab that the player has opened, and the question that it is for. */
let opened = { submit: "", label: "" };

/**
 * @param {import("../screen.js").Input[]} inputs A short list, and then any pickers.
 * @param {string} latest
 */
export function choosing([short, ...pickers], latest) {
  const lists = pickers.length ? pickers.filter(({ span }) => !span) : [short];
  const shown =
    lists.find(({ submit, label }) => submit === opened.submit && label === opened.label) ??
    lists.find(({ items, value }) => items.some((item) => item.value === value)) ??
    lists[0];
  const tab = (/** @type {import("../screen.js").Input} */ each) =>
    html`<button type="button" aria-pressed=${each === shown} @click=${() => open(each)}>${each.label}</button>`;
  const brief = shown.items.every(({ label }) => label.length < 7);
  return html`${latest && html`<small class="recap">${latest}</small>`}
    ${lists.length > 1 ? html`<div class="tabs">${lists.map(tab)}</div>` : nothing}
    <div class="answers ${shown.items.length > 4 ? "many" : ""} ${brief ? "brief" : ""}">${picks(shown)}</div>
    ${pickers.filter(({ span }) => span).map(stepper)}`;
}

/** Tell the styles how much of the window the hand takes, or else the player's place on the felt. */
export function settleChoosing() {
  const own = document.querySelector(".hand") ?? document.querySelector(".near");
  const top = own?.getBoundingClientRect().top ?? innerHeight;
  document.querySelector("dialog")?.style.setProperty("--hand", `${innerHeight - top}px`);
}

/** @param {import("../screen.js").Input} input */
function open({ submit, label }) {
  opened = { submit, label };
  redraw();
}

/** @param {import("../screen.js").Input} input */
function stepper({ label, value, span, stride, submit }) {
  const field = () => /** @type {HTMLInputElement} */ (document.querySelector(".stepper input"));
  const send = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    press(submit, field().value);
  };
  return html`<form class="stepper" novalidate @submit=${send}>
    <button type="button" aria-label=${word("less")} @click=${() => field().stepDown()}>−</button>
    <input type="number" inputmode="numeric" aria-label=${label} min=${span?.[0]} max=${span?.[1]} step=${stride} .value=${value} />
    <button type="button" aria-label=${word("more")} @click=${() => field().stepUp()}>+</button>
    <button class="main">${label}</button>
  </form>`;
}
