// The pages away from the table: a wait, the menu and the lobby.

import { press } from "../engine.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { buttons, inputs, terms } from "./controls.js";
import { cover } from "./door.js";

/** @param {import("../screen.js").Waiting} waiting */
export function waiting({ text, buttons: ways }) {
  return cover(
    html`<p role="status">${text}</p>
      ${ways.length ? buttons(ways) : html`<progress value="0.95" aria-hidden="true"></progress>`}`,
  );
}

/** @param {import("../screen.js").Menu} menu */
export function menu({ heading, games, footnote }) {
  return cover(
    html`<p>${word("tagline")}</p>
      <h2>${heading}</h2>
      <div class="games">${buttons(games)}</div>
      <small>${footnote}</small>`,
  );
}

/** @param {import("../screen.js").Lobby} lobby */
export function lobby(lobby) {
  const { headings, link } = lobby;
  return html`<main class="lobby">
    <div class="play">
      <section class="panel">
        <h2>${headings.people}</h2>
        <ul class="people" aria-live="polite">${lobby.people.map(person)}</ul>
        ${lobby.onlookers && html`<small>${lobby.onlookers}</small>`}
        <div class="chips">${buttons(lobby.people_buttons)}</div>
        ${inputs(lobby.people_inputs)}
      </section>
      <section class="panel">
        <h2>${headings.game}</h2>
        <h3>${lobby.game}</h3>
        <p>${lobby.blurb}</p>
        ${inputs(lobby.inputs.slice(0, 1))}
        <details>
          <summary>${headings.options}</summary>
          ${terms(lobby.terms)}${inputs(lobby.inputs.slice(1))}
        </details>
      </section>
      ${link && html`<section class="panel"><h2>${headings.link}</h2><p class="link">${link}</p></section>`}
    </div>
    <p class="advice" role="status">${lobby.advice}</p>
    <div class="moves">${buttons(lobby.buttons)}</div>
  </main>`;
}

/** @param {import("../screen.js").Person} person @param {number} at */
function person({ name, notes, away, remove }, at) {
  const cross = (/** @type {import("../screen.js").Button} */ { id, label }) =>
    html`<button class="quiet" aria-label="${label}: ${name}" @click=${() => press(id)}>✕</button>`;
  return html`<li class=${away ? "away" : ""} .style=${`--seat:${at}`}>
    <i aria-hidden="true">${[...name][0]}</i>
    <span><strong>${name}</strong><small>${notes}</small></span>
    ${remove ? cross(remove) : nothing}
  </li>`;
}
