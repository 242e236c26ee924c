// Buttons and inputs, as the worker describes them.

import { press } from "../engine.js";
import { LONGEST_NAME } from "../given.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { icon } from "./icons.js";

/** @param {import("../screen.js").Button} button @param {() => void} [act] */
export function button({ id, label, weight, key, about }, act = () => press(id)) {
  return html`<button type="button" class=${weight} data-key=${key || nothing} @click=${act}>
    <span>${label}</span>${about && html`<small>${about}</small>`}
  </button>`;
}

/** @param {import("../screen.js").Button[]} list */
export function buttons(list) {
  return repeat(
    list,
    ({ id }) => id,
    (each) => button(each),
  );
}

/** @param {[string, import("../screen.js").Button]} tool */
export function tool([name, { id, label, key }]) {
  return html`<button class="tool" aria-label=${label} title=${label} data-key=${key || nothing} @click=${() => press(id)}>
    ${icon(name)}
  </button>`;
}

/** @param {import("../screen.js").Input[]} list */
export function inputs(list) {
  const labelled = (/** @type {import("../screen.js").Input} */ input) =>
    html`<label class="input">
      <span>${input.label}</span>${input.choices.length ? select(input) : line(input)}
      ${input.help && html`<small>${input.help}</small>`}
    </label>`;
  return repeat(list, ({ id }) => id, labelled);
}

/** @param {[string, string][]} list */
export function terms(list) {
  const rows = list.map(([term, meaning]) => html`<dt>${term}</dt><dd>${meaning}</dd>`);
  return list.length ? html`<dl>${rows}</dl>` : nothing;
}

/** @param {import("../screen.js").Input} input */
function select({ id, value, choices }) {
  const change = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    press(id, target.value);
    target.value = value; // The new value is shown once the worker has accepted it.
  };
  const option = (/** @type {[string, string]} */ [key, label]) =>
    html`<option value=${key} .selected=${key === value}>${label}</option>`;
  return html`<select @change=${change}>${repeat(choices, ([key]) => key, option)}</select>`;
}

/** @param {import("../screen.js").Input} input */
function line({ id, value, span }) {
  const change = (/** @type {{target: HTMLInputElement}} */ { target }) => press(id, target.value);
  return span
    ? html`<input type="number" min=${span[0]} max=${span[1]} .value=${value} @change=${change} />`
    : html`<input maxlength=${LONGEST_NAME} .value=${value} @change=${change} />`;
}
