// Solved tricks, kept on the device. If the browser will not keep them, they are solved again.

import { ANSWER_BYTES } from "./layout.js";

/** @import {Bytes} from "./layout.js" */

// A problem's bytes are the key to its answer's. The database's version is the format's.
const [DATABASE, VERSION, ANSWERS] = ["trickwise.tricks", 1, "answers"];
const MOST_ANSWERS = 200_000; // beyond which the next visit starts afresh
const AT_ONCE = 500;
const SAVING_MS = 2000;
const OPENING_MS = 3000; // a browser that is blocked by another tab never says so

/** @type {Promise<IDBDatabase | null> | undefined} */
let opened;

function open() {
  opened ??= new Promise((resolve) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(ANSWERS);
    request.onerror = () => resolve(null);
    request.onsuccess = () => {
      const database = request.result;
      opened = Promise.resolve(database); // even if it came too late for the first to ask
      database.onversionchange = () => database.close();
      database.onclose = () => {
        opened = undefined;
      };
      const store = database.transaction(ANSWERS, "readwrite").objectStore(ANSWERS);
      const counting = store.count();
      counting.onsuccess = () => counting.result > MOST_ANSWERS && store.clear();
      resolve(database);
    };
    setTimeout(resolve, OPENING_MS, null);
  }).catch(() => null);
  return opened;
}

/**
 * What `work` gives, once all that it asked of the store is done. Nothing, if any of that failed.
 * @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => T[]} work
 * @returns {Promise<T[]>}
 */
async function transact(mode, work) {
  const database = await open();
  if (!database) return [];
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(ANSWERS, mode, { durability: "relaxed" });
    const given = work(transaction.objectStore(ANSWERS));
    transaction.oncomplete = () => resolve(given);
    transaction.onabort = reject;
  }).catch(() => []);
}

/**
 * The answers that are kept.
 * @param {number} count @param {(index: number) => Bytes} problem
 * @returns {AsyncGenerator<[number, Bytes]>}
 */
export async function* recall(count, problem) {
  for (let first = 0; first < count; first += AT_ONCE) {
    const length = Math.min(AT_ONCE, count - first);
    const found = await transact("readonly", (store) =>
      Array.from({ length }, (_, index) => store.get(problem(first + index))),
    );
    for (const [index, { result }] of found.entries()) {
      if (result instanceof Uint8Array && result.length === ANSWER_BYTES) {
        yield [first + index, /** @type {Bytes} */ (result)];
      }
    }
  }
}

/** Saves answers as they come, a good many at a time. */
export class Keeper {
  /** @type {[Bytes, Bytes][]} */
  #unsaved = [];
  #savedAt = performance.now();

  /** @param {Bytes} problem @param {Bytes} answer */
  keep(problem, answer) {
    this.#unsaved.push([problem, answer]);
    if (performance.now() - this.#savedAt > SAVING_MS) this.save();
  }

  save() {
    const some = this.#unsaved.splice(0);
    this.#savedAt = performance.now();
    transact("readwrite", (store) => some.map(([problem, answer]) => store.put(answer, problem)));
  }
}
