// A browser's translator swaps the page's text nodes for its own, and lit-html would go on writing
// to those that have gone. So its changes are taken back for the length of each drawing.

const WATCHED = {
  subtree: true,
  childList: true,
  characterData: true,
  characterDataOldValue: true,
};

/** @type {MutationRecord[]} */
let foreign = [];
const observer = new MutationObserver((records) => foreign.push(...records));

/**
 * Afterwards, the translation is put back in each element that the drawing has not changed.
 * @param {HTMLElement} root @param {() => void} draw
 */
export function untranslated(root, draw) {
  const changes = [...foreign, ...observer.takeRecords()];
  foreign = [];
  observer.disconnect();
  /** @type {Set<Node | null>} */
  const stale = new Set();
  const redoers = changes.toReversed().map((change) => undo(change, stale));
  if (changes.length) observer.observe(root, WATCHED);
  draw();
  for (const change of observer.takeRecords()) stale.add(elementOf(change));
  observer.observe(root, WATCHED);
  for (const [element, redo] of redoers.reverse())
    if (element?.isConnected && !stale.has(element)) redo();
}

/** @param {MutationRecord} change */
const elementOf = ({ type, target }) => (type === "childList" ? target : target.parentNode);

/**
 * @param {MutationRecord} change @param {Set<Node | null>} stale
 * @returns {[Node | null, () => void]} The element that it was made in, and how to make it again.
 */
function undo(change, stale) {
  const { type, target, addedNodes, removedNodes, nextSibling, oldValue } = change;
  if (type === "characterData") {
    const translated = target.nodeValue;
    target.nodeValue = oldValue;
    return [target.parentNode, () => (target.nodeValue = translated)];
  }
  const swap = (/** @type {NodeList} */ going, /** @type {NodeList} */ coming) => {
    for (const node of going) node.parentNode?.removeChild(node);
    for (const node of coming) target.insertBefore(node, nextSibling);
  };
  // A node that was moved into one of the translator's elements would be missing from that.
  if ([...removedNodes].some((node) => node.parentNode)) stale.add(target);
  swap(addedNodes, removedNodes);
  return [target, () => swap(removedNodes, addedNodes)];
}
