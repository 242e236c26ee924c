// A lobby's link, and the ways to pass it on.

import { redraw } from "../engine.js";
import { html } from "../lit-html/lit-html.js";
import { word } from "../preferences.js";

const TOLD_MS = 6000;

let copied = false;

/** @param {import("../screen.js").LobbyBody} lobby */
export function sharing({ headings, link, reach }) {
  return html`<section class="panel sharing">
    <h2>${headings.link}</h2>
    <p class="link">${link}</p>
    <div class="chips">
      <button type="button" @click=${() => share(link)}>${word("share")}</button>
    </div>
    <small role="status">${copied ? word("copied") : reach}</small>
  </section>`;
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
