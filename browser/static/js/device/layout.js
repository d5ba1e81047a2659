// What passes between the page and its workers. Problems and answers are records of a fixed size,
// which only `trickwise/solving/solve_queue.py` and the engine look inside.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{route: string, body: Blob}} Asked */
/** @typedef {{stage: string, done: number, total: number}} Stage */
/** @typedef {{problems: Bytes, tasks: Bytes[], afresh: boolean, is_a_stage: boolean}} Pause */
/** @typedef {({answers: Bytes, wereSolved: Bytes} | {performed: Bytes[]}) & {seconds: number}} Brought */
/** @typedef {{status: number, content: Bytes, media_type: string}} Reply */

export const PROBLEM_BYTES = 36;
export const ANSWER_BYTES = 52;

/** @param {Bytes} records @param {number} index @param {number} size */
export function record(records, index, size) {
  return records.slice(index * size, (index + 1) * size);
}
