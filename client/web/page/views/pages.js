// The pages away from the table: a wait, the menu and the lobby.

import { press } from "../engine.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { buttons, cross, grid, inputs, picks, terms, valueOf } from "./controls.js";
import { cover } from "./door.js";
import { sharing } from "./share.js";

/** @param {import("../screen.js").WaitingBody} waiting */
export function waiting({ text, buttons: ways, done }) {
  return cover(
    html`<p role="status">${text}</p>
      ${ways.length ? buttons(ways) : html`<progress value=${done ?? 0.95} aria-hidden="true"></progress>`}`,
  );
}

/** A game's tile opens its form, which has the rest of the menu's rows. @param {import("../screen.js").MenuBody} menu */
export function menu({ rooms_title, rooms, rows, footnote }) {
  const fields = rows.filter((row) => row.kind === "input");
  const [games, resume, erase, forget] = ["deal", "resume", "delete", "forget"].map((id) =>
    fields.find(({ submit }) => submit === id),
  );
  const visited = rooms.map(({ id, label, about }) =>
    entry({ value: id, label, about }, id, forget),
  );
  const saved = resume?.items.map((item) => entry(item, resume.submit, erase));
  const others = rows.filter((row) => row.kind === "button").filter(({ id }) => id !== "set up");
  const [main, kept] = ["main", "plain"].map((kind) =>
    others.filter(({ weight }) => weight === kind),
  );
  const setUp = (/** @type {string} */ game) => (press("game", game), press("set up"));
  return cover(
    html`<p>${word("tagline")}</p>
      ${rooms.length ? html`<h2>${rooms_title}</h2><ul class="saved">${visited}</ul>` : nothing}
      ${buttons(main)}
      ${resume && html`<h2>${resume.label}</h2><ul class="saved">${saved}</ul>`}
      <h2>${games?.label}</h2>
      <div class="games">${games && picks({ ...games, value: "" }, setUp)}</div>
      <div class="chips">${buttons(kept)}</div>
      <small>${footnote}</small>`,
  );
}

/**
 * A room or a game to go back to, with a cross if it can be removed.
 * @param {import("../screen.js").Item} item @param {string} control
 * @param {import("../screen.js").Input} [removal]
 */
function entry(item, control, removal) {
  const removable = removal?.items.some(({ value }) => value === item.value);
  return html`<li>
    <button type="button" class="plain" @click=${() => press(control, item.value)}>
      <span>${item.label}</span>${item.about && html`<small>${item.about}</small>`}
    </button>
    ${removal && removable ? cross(removal, item) : nothing}
  </li>`;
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
      ${lobby.standings ? html`<section class="panel standings">${grid(lobby.leaders)}<div class="chips">${buttons([lobby.standings])}</div></section>` : nothing}
      <section class="panel">
        <h2>${headings.game}</h2>
        ${hosting ? inputs([game]) : html`<h3>${valueOf(game)}</h3><p>${game.about}</p>`}
        <details>
          <summary>${headings.options}</summary>
          ${hosting ? inputs(options) : terms(options.map((each) => [each.label, valueOf(each)]))}
        </details>
      </section>
      ${lobby.gathering ? nothing : shared}
      ${lobby.upkeep.length ? html`<details class="panel"><summary>${headings.room}</summary><div class="chips">${buttons(lobby.upkeep)}</div></details>` : nothing}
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
