// What surrounds every page: its heading, passing messages, the chat and a dialog.

import { press } from "../engine.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { choosing, settleChoosing } from "./choosing.js";
import { buttons, choices, grid, inputs, tool } from "./controls.js";
import { icon } from "./icons.js";
import { lobby, menu, waiting } from "./pages.js";
import { replay } from "./replay.js";
import { qrCode } from "./share.js";
import { review } from "./review.js";
import { table } from "./table.js";
import { chatIsOpen, reactions, settleTalk, talkButton, talkPanel } from "./talk.js";

/** @param {import("../screen.js").Screen} screen */
export function frame({ title, tools, alert, message, body, talk, sheets }) {
  const leaving = (/** @type {import("../screen.js").Button} */ { id }) => id === "leave";
  const heading = html`<header>
    ${tools.filter(leaving).map(tool)}
    <h1>${title}</h1>
    ${talk ? talkButton(talk) : nothing}${tools.filter((each) => !leaving(each)).map(tool)}
  </header>`;
  const warning = html`<p class="alert" role="alert">${alert?.text ?? ""}</p>`;
  const latest = (body.kind === "table" && body.log.at(-1)?.text) || "";
  return html`<div class="frame on-${body.kind}">
    ${heading} ${sheets.length ? nothing : warning} ${page(body, talk)}
    ${talk ? talkPanel(talk, body.kind === "table" ? body : null) : nothing}
    <div class="toasts" aria-live="polite">${passing(message)}</div>
    ${dialog(sheets.at(-1), warning, latest, message?.kind === "error" ? message : null)}
  </div>`;
}

/** Open or shut the dialog, which markup alone cannot do. @param {import("../screen.js").Screen} screen */
export function settleFrame({ sheets }) {
  const element = document.querySelector("dialog");
  if (sheets.at(-1)?.kind === "choice") settleChoosing();
  settleTalk();
  if (!sheets.length) element?.close();
  else if (!element?.open) element?.showModal();
}

/** @param {import("../screen.js").Screen["body"]} body @param {import("../screen.js").Talk | null} talk */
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
    case "replay":
      return replay(body);
    case "review":
      return review(body);
  }
}

/**
 * A message that fades by itself. A new number makes a new element, which starts the fade again.
 * @param {import("../screen.js").Line | null} message
 */
function passing(message) {
  const toast = (/** @type {import("../screen.js").Line} */ { kind, speaker, text }) =>
    speaker
      ? html`<p class="toast overheard">${speaker}: ${text}</p>`
      : html`<p class="toast ${kind === "error" ? "complaint" : ""}">${text}</p>`;
  const shown = message && !(message.speaker && chatIsOpen());
  return repeat(shown ? [message] : [], ({ number }) => number, toast);
}

/**
 * @param {import("../screen.js").Sheet | undefined} sheet
 * @param {unknown} warning
 * @param {string} latest The table's latest line, which a sheet for choosing a move lies over.
 * @param {import("../screen.js").Line | null} error
 */
function dialog(sheet, warning, latest, error) {
  const dismiss = (/** @type {Event} */ event) => {
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    if (sheet && !sheet.sudden) press(sheet.close);
  };
  return html`<dialog class=${sheet?.kind === "choice" ? "choice" : ""} aria-labelledby="sheet-title" @cancel=${dismiss} @click=${dismiss}>
    ${sheet ? html`${warning}${content(sheet, latest)}` : nothing}
    <div class="toasts">${passing(error)}</div>
  </dialog>`;
}

/** @param {import("../screen.js").Sheet} sheet @param {string} latest */
function content(sheet, latest) {
  const { kind, title, paragraphs, grids, inputs: fields, buttons: list, close, sudden } = sheet;
  const listed = kind === "list" ? fields[0] : null;
  // A question's line is not sent as it is typed, but with the button that answers.
  const typed = () =>
    (kind === "question" && document.querySelector("dialog")?.querySelector("input")?.value) || "";
  const shut = html`<button class="tool" aria-label=${word("close")} @click=${() => press(close)}>${icon("close")}</button>`;
  const rest = () =>
    html`<div class="reading">${paragraphs.map((text) => html`<p>${text}</p>`)}${grids.map(grid)}${listed ? nothing : inputs(fields)}</div>
    <div class="answers ${!listed && list.length > 4 ? "many" : ""}">${listed ? choices(fields) : buttons(list, typed)}</div>`;
  return html`<div class="sheet">
    <header>
      <h2 id="sheet-title" tabindex="-1" autofocus>${title}</h2>
      ${sudden ? nothing : shut}
    </header>
    ${kind === "choice" ? choosing(fields, latest) : kind === "code" ? qrCode(paragraphs[0]) : rest()}
  </div>`;
}
