// The player's own cards: one fan, or rows of them when there are many.

import { press } from "../engine.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { card } from "./cards.js";

/** The least of a card, in pixels, that a thumb can tell from its neighbours. */
const NARROWEST = 24;
const MARGINS = 48;

/** How wide the hand may be: the styles put the chat, or the buttons, beside it. */
function room() {
  if (innerHeight < 500) return innerWidth - (innerWidth > innerHeight ? 132 : 0);
  return innerWidth - (innerWidth >= 1000 ? 304 : 0);
}

/** @param {import("../screen.js").HandCard[]} cards @param {string} place */
export function hand(cards, place) {
  const rows = Math.ceil(cards.length / Math.floor((room() - MARGINS) / NARROWEST + 1));
  const across = Math.ceil(cards.length / rows);
  const slots = cards.every(({ held }) => held.label);
  const draw = (/** @type {(typeof cards)[0]} */ each, /** @type {number} */ at) => {
    const row = Math.floor(at / across);
    const offset = (at % across) - (Math.min(across, cards.length - row * across) - 1) / 2;
    return html`<button
      type="button"
      class="held ${each.state} ${each.held.marked ? "touched" : ""}"
      .style=${`--row:${row};--offset:${offset}`}
      aria-label=${[each.held.card?.name, each.held.label].filter(Boolean).join(", ")}
      aria-pressed=${each.state === "picked"}
      ?disabled=${each.state === "gap"}
      @click=${() => press(each.id)}
    >${card(each.held.card, { label: each.held.label })}</button>`;
  };
  if (!cards.length) return nothing;
  return html`<div
    class="hand ${slots ? "slots" : ""} ${rows > 1 ? "rows" : ""}"
    role="group"
    aria-label=${word("hand")}
    data-place=${place}
    .style=${`--rows:${rows};--across:${across}`}
  >${repeat(cards, ({ id }) => id, draw)}</div>`;
}
