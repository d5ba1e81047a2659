// A request's progress, as Python and the engines take turns at it.

/** @import {Watch} from "../api.js" */
/** @import {Stage} from "./layout.js" */

const QUIET_MS = 150; // work that is quicker than this shows no progress

export class Meter {
  /** @type {Stage} */
  #now = { stage: "", done: 0, total: 0 };
  #stageStarted = 0;
  #shownAt = performance.now();
  #onProgress;

  /** @param {Watch["onProgress"]} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** @param {Stage} now */
  show(now) {
    const { stage, done } = this.#now;
    if (now.stage !== stage || now.done < done) this.#stageStarted = performance.now();
    this.#now = now;
    this.#tell();
  }

  /** @param {number} steps @param {number} needless Steps that turn out not to be needed. */
  advance(steps, needless) {
    const { stage, done, total } = this.#now;
    this.show({ stage, done: done + steps, total: total - needless });
  }

  #tell() {
    const [{ done, total }, time] = [this.#now, performance.now()];
    if (time - this.#shownAt < QUIET_MS) return;
    this.#shownAt = time;
    const seconds = (time - this.#stageStarted) / 1000;
    const seconds_left = done && seconds ? (seconds * Math.max(total - done, 0)) / done : null;
    this.#onProgress?.({ ...this.#now, seconds_left });
  }
}
