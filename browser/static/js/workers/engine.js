// One copy of the double-dummy engine, `browser/engine.cpp`.

import { ANSWER_BYTES, PROBLEM_BYTES } from "../device/layout.js";
import { serve } from "./serving.js";

/**
 * @typedef {object} Engine
 * @property {WebAssembly.Memory} memory
 * @property {() => void} __wasm_call_ctors
 * @property {() => number} problems
 * @property {() => number} answers
 * @property {(count: number) => void} solve
 */

/** @type {Promise<Engine> | undefined} */
let started;

async function start() {
  // A plain host may not know the type that `instantiateStreaming` insists on.
  const response = await fetch(new URL("../../engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`Failed to fetch the engine: status ${response.status}`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
  const exports = /** @type {Engine} */ (/** @type {unknown} */ (instance.exports));
  exports.__wasm_call_ctors();
  return exports;
}

export function engine() {
  started ??= start();
  return started;
}

serve({
  /** @param {Uint8Array[]} problems */
  async solve(problems) {
    const ready = await engine();
    const memory = () => new Uint8Array(ready.memory.buffer); // it moves as it grows
    for (const [index, problem] of problems.entries()) {
      memory().set(problem, ready.problems() + index * PROBLEM_BYTES);
    }
    ready.solve(problems.length);
    return memory().slice(ready.answers(), ready.answers() + problems.length * ANSWER_BYTES);
  },
});
