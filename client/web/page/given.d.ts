// site/files.py writes given.js, and site/words.py has the words.
export const WORDS: Record<string, Record<string, string>>;
export const LONGEST_NAME: number;
export const LONGEST_CHAT: number;
export const SETTINGS_FORMAT: number;
export const HOLD_MS: number;
export const NO_PACKAGES: string;

// These are for offline.js alone.
declare global {
  const VERSION: string;
  const FILES: string[];
}
