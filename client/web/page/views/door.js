// The first thing that a friend sees. It needs no Engine.

import { LONGEST_NAME } from "../given.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { preferences, word } from "../preferences.js";
import { card } from "./cards.js";

/** @typedef {"asking" | "loading" | "joining" | "returning"} Stage */

const SHOWN = [
  { index: "A", suit: "♠", ink: "black", pips: 1, name: "" },
  null,
  { index: "Q", suit: "♥", ink: "red", pips: 0, name: "" },
];

/** @param {unknown} content */
export function cover(content) {
  return html`<main class="cover">
    <div class="emblem" aria-hidden="true">${SHOWN.map((face) => card(face))}</div>
    <h1>${word("title")}</h1>
    ${content}
  </main>`;
}

/**
 * @param {Stage} stage
 * @param {number} loaded From 0 to 1.
 * @param {(how: "join" | "watch", name: string) => void} enter
 */
export function door(stage, loaded, enter) {
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target), event.submitter);
    enter(fields.has("watch") ? "watch" : "join", String(fields.get("name")).trim());
  };
  const form = html`<p>${word("invited").replace("{room}", () => roomName())}</p>
    <form @submit=${submit}>
      <label class="unseen" for="name">${word("name")}</label>
      <input
        id="name"
        name="name"
        placeholder=${word("name")}
        value=${preferences.name}
        maxlength=${LONGEST_NAME}
        pattern=".*\\S.*"
        autocomplete="nickname"
        required
        autofocus
      />
      <button class="main">${word("join")}</button>
      <button class="quiet" name="watch">${word("watch")}</button>
    </form>`;
  return cover(
    html`${stage === "asking" ? form : html`<p role="status">${word(stage)}</p>`}
    ${loaded < 1 ? html`<progress value=${loaded} aria-label=${word("loading")}></progress>` : nothing}`,
  );
}

/** @param {string} fault The key of its words. */
export function trouble(fault) {
  const again = html`<button class="main" @click=${() => location.reload()}>
    ${word(fault === "elsewhere" ? "here" : "again")}
  </button>`;
  return cover(html`<p role="alert">${word(fault)}</p>${fault === "old" ? nothing : again}`);
}

/** For the greeting alone. The worker reads the invite properly. */
function roomName() {
  const [encoded] = location.hash.slice(1).split(/[?&]/);
  const once = encoded.replace(/%(25)+(?=[0-9a-f]{2})/gi, "%").replaceAll("+", "%2B");
  const invite = new URLSearchParams(`invite=${once}`).get("invite") ?? "";
  return invite.split(/@|[+ ][0-9a-f]{24}/i)[0].slice(0, LONGEST_NAME);
}
