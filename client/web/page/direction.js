// Keeps a name in Hebrew or Arabic from reordering the sentence round it. The page's own words all
// run from left to right, so whatever runs the other way is something that a player has typed.

const LETTERS =
  "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}";
const CONTROLS = "\u202a-\u202e\u2066-\u2069";
const TURNING = new RegExp(`[${LETTERS}${CONTROLS}]`, "u");
const CONTROL = new RegExp(`[${CONTROLS}]`, "gu");
const WORDS = `[${LETTERS}]+(?:[ '\u200c\u200d-]+[${LETTERS}]+)*`;
const LABELS = ["aria-label", "title"];

/**
 * Put each name, and each line of the chat, between Unicode's isolating marks. Only what is shown
 * gets them, so they are never sent or stored.
 * @param {HTMLElement} root @param {import("./screen.js").Screen | null} screen
 */
export function isolateNames(root, screen) {
  const turning = turningTexts(root);
  if (!turning.length) return;
  const chat = new Set(screen?.talk?.lines.filter((line) => line.speaker).map(({ text }) => text));
  const names = namesIn(screen).sort((a, b) => b.length - a.length);
  // A name that the screen does not list, as of someone who has left, is known by its letters.
  const name = new RegExp([...names.map(literally), WORDS].join("|"), "gu");
  for (const node of turning) {
    const plain = (node.nodeValue ?? "").replace(CONTROL, "");
    const marked = chat.has(plain) ? isolated(plain) : plain.replace(name, isolated);
    if (marked !== node.nodeValue) node.nodeValue = marked;
  }
}

/** @param {string} text */
const isolated = (text) => `\u2068${text}\u2069`;

/** @param {string} text */
const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The text nodes and labels that have anything which could turn a line round. @param {HTMLElement} root */
function turningTexts(root) {
  /** @type {(Node | null)[]} */
  const nodes = LABELS.flatMap((label) =>
    [...root.querySelectorAll(`[${label}]`)].map((element) => element.getAttributeNode(label)),
  );
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  if (TURNING.test(root.textContent)) while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes.filter((node) => node !== null).filter((node) => TURNING.test(node.nodeValue ?? ""));
}

/** @param {import("./screen.js").Screen | null} screen */
function namesIn(screen) {
  const body = screen?.body.kind === "replay" ? screen.body.table : screen?.body;
  const present = body?.kind === "table" ? body.seats : body?.kind === "lobby" ? body.people : [];
  const speakers = screen?.talk?.lines.map(({ speaker }) => speaker) ?? [];
  const names = new Set([...present.map(({ name }) => name), ...speakers]);
  return [...names].filter((name) => TURNING.test(name));
}
