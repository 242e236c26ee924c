// The page's one AudioContext, and its chime.

const CHIME_HZ = [660, 880];

/** @type {AudioContext | undefined} */
let audio;

/** A browser allows sound only once this has been called during a tap. */
export function wakeAudio() {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "ambient"; // On an iPhone, the player's music plays on.
  (audio ??= new AudioContext()).resume();
  return audio;
}

export function chime() {
  const context = audio;
  if (context?.state !== "running") return; // The chime would wait, and sound at the next tap.
  CHIME_HZ.forEach((frequency, at) => {
    const start = context.currentTime + at * 0.11;
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}
