// Keeps the screen on in a room or a game. A phone may lock sooner than a turn comes round.

import { wakeAudio } from "./sound.js";

/** On an iPhone's home screen, Wake Lock does nothing before iOS 18.4. */
const hasLock = navigator.wakeLock && !("standalone" in navigator && navigator.standalone);

let wanted = false;
/** @type {Promise<WakeLockSentinel | void> | null} */
let lock = null;
/** @type {HTMLVideoElement | undefined} */
let video;

/** @param {boolean} on */
export function stayAwake(on) {
  if (on === wanted) return;
  wanted = on;
  settle();
}

function settle() {
  const on = wanted && !document.hidden;
  if (hasLock) holdLock(on);
  else if (on)
    playVideo().catch(() => {}); // It is tried again at the next tap.
  else video?.pause();
}

/** @param {boolean} on */
function holdLock(on) {
  const forget = () => void (lock = null);
  if (on) lock ??= navigator.wakeLock.request("screen").catch(forget);
  else {
    lock?.then((held) => held?.release());
    forget();
  }
}

/**
 * Plain HTTP has no Wake Lock, but a browser stays awake while it plays a video. Safari counts only
 * one that has sound, is not muted and does not loop. So this is a live dot, with silence.
 */
async function playVideo() {
  if (video && !video.paused) return;
  if (!video) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    const paint = () => canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
    paint();
    const { stream } = wakeAudio().createMediaStreamDestination();
    stream.addTrack(canvas.captureStream().getVideoTracks()[0]);
    video = Object.assign(document.createElement("video"), { id: "awake", playsInline: true });
    Object.assign(video, { srcObject: stream, ariaHidden: "true", onplay: paint });
    document.body.append(video);
  }
  await video.play();
}

// A browser may refuse either way until the player has tapped, and ends both when the page is hidden.
for (const name of ["click", "keydown", "visibilitychange"])
  document.addEventListener(name, settle);
