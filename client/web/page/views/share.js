// A lobby's link, and the ways to pass it on.

import { redraw } from "../engine.js";
import { generate } from "../lean-qr/nano.mjs";
import { html } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";
import { button } from "./controls.js";

const TOLD_MS = 6000;
/** The light squares that a scanner needs round a QR code. */
const BORDER = 4;

let copied = false;

/** @param {import("../screen.js").LobbyBody} lobby */
export function sharing({ headings, link, reach, code }) {
  return html`<section class="panel sharing">
    <h2>${headings.link}</h2>
    <p class="link">${link}</p>
    <div class="chips">
      <button type="button" @click=${() => share(link)}>${word("share")}</button>
      ${code && button(code)}
    </div>
    <small role="status">${copied ? word("copied") : reach}</small>
  </section>`;
}

/** @param {string} link */
export function qrCode(link) {
  const code = generate(link);
  const side = code.size + 2 * BORDER;
  let dark = "";
  for (let y = 0; y < code.size; y++)
    for (let x = 0; x < code.size; x++)
      if (code.get(x, y)) dark += `M${x + BORDER} ${y + BORDER}h1v1h-1z`;
  return html`<svg class="qr" role="img" aria-label=${link} viewBox="0 0 ${side} ${side}"><path d=${dark} /></svg>`;
}

/** A page on plain HTTP has no share sheet, and nor do some desktops. @param {string} url */
async function share(url) {
  try {
    await navigator.share({ url });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) copyLink();
  }
}

/** A page on plain HTTP has no `navigator.clipboard` either, but it can copy what is selected. */
function copyLink() {
  getSelection()?.selectAllChildren(/** @type {Element} */ (document.querySelector(".link")));
  tell(document.execCommand("copy"));
  setTimeout(() => tell(false), TOLD_MS);
}

/** @param {boolean} done */
function tell(done) {
  copied = done;
  redraw();
}
