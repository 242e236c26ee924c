// Line drawings on a grid of 24 by 24.

import { html } from "../lit-html/lit-html.js";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** @type {Record<string, string>} */
const PATHS = {
  leave: "M15 5l-7 7l7 7",
  previous: "M15 5l-7 7l7 7",
  next: "M9 5l7 7l-7 7",
  close: "M6 6l12 12M18 6L6 18",
  help: `${RING}M9.4 9.4a2.7 2.7 0 1 1 3.8 2.5c-.8.4-1.2 1-1.2 1.8M12 16.9v.1`,
  settings: "M4 7h16M4 12h16M4 17h16M9 5v4M15 10v4M8 15v4",
  chat: "M5 5h14a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-8l-4 4v-4H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1z",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9 15c-4.5-3.5-2.5-11 3-11s7.5 7.5 3 11v2H9zM10 20h4",
  "stop looking": "M6 6l12 12M18 6L6 18",
  "look back": `${RING}M12 7v5l3 2`,
  phone: "M8 3h8a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM11 18h2",
  react: `${RING}M8.5 14a4 4 0 0 0 7 0M9.3 9.5v.5M14.7 9.5v.5`,
};

/** @param {string} name */
export function icon(name) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}
