// Small things that the server is asked for as they are drawn, such as the reading under a seat.

import { asProblem } from "../api.js";
import { changed } from "./changes.js";

/** @import {Problem} from "../api.js" */
/** @template T @typedef {{value?: T, problem?: Problem, isCurrent: boolean}} Found */

/** @type {Map<string, {key: string, found: Found<unknown>, work: AbortController}>} */
const slots = new Map();

/**
 * What a slot holds. If that was for something else, it is kept until the new thing has loaded.
 * @template T
 * @param {string} slot
 * @param {unknown} about What the thing depends on.
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {number} [pause] Milliseconds to wait, in case there is more typing.
 * @returns {Found<T>}
 */
export function lookUp(slot, about, load, pause = 0) {
  const [key, old] = [JSON.stringify(about), slots.get(slot)];
  if (old?.key === key) return /** @type {Found<T>} */ (old.found);
  old?.work.abort();
  const found = /** @type {Found<T>} */ ({ ...old?.found, isCurrent: false });
  const entry = { key, found, work: new AbortController() };
  const { signal } = entry.work;
  slots.set(slot, entry);
  setTimeout(async () => {
    if (signal.aborted) return;
    entry.found = await load(signal).then(
      (value) => ({ value, isCurrent: true }),
      (error) => ({ problem: asProblem(error), isCurrent: true }),
    );
    changed();
  }, pause);
  return found;
}

/** For when the server may be back. */
export function retryLookups() {
  for (const [slot, { found }] of slots) if (found.problem?.mayPass) slots.delete(slot);
  changed();
}
