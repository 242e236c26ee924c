// The pages away from the table: a wait, the menu and the lobby.

import { press } from "../engine.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { buttons, cross, inputs, picks, terms, valueOf } from "./controls.js";
import { cover } from "./door.js";
import { sharing } from "./share.js";

/** @param {import("../screen.js").WaitingBody} waiting */
export function waiting({ text, buttons: ways }) {
  return cover(
    html`<p role="status">${text}</p>
      ${ways.length ? buttons(ways) : html`<progress value="0.95" aria-hidden="true"></progress>`}`,
  );
}

/** A game's tile opens its form, which has the rest of the menu's rows. @param {import("../screen.js").MenuBody} menu */
export function menu({ rows, footnote }) {
  const fields = rows.filter((row) => row.kind === "input");
  const [games, resume, forget] = ["deal", "resume", "delete"].map((id) =>
    fields.find(({ submit }) => submit === id),
  );
  const saved = resume?.items.map((item) => {
    const deletable = forget?.items.some(({ value }) => value === item.value);
    return html`<li>
      ${picks({ ...resume, value: "", items: [item] })}${forget && deletable ? cross(forget, item) : nothing}
    </li>`;
  });
  const kept = rows.filter((row) => row.kind === "button").filter(({ id }) => id !== "set up");
  const setUp = (/** @type {string} */ game) => (press("game", game), press("set up"));
  return cover(
    html`<p>${word("tagline")}</p>
      ${resume && html`<h2>${resume.label}</h2><ul class="saved">${saved}</ul>`}
      <h2>${games?.label}</h2>
      <div class="games">${games && picks({ ...games, value: "" }, setUp)}</div>
      <div class="chips">${buttons(kept)}</div>
      <small>${footnote}</small>`,
  );
}

/** @param {import("../screen.js").LobbyBody} lobby */
export function lobby(lobby) {
  const { headings, link, add_bot, hosting } = lobby;
  const [game, ...options] = lobby.setup;
  const shared = link ? sharing(lobby) : nothing;
  return html`<main class="lobby">
    <div class="play">
      ${lobby.gathering ? shared : nothing}
      <section class="panel">
        <h2>${headings.people}</h2>
        <ul class="people" aria-live="polite">${lobby.people.map((each, at) => person(each, at, lobby.remove))}</ul>
        ${lobby.onlookers && html`<small>${lobby.onlookers}</small>`}
        ${add_bot && html`<div class="chips" role="group" aria-label=${add_bot.label}><span>${add_bot.label}</span>${picks({ ...add_bot, value: "" })}</div>`}
        ${inputs(lobby.own)}
      </section>
      <section class="panel">
        <h2>${headings.game}</h2>
        ${hosting ? inputs([game]) : html`<h3>${valueOf(game)}</h3><p>${game.about}</p>`}
        <details>
          <summary>${headings.options}</summary>
          ${hosting ? inputs(options) : terms(options.map((each) => [each.label, valueOf(each)]))}
        </details>
      </section>
      ${lobby.gathering ? nothing : shared}
    </div>
    <p class="advice" role="status">${lobby.advice}</p>
    <div class="moves">${buttons(lobby.buttons)}</div>
  </main>`;
}

/**
 * @param {import("../screen.js").Person} person @param {number} at
 * @param {import("../screen.js").Input | null} remove
 */
function person({ name, notes, away }, at, remove) {
  const item = remove?.items.find(({ value }) => value === name);
  return html`<li class=${away ? "away" : ""} .style=${`--seat:${at}`}>
    <i aria-hidden="true">${[...name][0]}</i>
    <span><strong>${name}</strong><small>${notes}</small></span>
    ${remove && item ? cross(remove, item) : nothing}
  </li>`;
}
