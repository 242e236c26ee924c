// What the page remembers in localStorage. worker/shell.py lists the preferences.

import { WORDS } from "./given.js";

const RECENT_MS = 12 * 3600 * 1000;

/** @param {string} key */
function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`cheat.${key}`) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {string} key @param {object} value */
function save(key, value) {
  try {
    localStorage.setItem(`cheat.${key}`, JSON.stringify({ ...value, format: 1 }));
  } catch {
    // Preferences can be done without. The worker complains if it cannot save a seat.
  }
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const asked = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());

/** @type {{name: string, language: string, theme?: string, alert?: string}} */
export const preferences = {
  name: "",
  language: asked.find((code) => code in WORDS) ?? "en",
  ...load("preferences"),
};

function apply() {
  document.documentElement.lang = preferences.language;
  const { theme = "auto" } = preferences;
  document.documentElement.classList.toggle(
    "dark",
    theme === "auto" ? dark.matches : theme === "dark",
  );
}

/** @param {object} changes */
export function remember(changes) {
  save("preferences", Object.assign(preferences, changes));
  apply();
}

/** @param {string} key */
export function word(key) {
  return (WORDS[preferences.language] ?? WORDS.en)[key];
}

/** @param {"join" | "watch" | null} how How this link was entered, or null once it was left. */
export function noteVisit(how) {
  save("visit", { link: location.hash, how, at: Date.now() });
}

/** @returns {"join" | "watch" | null} With this, a reload goes back in with no tap. */
export function recentVisit() {
  const visit = load("visit");
  return visit.link === location.hash && Date.now() - visit.at < RECENT_MS ? visit.how : null;
}

dark.onchange = apply;
apply();
