// A review: the table at one decision, with what the best bot says of it.

import { html, nothing } from "../lit-html/lit-html.js";
import { buttons, stepper } from "./controls.js";
import { table } from "./table.js";

/** @param {import("../screen.js").ReviewBody} review */
export function review({ table: laid, critique, step, steps, go, buttons: list }) {
  const { memory, played, better, reason, truth } = critique;
  return html`<div class="review">
    ${table(laid, nothing)}
    <div class="critique">
      <div class="panel" role="status">
        ${memory && html`<p>${memory}</p>`}
        <p class="compared"><span>${played}</span> <strong>${better}</strong></p>
        <p>${reason}</p>
        ${truth && html`<small>${truth}</small>`}
      </div>
      <div class="steps">
        ${stepper("previous", go, step - 1, steps)}
        <div>${buttons(list)}</div>
        ${stepper("next", go, step + 1, steps)}
      </div>
    </div>
  </div>`;
}
