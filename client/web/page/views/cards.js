// A playing card. It is 1em wide, so whatever holds it sets its size.

import { html, nothing } from "../lit-html/lit-html.js";

/** For each number, how many pips are in the left, the middle and the right column. */
const COLUMNS = ["", "010", "020", "030", "202", "212", "303", "313", "323", "414", "424"];
/** @type {Record<string, string>} */
const COURTS = { J: "♞", Q: "♛", K: "♚", 11: "♞", 12: "♚" };
/** After a symbol, this keeps a phone from drawing it as an emoji. */
const AS_TEXT = "\ufe0e";

/**
 * @param {import("../screen.js").CardFace | null} face Null lies face down.
 * @param {{id?: string, emphasis?: string, label?: string}} [details]
 */
export function card(face, { id, emphasis = "", label = "" } = {}) {
  return html`<span class="card ${emphasis}" translate="no" data-place=${id ?? nothing}
    >${face ? front(face) : html`<span class="back"></span>`}${label && html`<i>${label}</i>`}</span
  >`;
}

/** Cards that lie face down, each told its place so that it can be shifted. @param {number} count */
export function backs(count) {
  const back = (/** @type {unknown} */ _each, /** @type {number} */ at) =>
    html`<span class="card" .style=${`--nth:${at + 1}`}><span class="back"></span></span>`;
  return Array.from({ length: count }, back);
}

/** @param {import("../screen.js").CardFace} face */
function front({ index, suit, ink, pips }) {
  const pip = suit + AS_TEXT;
  const corner = html`<span class="corner"><b class=${index[1] ? "two-digits" : ""}>${index}</b>${pip}</span>`;
  const column = (/** @type {string} */ count) =>
    html`<span>${Array.from({ length: Number(count) }, () => html`<span>${pip}</span>`)}</span>`;
  const middle = pips
    ? html`<span class="pips of-${pips}">${[...COLUMNS[pips]].map(column)}</span>`
    : html`<span class="court">${(COURTS[index] ?? suit) + AS_TEXT}</span>`;
  return html`<span class="front ${ink}" data-pip=${pip}>${corner}${middle}${corner}</span>`;
}
