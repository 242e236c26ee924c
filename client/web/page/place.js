// Where the player was, so that a reload goes back there with no tap.

import { load, save } from "./preferences.js";

const RECENT_MS = 12 * 3600 * 1000;
/** The browser knows the link that was last entered, and each tab knows its own. */
const AREAS = /** @type {const} */ (["sessionStorage", "localStorage"]);

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

/**
 * The presses that lead back from the menu. A link that is opened afresh has none.
 * @type {string[][]}
 */
export const bookmark =
  arrival?.type === "navigate" ? [] : (load("bookmark", "sessionStorage").presses ?? []);

/** @param {string[][]} presses */
export function noteBookmark(presses) {
  save("bookmark", { format: 1, presses }, "sessionStorage");
}

/** @param {"join" | "watch" | null} how How this link was entered, or null once it was left. */
export function noteVisit(how) {
  const visit = { format: 1, link: how ? location.hash : "", how, at: Date.now() };
  for (const area of AREAS) save("visit", visit, area);
}

/** @returns {"join" | "watch" | undefined} */
export function recentVisit() {
  const visits = AREAS.map((area) => load("visit", area));
  return visits.find(({ link, at }) => link === location.hash && Date.now() - at < RECENT_MS)?.how;
}

noteBookmark(bookmark);
