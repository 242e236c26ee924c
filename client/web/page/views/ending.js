// The result, under the last table. The scores and the story of the game open over that table.

import { html, nothing, svg } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 34, 4];

/**
 * @param {import("../screen.js").Ending} ending @param {import("../screen.js").SeatPlate[]} seats
 * @param {string} advice A lesson's last words.
 */
export function ending({ mood, title, text, scores, story, next_game, digest }, seats, advice) {
  const { headings, rows } = scores ?? { headings: [], rows: [] };
  const line = (/** @type {string[]} */ [name, ...cells]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<section class="ending ${mood}" data-digest=${digest}>
    <div class="verdict">
      <div role="alert">
        <h2>${title}</h2>
        <p>${text}</p>
      </div>
      <p class="muted">${next_game || advice}</p>
    </div>
    <details ?hidden=${!story && !rows.length}>
      <summary>${story ? word("story") : word("scores")}</summary>
      <div>
        ${story ? told(story, seats) : nothing}
        <table class="panel" ?hidden=${!rows.length}>
          <tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr>
          ${rows.map(line)}
        </table>
      </div>
    </details>
  </section>`;
}

/** @param {import("../screen.js").Story} story @param {import("../screen.js").SeatPlate[]} seats */
export function told({ threads, highlights, legend, note }, seats) {
  const most = Math.max(1, ...threads.flatMap(({ sizes }) => sizes));
  const thread = (/** @type {import("../screen.js").Thread} */ each) =>
    html`<li .style=${`--seat:${each.seat}`}>
      <strong>${each.place}. ${seats[each.seat].name}</strong>
      <small>${each.summary}</small>
      ${chart(each, most)}
    </li>`;
  const key = Object.entries(legend).map(
    ([deed, words]) => html`<span class=${deed}>${words}</span>`,
  );
  const highlight = (/** @type {(typeof highlights)[0]} */ { title, text }) =>
    html`<p class="highlight"><strong>${title}</strong>${text}</p>`;
  return html`<div class="panel story">
      <ol>${threads.map(thread)}</ol>
      <small class="key">${key}</small>
      ${note && html`<small>${note}</small>`}
    </div>
    ${highlights.map(highlight)}`;
}

/**
 * A player's hand over time, with a dot for each of their plays and a triangle for each call.
 * @param {import("../screen.js").Thread} thread @param {number} most
 */
function chart({ sizes, deeds }, most) {
  const x = (/** @type {number} */ at) =>
    MARGIN + (at * (WIDTH - 2 * MARGIN)) / Math.max(1, sizes.length - 1);
  const y = (/** @type {number} */ size) => HEIGHT - MARGIN - (size * (HEIGHT - 2 * MARGIN)) / most;
  const line = sizes.map((size, at) => `${x(at)},${y(size)}`).join(" ");
  const dots = deeds.map((deed, at) => deed && mark(deed, x(at), y(sizes[at])));
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">
    <polygon points="${x(0)},${y(0)} ${line} ${x(sizes.length - 1)},${y(0)}" />
    <polyline points=${line} />${dots}
  </svg>`;
}

/** @param {string} deed @param {number} x @param {number} y */
function mark(deed, x, y) {
  if (deed !== "right" && deed !== "wrong")
    return svg`<circle class=${deed} cx=${x} cy=${y} r=${deed === "true" ? 1.3 : 2.4} />`;
  const rise = deed === "right" ? 5 : -5;
  return svg`<path class=${deed} d="M${x} ${y - rise / 2}l3 ${rise}h-6z" />`;
}
