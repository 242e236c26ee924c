// A glow, and a buzz or a chime, when the table waits for this player.

import { preferences } from "./preferences.js";
import { chime, wakeAudio } from "./sound.js";

const GLOW_MS = 1400;

let alerted = "";

/** An iPhone cannot buzz, so it chimes instead. */
const chimes = () =>
  preferences.alert === "sound" || (preferences.alert !== "off" && !navigator.vibrate);

for (const name of ["click", "keydown"]) addEventListener(name, () => chimes() && wakeAudio());

/** @param {import("./screen.js").TableBody} table */
export function alertTurn({ number, prompt, rapid }) {
  const turn = `${number} ${prompt.ask}`;
  if (!prompt.alone || rapid || turn === alerted || preferences.alert === "off") return;
  alerted = turn;
  // The glow needs no tap first, and works on a phone that is silenced.
  document.getElementById("glow")?.animate({ opacity: [0, 1, 0.6, 0] }, GLOW_MS);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  if (chimes()) chime();
}
