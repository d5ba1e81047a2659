// One Python in a worker, and the requests that are open in it.

import { CORES } from "./engines.js";
import { Remote } from "./remote.js";
import { stopped } from "./troubles.js";

/** @import {Asked, Brought, Pause, Reply, Stage} from "./layout.js" */

const NOTICING_MS = 5000; // a Python that takes longer to notice a cancelling is stopped

/** A Python was stopped for another request's sake, and this one is to start again. */
export class Displaced extends Error {}

export class Python {
  #remote = new Remote("python");
  /** The tokens of the steps that it has been given. It is at work on the first. @type {string[]} */
  #steps = [];

  get hasStopped() {
    return Boolean(this.#remote.failure);
  }

  /** @param {Blob} pack @param {string} imports What it loads before its first request. */
  start(pack, imports) {
    return this.#remote.call("start", { pack, imports, cores: CORES });
  }

  stop() {
    this.#remote.stop(new Error("Python was not needed"));
  }

  /**
   * A busy worker reads no messages, and a plain host allows no shared memory. So a request is
   * named by a blob's address, and Python checks now and then that it has not been revoked.
   * @param {Asked} asked @param {AbortSignal} signal @param {(stage: Stage) => void} onStage
   */
  open(asked, signal, onStage) {
    const token = URL.createObjectURL(new Blob());
    const cancel = () => {
      URL.revokeObjectURL(token);
      setTimeout(() => this.#stopIfAtWorkOn(token), NOTICING_MS);
    };
    signal.addEventListener("abort", cancel);
    return {
      /** @param {Brought} [brought] @returns {Promise<Pause | Reply>} */
      step: async (brought) => {
        signal.throwIfAborted();
        this.#steps.push(token);
        try {
          return await this.#remote.call("step", { token, asked, brought }, onStage);
        } catch (error) {
          throw error instanceof Displaced ? error : stopped(error);
        } finally {
          this.#steps.splice(this.#steps.indexOf(token), 1);
        }
      },
      close: () => {
        signal.removeEventListener("abort", cancel);
        URL.revokeObjectURL(token);
        this.#remote.call("close", token).catch(() => {}); // a stopped one has nothing to close
      },
    };
  }

  /** @param {string} token */
  #stopIfAtWorkOn(token) {
    if (this.#steps[0] === token) this.#remote.stop(new Displaced());
  }
}
