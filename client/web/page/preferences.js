// What the page remembers in localStorage. client/core/settings.py lists the preferences.

import { SETTINGS_FORMAT, WORDS } from "./given.js";

/** @typedef {"localStorage" | "sessionStorage"} Area The second belongs to this tab alone. */

/** @param {string} key @param {Area} area */
export function load(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(`cheat.${key}`) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {string} key @param {object} value @param {Area} area */
export function save(key, value, area = "localStorage") {
  try {
    window[area].setItem(`cheat.${key}`, JSON.stringify(value));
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

dark.onchange = apply;
apply();
