// A buzz or a chime when the table waits for this player.

import { preferences } from "./preferences.js";

const CHIME_HZ = [660, 880];

let alerted = 0;
/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only to a context that a tap has started.
addEventListener("click", () => {
  if (preferences.alert === "sound") (audio ??= new AudioContext()).resume();
});

/** @param {import("./screen.js").TableBody} table */
export function alertTurn({ prompt, rapid }) {
  const turn = prompt.alone && !rapid ? prompt.ask : 0;
  if (!turn || turn === alerted || preferences.alert === "off") return;
  alerted = turn;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  if (audio && preferences.alert === "sound") chime(audio);
}

/** @param {AudioContext} context */
function chime(context) {
  CHIME_HZ.forEach((frequency, at) => {
    const start = context.currentTime + at * 0.11;
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}
