// Serves the site's engine to `benchmarks/engine.py`. Each line in is problems, in hexadecimal, and
// each line out is the milliseconds that they took and their answers.
//
//   node engine.js ENGINE.wasm

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { ANSWER_BYTES, PROBLEM_BYTES } from "../static/js/device/layout.js";

const { WebAssembly } = /** @type {any} */ (globalThis); // Node's types leave it out
const engine = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance.exports;
engine.__wasm_call_ctors();

for await (const line of createInterface(process.stdin)) {
  const problems = Buffer.from(line, "hex");
  const count = problems.length / PROBLEM_BYTES;
  problems.copy(Buffer.from(engine.memory.buffer), engine.problems());
  const started = performance.now();
  engine.solve(count);
  const taken = performance.now() - started;
  const answers = Buffer.from(engine.memory.buffer, engine.answers(), count * ANSWER_BYTES);
  console.log(taken, answers.toString("hex"));
}
