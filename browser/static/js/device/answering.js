// Sees one request through. Python pauses whenever it lacks tricks, and is asked again with them.

import { Problem } from "../problem.js";
import { perform, solve } from "./engines.js";
import { ANSWER_BYTES, PROBLEM_BYTES, record } from "./layout.js";
import { Meter } from "./meter.js";
import { Displaced } from "./python.js";
import { pythonFor } from "./pythons.js";
import { Keeper, recall } from "./tricks.js";

/** @import {Watch} from "../api.js" */
/** @import {Brought, Pause, Reply} from "./layout.js" */

/** @param {string} route @param {Blob} body @param {Watch} watch @returns {Promise<Reply>} */
export function answer(route, body, { signal = new AbortController().signal, onProgress }) {
  return new Promise((resolve, reject) => {
    // Whoever cancels does not wait for the work to notice.
    const cancel = () => reject(new Problem({ error: "The work was stopped.", status: 503 }));
    if (signal.aborted) return cancel();
    signal.addEventListener("abort", cancel);
    seeThrough(route, body, signal, new Meter(onProgress))
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", cancel));
  });
}

/** @param {string} route @param {Blob} body @param {AbortSignal} signal @param {Meter} meter @returns {Promise<Reply>} */
async function seeThrough(route, body, signal, meter) {
  const python = await pythonFor(route);
  signal.throwIfAborted();
  const request = python.open({ route, body }, signal, (stage) => meter.show(stage));
  try {
    let outcome = await request.step();
    while ("problems" in outcome) {
      const bring = outcome.tasks.length ? performAll : find;
      outcome = await request.step(await bring(outcome, signal, meter));
    }
    return outcome;
  } catch (error) {
    if (error instanceof Displaced) return seeThrough(route, body, signal, meter);
    throw error;
  } finally {
    request.close();
  }
}

/** @param {Pause} pause @param {AbortSignal} signal @param {Meter} meter @returns {Promise<Brought>} */
async function performAll({ tasks }, signal, meter) {
  const started = performance.now();
  const performed = await perform(tasks, signal, () => meter.advance(1, 0));
  return { performed, seconds: (performance.now() - started) / 1000 };
}

/** @param {Pause} pause @param {AbortSignal} signal @param {Meter} meter @returns {Promise<Brought>} */
async function find({ problems, afresh, is_a_stage }, signal, meter) {
  const [started, count] = [performance.now(), problems.length / PROBLEM_BYTES];
  const answers = new Uint8Array(count * ANSWER_BYTES);
  const wereSolved = new Uint8Array(count).fill(1);
  // Each is cut out only when it is wanted, since an array takes ten times a problem's bytes.
  const problem = (/** @type {number} */ index) => record(problems, index, PROBLEM_BYTES);
  for await (const [index, stored] of afresh ? [] : recall(count, problem)) {
    signal.throwIfAborted();
    answers.set(stored, index * ANSWER_BYTES);
    wereSolved[index] = 0;
  }

  const lacking = [...wereSolved.keys()].filter((index) => wereSolved[index]);
  const keeper = new Keeper();
  if (is_a_stage) meter.advance(0, count - lacking.length);
  try {
    await solve(lacking, problem, signal, (index, solved) => {
      answers.set(solved, index * ANSWER_BYTES);
      keeper.keep(problem(index), solved);
      if (is_a_stage) meter.advance(1, 0);
    });
  } finally {
    keeper.save();
  }
  return { answers, wereSolved, seconds: (performance.now() - started) / 1000 };
}
