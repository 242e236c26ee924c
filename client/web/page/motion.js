// What is done to a table after it is drawn: fitting it, running its clocks and flying its cards.

import { render } from "./lit-html/lit-html.js";
import { card } from "./views/cards.js";

const FLIGHT_MS = 340;
const STAGGER_MS = 45;
const MOST_FLIGHTS = 8;
const [CRAMPED_SCALE, SMALLEST_SCALE] = [0.65, 0.4];
const SCALE_STEP = 0.88;
const MANY = 4;
const still = matchMedia("(prefers-reduced-motion: reduce)");

let fitted = { subject: "", cards: 0, scale: 1 };
let timed = { moment: "", since: 0, countdown: 0 };
let flown = "";

/**
 * Shrink the cards until all is in sight. So that the table holds still, they grow again only by a
 * step when many have left it, or for a result.
 * @param {import("./screen.js").TableBody} table
 */
export function fitTable(table) {
  const felt = /** @type {HTMLElement | null} */ (document.querySelector(".felt"));
  if (!felt) return;
  const result = table.prompt.kind === "result" || table.ending !== null;
  const subject = [table.number, result, innerWidth, innerHeight].join();
  const cards = felt.querySelectorAll(".front").length + table.hand.length;
  if (subject !== fitted.subject) fitted = { subject, cards, scale: 1 };
  else if (cards < fitted.cards - MANY)
    fitted = { subject, cards, scale: Math.min(1, fitted.scale / SCALE_STEP) };
  for (;;) {
    felt.style.setProperty("--scale", `${fitted.scale}`);
    felt.toggleAttribute("data-cramped", fitted.scale < CRAMPED_SCALE);
    if (felt.scrollHeight <= felt.clientHeight + 1 || fitted.scale < SMALLEST_SCALE) return;
    fitted = { subject, cards, scale: fitted.scale * SCALE_STEP };
  }
}

/**
 * Taking away the element that has the focus would make the browser work out every style twice.
 * @param {import("./screen.js").TableBody} table
 */
export function releaseFocus({ hand }) {
  const focused = document.activeElement;
  const fewer = hand.length < document.querySelectorAll(".held").length;
  if (fewer && focused instanceof HTMLElement && focused.matches(".held.picked")) focused.blur();
}

/** Milliseconds since the latest event was drawn. */
export function reactionTime() {
  return Math.round(performance.now() - timed.since);
}

/** @param {import("./screen.js").TableBody} table */
export function runClocks({ number, moment, prompt: { countdown } }) {
  const now = `${number} ${moment}`;
  if (now !== timed.moment) timed = { ...timed, moment: now, since: performance.now() };
  const clock = /** @type {HTMLElement | null} */ (document.querySelector(".countdown"));
  if (!clock || !countdown || countdown.ends === timed.countdown) return;
  timed.countdown = countdown.ends;
  const ends = performance.now() + countdown.left * 1000;
  const fuse = clock.firstElementChild;
  fuse?.animate({ transform: ["scaleX(1)", "scaleX(0)"] }, Math.max(0, countdown.left * 1000));
  const tick = () => {
    const left = ends - performance.now();
    if (timed.countdown !== countdown.ends || left < 0) return;
    clock.dataset.seconds = `${Math.ceil(left / 1000)}`;
    setTimeout(tick, left % 1000 || 1000);
  };
  tick();
}

/** Whether there are cards to fly that have not been flown. @param {import("./screen.js").TableBody} table */
export function hasFlight({ number, flight, journeys }) {
  const before = flown;
  flown = `${number} ${flight}`;
  return flown !== before && journeys.length > 0;
}

/**
 * The cards, zones and seats that the journeys link, each with where it is on the screen.
 * @param {import("./screen.js").TableBody} table
 */
export function placesNow({ journeys }) {
  const ends = journeys.flatMap(({ source, target }) => [source, target]);
  const places = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-place]"));
  return new Map(
    [...places]
      .filter((place) => ends.includes(place.dataset.place ?? ""))
      .map((place) => [place.dataset.place, { place, box: place.getBoundingClientRect() }]),
  );
}

/** @param {import("./screen.js").TableBody} table @param {ReturnType<typeof placesNow>} before */
export function flyCards(table, before) {
  const journeys = table.journeys.slice(0, MOST_FLIGHTS);
  if (still.matches || document.hidden) return;
  const after = placesNow(table);
  journeys.forEach(({ source, target, face }, at) => {
    const [from, to] = [before.get(source), after.get(target)];
    if (!from || !to) return;
    const ghost = document.createElement("div");
    render(card(face), ghost);
    document.getElementById("flights")?.append(ghost);
    const timing = { duration: FLIGHT_MS, delay: at * STAGGER_MS, easing: "ease-out" };
    const path = { transform: [over(from.box, -12), over(to.box, 0)] };
    ghost.animate(path, { ...timing, fill: "both" }).finished.then(() => ghost.remove());
    // In a race a card has to be readable from the moment that the clock starts.
    if (to.place.matches(".card") && !table.rapid) {
      to.place.animate({ opacity: [0, 0] }, FLIGHT_MS + timing.delay);
    }
  });
}

/**
 * Where a card that is 100 pixels wide must go to lie over a box.
 * @param {DOMRect} box @param {number} degrees
 */
function over(box, degrees) {
  const scale = Math.min(box.width, box.height / 1.4, 100) / 100;
  const [x, y] = [box.x + box.width / 2 - 50, box.y + box.height / 2 - 70];
  return `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${scale})`;
}
