// A worker whose functions can be called. `workers/serving.js` is the other end.

/** @typedef {{resolve: (value: any) => void, reject: (error: Error) => void, onNote?: (note: any) => void}} Call */

export class Remote {
  /** Why it stopped, once it has. @type {Error | null} */
  failure = null;
  /** @type {Map<number, Call>} */
  #calls = new Map();
  #count = 0;
  #worker;

  /** @param {string} name */
  constructor(name) {
    // WebKit lets a worker escape the service worker if it has seen the script's address before.
    const script = new URL(`../workers/${name}.js?${Math.random()}`, import.meta.url);
    this.#worker = new Worker(script, { type: "module" });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(new Error(event.message || "Failed to fetch a worker"));
    };
    this.#worker.onmessage = ({ data }) => {
      const call = this.#calls.get(data.id);
      if ("error" in data) return this.stop(Object.assign(new Error(), data.error));
      if ("note" in data) return call?.onNote?.(data.note);
      this.#calls.delete(data.id);
      call?.resolve(data.value);
    };
  }

  /** The calls that it has yet to finish. */
  get load() {
    return this.#calls.size;
  }

  /**
   * A call that fails stops the worker, whose memory can no longer be trusted.
   * @param {string} name @param {unknown} given @param {Call["onNote"]} [onNote]
   * @returns {Promise<any>}
   */
  call(name, given, onNote) {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const id = this.#count++;
      this.#calls.set(id, { resolve, reject, onNote });
      this.#worker.postMessage({ id, name, given });
    });
  }

  /** @param {Error} reason */
  stop(reason) {
    this.failure ??= reason;
    this.#worker.terminate();
    for (const { reject } of this.#calls.values()) reject(this.failure);
    this.#calls.clear();
  }
}
