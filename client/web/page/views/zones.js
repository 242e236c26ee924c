// What lies on the table. client/present/zones.py says what each kind of zone is.

import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { backs, card } from "./cards.js";

const THICKEST = 5;
const gap = html`<span class="card gap"></span>`;

/** @param {import("../screen.js").Piece | null} each */
const piece = (each) => (each ? card(each.face, each) : gap);

/** @param {import("../screen.js").Zone[]} list */
export function zones(list) {
  return repeat(list, (each, at) => ("id" in each ? each.id : `${each.kind} ${at}`), zone);
}

/** @param {import("../screen.js").Zone} each */
function zone(each) {
  const classes = `zone ${each.kind} ${each.tone} ${each.optional ? "optional" : ""}`;
  switch (each.kind) {
    case "stack":
      return figure(classes, stack(each), html`${each.label} <b>${each.count}</b>`);
    case "row":
      return figure(classes, row(each), each.label);
    case "pairs":
      return figure(classes, pairs(each), each.label);
    case "meter":
      return figure(classes, meter(each), each.label);
    case "scale":
      return figure(classes, scale(each), each.label);
    default:
      return html`<p class="${classes} ${each.label ? "" : "empty"}">${each.label}</p>`;
  }
}

/** @param {string} classes @param {unknown} picture @param {unknown} caption */
function figure(classes, picture, caption) {
  return html`<figure class=${classes}>${picture}<figcaption>${caption}</figcaption></figure>`;
}

/** @param {import("../screen.js").Stack} stack */
function stack({ id, count, showing, across, places }) {
  const hidden = count - showing.length - (across ? 1 : 0);
  const thickness = Math.min(THICKEST, Math.ceil(Math.sqrt(Math.max(0, hidden))));
  return html`<div class="cards ${across ? "crossed" : ""}" data-place=${id} .style=${`--places:${places}`}>
    ${across ? html`<span class="across">${piece(across)}</span>` : nothing}
    <span class="heap">${gap}${backs(thickness)}</span>
    <span class="fanned">${repeat(showing, (each) => each.id, piece)}</span>
  </div>`;
}

/** @param {import("../screen.js").Row} row */
function row({ id, cards, spread, places }) {
  const keyed = repeat(cards.length ? cards : [null], (each, at) => each?.id ?? at, piece);
  return html`<div class="cards ${spread}" data-place=${id} .style=${`--places:${places}`}>${keyed}</div>`;
}

/** @param {import("../screen.js").Pairs} pairs */
function pairs({ id, pairs: list }) {
  const pair = (/** @type {(typeof list)[0]} */ [under, over]) =>
    html`<span class="pair">${piece(under)}${over && piece(over)}</span>`;
  return html`<div class="cards" data-place=${id}>${repeat(list, ([under]) => under.id, pair)}</div>`;
}

/** @param {import("../screen.js").Meter} meter */
function meter({ value, against, goal, total }) {
  const shares = `--ours:${value / total};--theirs:${against / total};--goal:${goal / total}`;
  return html`<div class="gauge" .style=${shares}></div>`;
}

/** @param {import("../screen.js").Scale} scale */
function scale({ steps, lit }) {
  const step = (/** @type {string} */ name) =>
    html`<li class=${lit.includes(name) ? "lit" : ""}>${name}</li>`;
  return html`<ol>${steps.map(step)}</ol>`;
}
