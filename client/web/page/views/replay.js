// A finished game, to step through.

import { press } from "../engine.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { buttons, stepper } from "./controls.js";
import { told } from "./ending.js";
import { table } from "./table.js";

/** @param {import("../screen.js").ReplayBody} replay */
export function replay({ table: laid, caption, step, steps, go, hands, story, buttons: list }) {
  const slide = (/** @type {{target: HTMLInputElement}} */ { target }) => press(go, target.value);
  const captioned = { ...laid, mishap: "", prompt: { ...laid.prompt, text: caption } };
  return html`<div class="replay">
    ${table(captioned, nothing)}
    <div class="playback">
      <div class="track">
        ${stepper("previous", go, step - 1, steps)}
        <input type="range" aria-label=${word("step")} max=${steps - 1} .value=${step} @input=${slide} />
        <small>${step + 1}/${steps}</small>
        ${stepper("next", go, step + 1, steps)}
      </div>
      <div class="chips">${buttons(list)}</div>
      ${story ? told(story, laid.seats) : nothing}
      <ul>${hands.map((line) => html`<li>${line}</li>`)}</ul>
    </div>
  </div>`;
}
