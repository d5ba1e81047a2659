// Shares problems among the engines, one for each core. They are let go when there is no work.

import { ANSWER_BYTES, record } from "./layout.js";
import { Remote } from "./remote.js";
import { stopped } from "./troubles.js";

/** @import {Bytes} from "./layout.js" */

const GIGABYTES = Reflect.get(navigator, "deviceMemory") ?? 8; // only Chromium tells
export const CORES = Math.min(navigator.hardwareConcurrency || 2, Math.ceil(2 * GIGABYTES), 16);
const LANES = 2 * CORES; // so that each engine has its next batch waiting
// Up to four declarers share a search, if they come in one batch.
const [BATCH, LAST_BATCH] = [12, 4];
const MOST_ATTEMPTS = 3;
const IDLE_MS = 30_000;

/** @type {Remote[]} */
let engines = [];
let jobs = 0;
let idleTimer = 0;

/**
 * @param {Bytes[]} problems @param {AbortSignal} signal
 * @param {(index: number, answer: Bytes) => void} onSolved
 */
export async function solve(problems, signal, onSolved) {
  let next = 0;

  async function lane() {
    while (next < problems.length && !signal.aborted) {
      const size = problems.length - next > BATCH * LANES ? BATCH : LAST_BATCH;
      const [first, batch] = [next, problems.slice(next, next + size)];
      next += size;
      const answers = await solveBatch(batch, signal);
      for (const index of batch.keys())
        onSolved(first + index, record(answers, index, ANSWER_BYTES));
    }
  }

  const abandon = () => jobs === 1 && release();
  clearTimeout(idleTimer);
  jobs += 1;
  signal.addEventListener("abort", abandon);
  try {
    await Promise.all(Array.from({ length: LANES }, lane));
    signal.throwIfAborted();
  } finally {
    next = problems.length; // if one lane has failed, the others take no more
    signal.removeEventListener("abort", abandon);
    jobs -= 1;
    if (!jobs) idleTimer = setTimeout(release, IDLE_MS);
  }
}

/** What an engine loses is sent again. @param {Bytes[]} batch @param {AbortSignal} signal */
async function solveBatch(batch, signal) {
  for (let attempt = 1; ; attempt++) {
    try {
      return /** @type {Bytes} */ (await leastBusy(attempt === 1).call("solve", batch));
    } catch (error) {
      signal.throwIfAborted();
      if (attempt === MOST_ATTEMPTS) throw stopped(error);
    }
  }
}

/** After a failure, memory may be short, so those that run are preferred. @param {boolean} mayAdd */
function leastBusy(mayAdd) {
  engines = engines.filter(({ failure }) => !failure).sort((one, other) => one.load - other.load);
  const wantsMore = mayAdd && engines.length < CORES && engines[0]?.load;
  if (wantsMore || !engines.length) engines.unshift(new Remote("engine"));
  return engines[0];
}

function release() {
  for (const engine of engines) engine.stop(new Error("The engine was let go"));
}
