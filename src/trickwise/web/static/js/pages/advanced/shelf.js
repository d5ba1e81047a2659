// The named studies. Each is an item of its own in the browser's storage, so that saving one never
// touches another. A tab never writes over a change that it has not seen: it saves a copy instead.

import { changed, onChange } from "../../state/changes.js";
import { isSame } from "../../state/question.js";
import { browserStore } from "../../state/storage.js";
import { say } from "../../view/toast.js";

/** @import {Model} from "../../state/model.js" */
/** @import {Values} from "../../types.js" */
/** @typedef {{version: number, saved: number, question: Values}} Item */

const VERSION = 1;
const PREFIX = "study.";

/** Studies that the browser would not store, by id. They last as long as the page. @type {Map<string, Item>} */
const unstored = new Map();
/** Each study as this tab last read or wrote it. @type {Map<string, Values>} */
const seen = new Map();

export function isStoring() {
  return unstored.size === 0;
}

/** The latest first. */
export function savedStudies() {
  const stored = browserStore.names().filter((name) => name.startsWith(PREFIX));
  const ids = new Set([...unstored.keys(), ...stored.map((name) => name.slice(PREFIX.length))]);
  const items = [...ids].flatMap((id) => itemOf(id) ?? []);
  return items.sort((one, other) => other.saved - one.saved).map(({ question }) => question);
}

/** A study to work on. @param {string} id */
export function takeDown(id) {
  const question = itemOf(id)?.question;
  if (question) seen.set(id, question);
  return question;
}

/** A title that no study has but the one with this `id`. @param {string} title @param {string} [id] */
export function freeTitle(title, id) {
  const others = savedStudies().filter((study) => study.id !== id);
  const plain = (text = "") => text.trim().toLowerCase();
  const taken = others.map((study) => plain(study.title));
  const stem = title.trim().replace(/ \(\d\d?\)$/, "");
  let free = title;
  for (let number = 2; taken.includes(plain(free)); number++) free = `${stem} (${number})`;
  return { title: free, wanted: free === title ? "" : title };
}

/** What makes a question a saved study. @param {string} title */
export function newEntry(title) {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, title: freeTitle(title).title };
}

/** @param {Values} question @param {number} [saved] */
export function store(question, saved = Date.now()) {
  const item = { version: VERSION, saved, question };
  seen.set(question.id, question);
  if (browserStore.remember(PREFIX + question.id, item)) unstored.delete(question.id);
  else unstored.set(question.id, item);
}

/** @param {string} id */
export function discard(id) {
  browserStore.forget(PREFIX + id);
  unstored.delete(id);
}

/** Saves the model's study as it changes, and follows what other tabs do to it. @param {Model} model */
export function keepSaved(model) {
  /** @type {Values | undefined} */
  let last;
  noticeDeletion(model);
  onChange(() => {
    if (model.question !== last && model.question.id) save(model);
    last = model.question;
  });
  addEventListener("storage", () => {
    noticeDeletion(model);
    const { id } = model.question;
    const theirs = itemOf(id)?.question;
    // A text that is still being typed there is left for that tab to read.
    if (theirs && !theirs.unread && !isSame(theirs, model.question)) {
      seen.set(id, theirs);
      model.replace(theirs, "another tab");
    }
    changed();
  });
}

/** A study that another tab has deleted stays open, but is no longer saved. @param {Model} model */
function noticeDeletion(model) {
  const { id, title } = model.question;
  if (!id || itemOf(id)) return;
  model.steps.rewrite((step) => (step.id === id ? { ...step, id: "" } : step));
  say(`“${title}” is no longer in My studies. Change it to save it again.`);
}

/** @param {Model} model */
function save(model) {
  const { id, title } = model.question;
  const stored = itemOf(id)?.question;
  if (stored && isSame(stored, model.question)) {
    seen.set(id, stored);
    return;
  }
  if (stored && !isSame(stored, seen.get(id) ?? {})) {
    const copy = newEntry(title);
    model.steps.rewrite((step) => (step.id === id ? { ...step, ...copy } : step));
    say(`Another tab has changed “${title}”, so this is saved as “${copy.title}”.`);
  }
  store(model.question);
  changed();
}

/** @param {string} id */
function itemOf(id) {
  const item = unstored.get(id) ?? /** @type {Item | null} */ (browserStore.recall(PREFIX + id));
  return item?.version === VERSION && item.question ? item : undefined;
}
