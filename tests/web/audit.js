// What a player cannot see or press on the page as it stands. Each fault is one sentence.

/** The least width and height of a control, in pixels, as WCAG has it. */
const SMALLEST = 24;
const CONTROLS = "button:not(.held), summary, input, select";

const all = (selector) =>
  [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
const name = (each) => `<${[each.localName, ...each.classList].join(" ")}>`;

/** The middle of an element's box, and with `edges`, a point a little way in from each of them. */
function points(element, edges) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = (across, down) => [x + across * width, y + down * height];
  const rim = [at(0.15, 0.5), at(0.85, 0.5), at(0.5, 0.15), at(0.5, 0.85)];
  return [at(0.5, 0.5), ...(edges ? rim : [])];
}

/** Why a tap on `part` would not reach `whole`, if it would not. */
function hidden(part, whole = part, edges = true) {
  for (const [x, y] of points(part, edges)) {
    const top = document.elementFromPoint(x, y);
    if (!top) return `${name(whole)} is off the screen`;
    if (!whole.contains(top))
      return `${name(whole)} is under ${name(top.closest("[class]") ?? top)}`;
  }
}

function cut(element) {
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = element;
  if (scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 3)
    return `${name(element)} is cut short`;
}

const words = (element) => hidden(element) ?? cut(element);

function control(element) {
  // A sheet may be scrolled, and nothing else.
  if (element.closest("dialog")) element.scrollIntoView({ block: "nearest" });
  const { width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) < SMALLEST) return `${name(element)} is too small`;
  return element.matches(".tool, select") ? hidden(element) : words(element);
}

/** In a fan only a card's corner shows. */
function card(element) {
  const corner = element.querySelector(".corner, i");
  return corner && hidden(corner, element, false);
}

const hand = () => all(".held:not(.gap)").map(card);

function table({ body }) {
  const latest = body.log.at(-1)?.text;
  const told = all(".latest:not(.repeated), .banner").find((each) => each.textContent === latest);
  const shared = all(".felt :is(.fanned, .apart) > .card:not(.gap), .heaped > :last-child");
  return [
    latest && (told ? words(told) : "the latest line is missing"),
    !body.ending && all(".held").length !== body.hand.length && "the hand is missing",
    all(".plate").length !== body.seats.length && "a seat is missing",
    document.documentElement.scrollWidth > innerWidth && "the page is too wide",
    ...hand(),
    ...all(CONTROLS).map(control),
    ...all(".felt").map(cut),
    ...all(".mishap, .prompt p, .zone:not(figure, .empty), figcaption, .verdict :is(h2, p)")
      .filter((each) => each.textContent.trim())
      .map(words),
    ...all(".plate").map((each) => hidden(each)),
    ...shared.map(card),
  ];
}

function review({ body }) {
  // A review's cards cannot be picked, and so a hit test would pass through them.
  for (const each of all(".hand")) each.style.pointerEvents = "auto";
  return [...table({ body: body.table }), ...all(".critique :is(.panel, p, small)").map(words)];
}

function sheet({ body, sheets }) {
  const dialog = document.querySelector("dialog[open]");
  const faults = [...all("dialog h2").map(words), ...all(`dialog :is(${CONTROLS})`).map(control)];
  if (sheets.at(-1).kind !== "choice") return faults;
  // All that is outside a dialog is inert, which hides it from a hit test.
  const covering = dialog.getBoundingClientRect();
  const covered = ([x, y]) =>
    x > covering.left && x < covering.right && y > covering.top && y < covering.bottom;
  const own = all(".held .corner, .held i, .near .corner").flatMap((each) => points(each));
  const latest = body.log.at(-1)?.text;
  const told = all(".recap").find((each) => each.textContent === latest);
  return [
    ...faults,
    own.some(covered) && "the sheet covers the player's cards",
    latest && (told ? words(told) : "the latest line is missing"),
  ];
}

function chat({ body }) {
  const wide = !all(".talk.open .tool").length;
  const asked = wide ? all(".prompt p") : all(".talk .asked");
  return [
    body.prompt.ask && (asked[0] ? words(asked[0]) : "the question is missing"),
    ...all(`:is(.talk, .moves) :is(${CONTROLS})`).map(control),
  ];
}

function found(check, screen) {
  for (const each of document.getAnimations()) each.finish();
  return check(screen)
    .filter(Boolean)
    .map((fault) => `${check.name}: ${fault}`);
}

/** Open something with a tap, check it, and put it away again. */
function opened(selector, check, screen) {
  const [opener] = all(selector);
  opener?.click();
  const faults = opener ? found(check, screen) : [];
  opener?.click();
  return faults;
}

const reactions = () => all(".reactions button").map(control);
const details = () => all(".ending summary, .moves button").map(control);

window.audit = (screen) => {
  window.show(screen);
  if (screen.body.kind === "review") return found(review, screen);
  if (screen.sheets.length) {
    const tabs = all(".tabs button").flatMap((tab) => (tab.click(), found(sheet, screen)));
    return [...found(sheet, screen), ...tabs];
  }
  return [
    ...found(table, screen),
    ...opened("header .opens-talk", chat, screen),
    ...opened(".reactions summary", reactions, screen),
    ...opened(".ending summary", details, screen),
  ];
};
