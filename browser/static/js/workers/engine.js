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
 * @property {(count: number) => number} numbers
 * @property {() => number} perform
 */

/** @type {Promise<Engine> | undefined} */
let started;

async function start() {
  // A plain host may not know the type that `instantiateStreaming` insists on.
  const response = await fetch(new URL("../../engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`Failed to fetch the engine: status ${response.status}`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
  const engine = /** @type {Engine} */ (/** @type {unknown} */ (instance.exports));
  engine.__wasm_call_ctors();
  return engine;
}

serve({
  /** @param {Uint8Array[]} problems */
  async solve(problems) {
    started ??= start();
    const engine = await started;
    const memory = () => new Uint8Array(engine.memory.buffer); // it moves as it grows
    for (const [index, problem] of problems.entries()) {
      memory().set(problem, engine.problems() + index * PROBLEM_BYTES);
    }
    engine.solve(problems.length);
    return memory().slice(engine.answers(), engine.answers() + problems.length * ANSWER_BYTES);
  },

  /** @param {Uint8Array} task Numbers of four bytes, as its answer is. */
  async perform(task) {
    started ??= start();
    const engine = await started;
    const place = engine.numbers(task.length / 4);
    new Uint8Array(engine.memory.buffer).set(task, place);
    const count = engine.perform();
    const first = engine.numbers(count);
    return new Uint8Array(engine.memory.buffer).slice(first, first + 4 * count);
  },
});
