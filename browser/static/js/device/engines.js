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
 * @param {number[]} indices @param {(index: number) => Bytes} problem @param {AbortSignal} signal
 * @param {(index: number, answer: Bytes) => void} onSolved
 */
export function solve(indices, problem, signal, onSolved) {
  let next = 0;
  return inLanes(LANES, signal, async () => {
    const size = indices.length - next > BATCH * LANES ? BATCH : LAST_BATCH;
    const batch = indices.slice(next, next + size);
    next += size;
    if (!batch.length) return false;
    const answers = await call("solve", batch.map(problem), signal);
    for (const [at, index] of batch.entries()) onSolved(index, record(answers, at, ANSWER_BYTES));
    return true;
  });
}

/**
 * The answer to each of `trickwise/solving/tasks.py`'s.
 * @param {Bytes[]} tasks @param {AbortSignal} signal @param {() => void} onDone
 */
export async function perform(tasks, signal, onDone) {
  /** @type {Bytes[]} */
  const answers = [];
  let next = 0;
  await inLanes(CORES, signal, async () => {
    const index = next++;
    if (index >= tasks.length) return false;
    answers[index] = await call("perform", tasks[index], signal);
    onDone();
    return true;
  });
  return answers;
}

/** @param {number} count @param {AbortSignal} signal @param {() => Promise<boolean>} takeMore Gives false if none was left. */
async function inLanes(count, signal, takeMore) {
  let isOver = false;
  async function lane() {
    while (!isOver && !signal.aborted && (await takeMore()));
  }

  const abandon = () => jobs === 1 && release();
  clearTimeout(idleTimer);
  jobs += 1;
  signal.addEventListener("abort", abandon);
  try {
    await Promise.all(Array.from({ length: count }, lane));
    signal.throwIfAborted();
  } finally {
    isOver = true; // if one lane has failed, the others take no more
    signal.removeEventListener("abort", abandon);
    jobs -= 1;
    if (!jobs) idleTimer = setTimeout(release, IDLE_MS);
  }
}

/** What an engine loses is sent again. @param {string} name @param {Bytes | Bytes[]} given @param {AbortSignal} signal */
async function call(name, given, signal) {
  for (let attempt = 1; ; attempt++) {
    try {
      return /** @type {Bytes} */ (await leastBusy(attempt === 1).call(name, given));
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
