// Buttons and inputs, as the model describes them.

import { press } from "../engine.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { icon } from "./icons.js";

/** @type {(HTMLInputElement | HTMLSelectElement)[]} */
const changed = [];

/** @param {import("../screen.js").Button} button @param {() => void} [act] */
export function button({ id, label, weight, key }, act = () => press(id)) {
  return html`<button type="button" class=${weight} data-key=${key || nothing} data-move=${key ? id : nothing} @click=${act}>
    <span>${label}</span>
  </button>`;
}

/** @param {import("../screen.js").Button[]} list @param {() => string} [value] */
export function buttons(list, value = () => "") {
  return repeat(
    list,
    ({ id }) => id,
    (each) => button(each, () => press(each.id, value())),
  );
}

/** @param {import("../screen.js").Button} button */
export function tool({ id, label }) {
  return html`<button class="tool" aria-label=${label} title=${label} data-key=${id === "help" ? "?" : nothing} @click=${() => press(id)}>
    ${icon(id)}
  </button>`;
}

/**
 * An arrow that goes to another step, if there is such a step.
 * @param {"previous" | "next"} name @param {string} go @param {number} to @param {number} steps
 */
export function stepper(name, go, to, steps) {
  return html`<button data-key=${name} aria-label=${word(name)} aria-disabled=${to < 0 || to >= steps} @click=${() => press(go, `${to}`)}>
    ${icon(name)}
  </button>`;
}

/**
 * A list's items, each with a button beside it if there is a second thing to do with them.
 * @param {import("../screen.js").Input[]} list
 */
export function choices([first, second]) {
  if (!second) return picks(first);
  const row = (/** @type {import("../screen.js").Item} */ item) =>
    html`<div class="pair">
      ${picks({ ...first, items: [item] })}
      <button type="button" class="plain" @click=${() => press(second.submit, item.value)}>${second.label}</button>
    </div>`;
  return repeat(first.items, ({ value }) => value, row);
}

/**
 * An input's items, each as a button that acts on it.
 * @param {import("../screen.js").Input} input @param {(value: string) => void} [act]
 */
export function picks({ items, value: best, submit }, act = (value) => press(submit, value)) {
  const pick = (/** @type {import("../screen.js").Item} */ { value, label, about }) =>
    html`<button type="button" class=${value === best ? "main" : "plain"} @click=${() => act(value)}>
      <span>${label}</span>${about && html`<small>${about}</small>`}
    </button>`;
  return repeat(items, ({ value }) => value, pick);
}

/** @param {import("../screen.js").Input} input @param {import("../screen.js").Item} item */
export function cross({ label, submit }, item) {
  return html`<button class="quiet" aria-label="${label}: ${item.label}" @click=${() => press(submit, item.value)}>✕</button>`;
}

/** @param {import("../screen.js").Input[]} list */
export function inputs(list) {
  const labelled = (/** @type {import("../screen.js").Input} */ input) =>
    html`<label class="input">
      <span>${input.label}${input.unit && ` (${input.unit.replace(/[()]/g, "")})`}</span>
      ${input.items.length ? select(input) : line(input)}
      ${input.about && html`<small>${input.about}</small>`}
    </label>`;
  return repeat(list, ({ id }) => id, labelled);
}

/** @param {string[][]} list Each is a term, and then what it means. */
export function terms(list) {
  const rows = list.map(
    ([term, ...meaning]) => html`<dt>${term}</dt><dd>${meaning.join(" ")}</dd>`,
  );
  return list.length ? html`<dl>${rows}</dl>` : nothing;
}

/** A grid of two columns is a list of terms. @param {import("../screen.js").Columns} grid */
export function grid({ headings, rows }) {
  if ((headings.length < 3 && !headings.at(-1)) || !rows.length) return terms(rows);
  const line = (/** @type {string[]} */ [name, ...cells]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<table class="grid">
    <tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr>
    ${rows.map(line)}
  </table>`;
}

/** What an input holds, in words. @param {import("../screen.js").Input} input */
export function valueOf({ items, value, unit }) {
  return items.find((item) => item.value === value)?.label ?? `${value} ${unit}`.trim();
}

/** Put back into each field that was changed whatever holds, which may be its old value. */
export function settleFields() {
  for (const field of changed.splice(0)) field.value = field.dataset.holds ?? "";
}

function changer(/** @type {import("../screen.js").Input} */ { id }) {
  return (/** @type {{target: (typeof changed)[0]}} */ { target }) => {
    if (!id) return;
    press(id, target.value);
    changed.push(target);
  };
}

/** @param {import("../screen.js").Input} input */
function select(input) {
  const { items, value } = input;
  const listed = items.some((item) => item.value === value);
  const option = (/** @type {{value: string, label: string}} */ each) =>
    html`<option value=${each.value} .selected=${each.value === value}>${each.label}</option>`;
  const all = listed ? items : [...items, { value, label: value }];
  return html`<select data-holds=${value} @change=${changer(input)}>${repeat(all, (each) => each.value, option)}</select>`;
}

/** @param {import("../screen.js").Input} input */
function line(input) {
  const { value, span, longest } = input;
  return span
    ? html`<input type="number" min=${span[0]} max=${span[1]} .value=${value} data-holds=${value} @change=${changer(input)} />`
    : html`<input maxlength=${longest} .value=${value} data-holds=${value} @change=${changer(input)} />`;
}
