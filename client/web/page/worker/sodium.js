// libsodium's functions for worker/sodium.py. Bytes cross as text, which costs less than a proxy.

import createSodium from "../libsodium-sumo/dist/modules-sumo-esm/libsodium-sumo.mjs";

const [WORD, SIGNATURE] = [32, 64];

export async function loadSodium() {
  const getRandomValue = () => crypto.getRandomValues(new Uint32Array(1))[0];
  const sodium = await createSodium({ getRandomValue });
  sodium._sodium_init();
  const [out, given] = [sodium._malloc(SIGNATURE), sodium._malloc(2 * SIGNATURE)];
  const word = (/** @type {number} */ at) => given + at * WORD;

  /** @type {Record<string, [() => number, number]>} Each with the length of its result. */
  const signing = {
    // A message is always a hash, of one word. Its length is passed as two halves of 64 bits.
    key_pair: [() => sodium._crypto_sign_seed_keypair(word(1), out, word(0)), SIGNATURE],
    sign: [() => sodium._crypto_sign_detached(out, 0, word(0), WORD, 0, word(1)), SIGNATURE],
    verify: [() => sodium._crypto_sign_verify_detached(word(0), word(2), WORD, 0, word(3)), 1],
  };

  return (/** @type {string} */ name, /** @type {string} */ operands) => {
    const memory = sodium.HEAPU8;
    for (let at = 0; at < operands.length; at++) memory[given + at] = operands.charCodeAt(at);
    const [run, length] = signing[name] ?? [() => sodium[`_${name}`](out, word(0), word(1)), WORD];
    if (run() !== 0) return "";
    return /** @type {string} */ (
      Reflect.apply(String.fromCharCode, null, memory.subarray(out, out + length))
    );
  };
}
