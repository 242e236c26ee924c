// What surrounds every page: its heading, passing messages, the chat and a dialog.

import { press } from "../engine.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { buttons, inputs, terms, tool } from "./controls.js";
import { icon } from "./icons.js";
import { lobby, menu, waiting } from "./pages.js";
import { table } from "./table.js";
import { overheard, reactions, talkButton, talkPanel } from "./talk.js";

/** @param {import("../screen.js").Whole} whole */
export function frame({ title, tools, alert, toast, body, talk, sheet }) {
  const { leave, ...others } = tools;
  const [number, text, complaint] = toast;
  const heading = html`<header>
    ${leave ? tool(["leave", leave]) : nothing}
    <h1>${title}</h1>
    ${talk ? talkButton(talk) : nothing}${Object.entries(others).map(tool)}
  </header>`;
  return html`<div class="frame on-${body.kind}">
    ${heading}
    <p class="alert" role="alert">${alert}</p>
    ${page(body, talk)} ${talk ? talkPanel(talk, body.kind === "table" ? body.log : []) : nothing}
    <div class="toasts" aria-live="polite">
      ${passing(text ? { key: number, text } : null, complaint ? "complaint" : "")}
      ${passing(talk && overheard(talk), "overheard")}
    </div>
    ${dialog(sheet, complaint ? { key: number, text } : null)}
  </div>`;
}

/** Open or shut the dialog, which markup alone cannot do. @param {import("../screen.js").Whole} whole */
export function settleFrame({ sheet }) {
  const element = document.querySelector("dialog");
  if (!sheet) element?.close();
  else if (!element?.open) element?.showModal();
}

/** @param {import("../screen.js").Whole["body"]} body @param {import("../screen.js").Talk | null} talk */
function page(body, talk) {
  switch (body.kind) {
    case "waiting":
      return waiting(body);
    case "menu":
      return menu(body);
    case "lobby":
      return lobby(body);
    case "table":
      return table(body, talk && reactions(talk));
  }
}

/**
 * A message that fades by itself. A new key makes a new element, which starts the fade again.
 * @param {{key: number, text: string} | null} message @param {string} kind
 */
function passing(message, kind) {
  return repeat(
    message ? [message] : [],
    ({ key }) => key,
    ({ text }) => html`<p class="toast ${kind}">${text}</p>`,
  );
}

/** @param {import("../screen.js").Sheet | null} sheet @param {{key: number, text: string} | null} complaint */
function dialog(sheet, complaint) {
  const dismiss = (/** @type {Event} */ event) => {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    if (sheet?.close) press(sheet.close);
  };
  const content = (
    /** @type {import("../screen.js").Sheet} */ { title, paragraphs, close, ...rest },
  ) =>
    html`<div class="sheet">
      <header>
        <h2 id="sheet-title" tabindex="-1" autofocus>${title}</h2>
        ${close && html`<button class="tool" aria-label=${word("close")} @click=${() => press(close)}>${icon("close")}</button>`}
      </header>
      <div class="reading">${paragraphs.map((text) => html`<p>${text}</p>`)}${terms(rest.terms)}${inputs(rest.inputs)}</div>
      <div class="answers ${rest.buttons.length > 4 ? "many" : ""}">${buttons(rest.buttons)}</div>
    </div>`;
  return html`<dialog aria-labelledby="sheet-title" @cancel=${dismiss} @click=${dismiss}>
    ${sheet ? content(sheet) : nothing}
    <div class="toasts">${passing(complaint, "complaint")}</div>
  </dialog>`;
}
