// The Advanced page's work in progress, which is kept in the browser across reloads.

import { recall, remember } from "./storage.js";

const VERSION = 1;

/**
 * @typedef {object} TreeNode An option or a branch, as in a study file.
 * @property {string} [name]
 * @property {string} [seat]
 * @property {string} [when]
 * @property {string} [contract]
 * @property {TreeNode[]} [branches]
 */
/** @typedef {Record<string, any> & {options: TreeNode[]}} Study */
/**
 * @typedef {object} Work
 * @property {Study | null} study
 * @property {string | null} text The text view, while that is open. It may not be valid yet.
 * @property {Study | null} offer Sent from Contracts or by a link, and waiting to be accepted.
 * @property {{study: Study, text: string | null} | null} previous For undoing a replacement.
 */

const stored = recall("advanced");

/** @type {Work} */
export const work = { study: null, text: null, offer: null, previous: null };
if (stored?.version === VERSION) Object.assign(work, stored);

export function keepWork() {
  return remember("advanced", { ...work, version: VERSION });
}

/** @param {Study} study */
export function offer(study) {
  work.offer = study;
  keepWork();
}

/** @param {Study} study @param {string | null} text @param {Study[]} examples Not worth keeping. */
export function replaceWork(study, text, examples) {
  const isExample = examples.some((one) => JSON.stringify(one) === JSON.stringify(work.study));
  if (work.study && (!isExample || work.text))
    work.previous = { study: work.study, text: work.text };
  Object.assign(work, { study: structuredClone(study), text });
  keepWork();
}
