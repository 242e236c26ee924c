// What the page remembers in localStorage. client/core/settings.py lists the preferences.

import { SETTINGS_FORMAT, WORDS } from "./given.js";

const RECENT_MS = 12 * 3600 * 1000;

/** @param {string} key */
function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`cheat.${key}`) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {string} key @param {object} value */
function save(key, value) {
  try {
    localStorage.setItem(`cheat.${key}`, JSON.stringify(value));
  } catch {
    // Preferences can be done without. The worker complains if it cannot save a seat.
  }
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const asked = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());

export const browserLanguage = asked.find((code) => code in WORDS) ?? "en";

/** @type {{name: string, language?: string, theme?: string, alert?: string}} */
export const preferences = { name: "", ...load("preferences") };

const language = () => preferences.language || browserLanguage;

function apply() {
  document.documentElement.lang = language();
  document.title = word("title");
  const { theme = "auto" } = preferences;
  document.documentElement.classList.toggle(
    "dark",
    theme === "auto" ? dark.matches : theme === "dark",
  );
}

/**
 * Change some preferences and keep the rest, which another tab may have changed.
 * @param {{name?: string, presets?: object}} changes
 */
export function remember(changes) {
  const stored = load("preferences");
  const presets = { ...stored.presets, ...changes.presets };
  save("preferences", { format: SETTINGS_FORMAT, ...stored, ...changes, presets });
  Object.assign(preferences, changes);
  apply();
}

/** @param {string} key */
export function word(key) {
  return (WORDS[language()] ?? WORDS.en)[key];
}

/** @param {"join" | "watch" | null} how How this link was entered, or null once it was left. */
export function noteVisit(how) {
  save("visit", { format: 1, link: how ? location.hash : "", how, at: Date.now() });
}

/** @returns {"join" | "watch" | null} With this, a reload goes back in with no tap. */
export function recentVisit() {
  const visit = load("visit");
  return visit.link === location.hash && Date.now() - visit.at < RECENT_MS ? visit.how : null;
}

dark.onchange = apply;
apply();
