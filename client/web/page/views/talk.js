// Chat, reactions and the log. In a narrow window they are behind a button.

import { press, redraw } from "../engine.js";
import { LONGEST_CHAT } from "../given.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

let open = false;
/** The number of the last line that there was when the chat was last open. */
let seen = 0;

export const chatIsOpen = () => open;

function toggle() {
  open = !open;
  redraw();
}

/** Put the keyboard's focus in the chat. @param {string} text What has been typed so far. */
export function startChat(text) {
  const line = /** @type {HTMLInputElement | null} */ (document.querySelector(".talk input"));
  if (!line) return;
  if (!line.offsetParent) toggle();
  line.focus();
  line.value += text;
}

/** Give the keys back to the table. */
export function leaveChat() {
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  if (open) toggle();
}

/** Tell the styles how much of the window the table's buttons take, as they may need two rows. */
export function settleTalk() {
  const [panel, moves] = [".talk.open", ".moves"].map((each) => document.querySelector(each));
  if (!(panel instanceof HTMLElement && moves)) return;
  panel.style.setProperty("--moves", `${innerHeight - moves.getBoundingClientRect().top}px`);
}

/** @param {import("../screen.js").Talk} talk */
export function talkButton({ title, lines, say }) {
  if (open) seen = lines.at(-1)?.number ?? 0;
  const unread = lines.filter(({ number, speaker }) => speaker && number > seen).length;
  const label = say ? title : word("log");
  return html`<button class="tool opens-talk" aria-label=${label} aria-expanded=${open} @click=${toggle}>
    ${icon("chat")}${unread ? html`<b>${unread}</b>` : nothing}
  </button>`;
}

/** @param {import("../screen.js").Talk} talk @param {import("../screen.js").TableBody | null} table */
export function talkPanel({ title, lines, say }, table) {
  const log = table?.log ?? [];
  // The panel covers the table, so it says what the table is asking, and leads back to it.
  const asked = table?.prompt.ask
    ? html`<button class="main asked" @click=${leaveChat}>${table.prompt.text}</button>`
    : nothing;
  const send = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const text = String(new FormData(form).get("line"));
    if (text.trim()) press(say, text);
    form.reset();
  };
  const said = lines.map(({ speaker, text }) =>
    speaker ? html`<p><strong>${speaker}</strong> ${text}</p>` : html`<p class="muted">${text}</p>`,
  );
  const chat = html`<h2>${title}</h2>
    <div class="lines"><div role="log">${said}</div></div>
    <form @submit=${send}>
      <input name="line" aria-label=${word("say")} placeholder=${word("say")} maxlength=${LONGEST_CHAT} autocomplete="off" />
      <button>${word("send")}</button>
    </form>`;
  const happened = html`<h2>${word("log")}</h2>
    <div class="lines"><div>${log.map(({ text }) => html`<p>${text}</p>`)}</div></div>`;
  return html`<aside class="talk ${open ? "open" : ""}">
    <button class="tool opens-talk" aria-label=${word("close")} @click=${toggle}>${icon("close")}</button>
    ${open ? asked : nothing}${log.length ? happened : nothing}${say && chat}
  </aside>`;
}

/** @param {import("../screen.js").Talk} talk */
export function reactions({ reactions: list }) {
  const shut = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.currentTarget).closest("details")?.removeAttribute("open");
  return html`<details class="reactions">
    <summary aria-label=${word("react")}>${icon("react")}</summary>
    <div @click=${shut}>${list.map((each) => button(each))}</div>
  </details>`;
}
