// libsodium's functions for worker/sodium.py. Bytes cross as hex, which costs less than a proxy.

import createSodium from "../libsodium-sumo/dist/modules-sumo-esm/libsodium-sumo.mjs";

const [WORD, SIGNATURE] = [32, 64];
/** The result takes the first place. No operand is longer than a signature, or a secret key. */
const PLACES = 4;
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

export async function loadSodium() {
  const getRandomValue = () => crypto.getRandomValues(new Uint32Array(1))[0];
  const sodium = await createSodium({ getRandomValue });
  sodium._sodium_init();
  const out = sodium._malloc(PLACES * SIGNATURE);
  const [a, b, c] = [1, 2, 3].map((place) => out + place * SIGNATURE);

  /** @type {Record<string, [() => number, number]>} Each with the length of its result. */
  const signing = {
    // The messages that we sign are hashes. A length is 64 bits, and is passed in two halves.
    key_pair: [() => sodium._crypto_sign_seed_keypair(b, out, a), SIGNATURE],
    sign: [() => sodium._crypto_sign_detached(out, 0, a, WORD, 0, b), SIGNATURE],
    verify: [() => sodium._crypto_sign_verify_detached(a, b, WORD, 0, c), 1],
  };

  return (/** @type {string} */ name, /** @type {string} */ operands) => {
    const memory = sodium.HEAPU8;
    operands.split(" ").forEach((hex, place) => {
      for (let at = 0; at < hex.length / 2; at++) {
        memory[a + place * SIGNATURE + at] = parseInt(hex.slice(2 * at, 2 * at + 2), 16);
      }
    });
    const [run, length] = signing[name] ?? [() => sodium[`_${name}`](out, a, b), WORD];
    if (run() !== 0) return "";
    let result = "";
    for (let at = 0; at < length; at++) result += HEX[memory[out + at]];
    return result;
  };
}
