// The table: players round the felt, the hand below it, and the moves under the thumb.

import { press } from "../engine.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { reactionTime } from "../motion.js";
import { word } from "../preferences.js";
import { backs } from "./cards.js";
import { button, tool } from "./controls.js";
import { ending } from "./ending.js";
import { hand } from "./hand.js";
import { icon } from "./icons.js";
import { zones } from "./zones.js";

const MOST_BACKS = 7;
const SPOKEN_LINES = 20;

/** @param {import("../screen.js").TableBody} table @param {unknown} reactions */
export function table(table, reactions) {
  const { text, advice, countdown } = table.prompt;
  const footnote = [table.legend, table.onlookers].join(" ").trim();
  const cards = html`${table.mishap && html`<p class="mishap">${table.mishap}</p>`}
    <div class="prompt ${table.buttons.length ? "asking" : ""}">
      <p role="status">${table.prompt.kind === "decision" ? advice : text}</p>
      ${countdown ? html`<div class="countdown ${countdown.length ? "bar" : ""}"><i></i></div>` : nothing}
    </div>
    ${hand(table.hand, `seat ${table.seat}`)}
    ${footnote && html`<small class="footnote">${footnote}</small>`}`;
  const result = table.ending && ending(table.ending, table.seats, advice);
  // The heading has a way to leave, so it takes no room here unless it is the likeliest.
  const moves = table.buttons.filter(({ id, weight }) => id !== "leave" || weight === "main");
  // In a game with nothing to decide, skipping ahead is as much a move as any.
  moves.push(...table.extras.filter(({ id }) => id === "forward"));
  // The styles could ask `:has(.hand)`, but every card's style would be worked out at each move.
  const holding = !result && table.hand.length ? "holding" : "";
  return html`<main class="table ${table.rapid ? "rapid" : ""}">
    <div class="play ${holding}">${felt(table, reactions)}${result ?? cards}</div>
    <div class="moves">${repeat(
      moves,
      ({ id }) => id,
      (each) => move(each, table),
    )}</div>
  </main>`;
}

/** @param {import("../screen.js").Button} each @param {import("../screen.js").TableBody} table */
function move(each, { rapid, moment }) {
  if (!(rapid && each.key)) return button(each);
  // A race is won when the finger lands. A key or a screen reader sends only a click.
  const hit = () => press(each.id, `${moment} ${reactionTime()}`);
  const clicked = (/** @type {PointerEvent} */ event) => event.detail === 0 && hit();
  return html`<button type="button" class=${each.weight} data-key=${each.key} @pointerdown=${hit} @click=${clicked}>
    <span>${each.label}</span>
  </button>`;
}

/** @param {import("../screen.js").TableBody} table @param {unknown} reactions */
function felt(table, reactions) {
  // The seats go round the felt in playing order, and end with the player's own at the bottom.
  const order = table.seats.map((_each, at) => ((table.seat ?? 0) + 1 + at) % table.seats.length);
  const others = order.slice(0, -1);
  const sides = others.length > 1 ? 1 : 0;
  const seats = (/** @type {number} */ from, /** @type {number} */ to) =>
    order.slice(from, to).map((each) => seat(each, table));
  const shared = table.zones.filter(({ owner }) => owner === null);
  const latest = table.log.at(-1)?.text;
  // Each line keeps its element, so that a screen reader says only the new ones.
  const news = repeat(
    table.log.slice(-SPOKEN_LINES),
    ({ number }) => number,
    ({ text }) => html`<p>${text}</p>`,
  );
  const repeated = shared.some(({ label }) => label === latest);
  // The hint comes and goes, so it is last, where it moves no other button.
  const extras = table.extras
    .filter(({ id }) => id !== "forward")
    .sort((a, b) => Number(a.id === "hint") - Number(b.id === "hint"));
  const of = (/** @type {string[]} */ ...kinds) =>
    zones(shared.filter(({ kind }) => kinds.includes(kind)));
  return html`<section class="felt of-${others.length}" aria-label=${word("table")}>
    <ul class="unseen">${table.sentences.map((line) => html`<li>${line}</li>`)}</ul>
    <div class="others" aria-hidden="true">
      <div class="left">${seats(0, sides)}</div>
      <div class="top">${seats(sides, others.length - sides)}</div>
      <div class="right">${seats(others.length - sides, others.length)}</div>
    </div>
    <div class="middle" aria-hidden="true">
      ${of("banner")}
      <div class="piles">${of("stack", "row", "pairs")}</div>
      <div class="notes">${of("note", "meter", "scale")}</div>
    </div>
    <div class="near">
      <div class="extras">${extras.map(tool)}</div>
      <div aria-hidden="true">${seats(others.length, table.seats.length)}</div>
      <p class="latest ${repeated ? "repeated" : ""}" aria-hidden="true">${latest}</p>
      ${reactions}
    </div>
    <div class="unseen" role="log">${news}</div>
  </section>`;
}

/** @param {number} seat @param {import("../screen.js").TableBody} table */
function seat(seat, table) {
  const { name, badge, about, warning, browser, awaited, won, remark, shout } = table.seats[seat];
  const states = Object.entries({ awaited, won, out: badge.out }).filter(([, on]) => on);
  const count = Math.min(MOST_BACKS, badge.cards);
  const held = html`<span class="backs" .style=${`--count:${count}`}>${backs(count)}<b>${badge.cards}</b></span>`;
  return html`<div class="seat ${states.map(([state]) => state).join(" ")}" .style=${`--seat:${seat}`}>
    <div class="plate" data-place="seat ${seat}">
      ${table.hands_laid_out ? nothing : held}
      <strong>${browser ? icon("phone") : nothing}${name}</strong>
      <small class=${warning ? "warning" : badge.note ? "role" : ""}
        >${warning || [badge.note, badge.score.replaceAll(" ", "\u00a0")].filter(Boolean).join(" · ") || about.at(-1)}</small
      >
      ${remark && html`<q class=${shout ? "shouted" : ""}>${remark}</q>`}
    </div>
    <div class="own">${zones(table.zones.filter(({ owner }) => owner === seat))}</div>
  </div>`;
}
