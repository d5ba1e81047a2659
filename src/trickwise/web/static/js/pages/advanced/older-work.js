// Turns the single piece of work that Advanced used to keep into named studies.

import { isSame } from "../../state/question.js";
import { browserStore } from "../../state/storage.js";
import { isStoring, newEntry, savedStudies, store } from "./shelf.js";
import { questionOf } from "./study.js";

/** @import {Study, Values} from "../../types.js" */
/** @typedef {{study: Study | null, text?: string | null}} Draft The text is set if its view was open. */
/** @typedef {Draft & {version: number, offer: Study | null, previous: Draft | null}} OlderWork */

const ITEM = "advanced";

export function shelveOlderWork() {
  const work = /** @type {OlderWork | null} */ (browserStore.recall(ITEM));
  if (work?.version !== 1) return;
  const drafts = {
    "My study": work,
    "Waiting setting": { study: work.offer },
    "Previous study": work.previous,
  };
  const now = Date.now();
  Object.entries(drafts).forEach(([title, draft], age) => {
    const question = draft && questionIn(draft);
    if (!question) return;
    const isShelved = savedStudies().some((one) => isSame(one, { ...one, ...question }));
    if (!isShelved) store({ ...question, ...newEntry(title) }, now - age);
  });
  if (isStoring()) browserStore.forget(ITEM);
}

/** @param {Draft} draft @returns {Values | null} */
function questionIn({ study, text }) {
  if (!study) return null;
  if (typeof text !== "string") return questionOf(study);
  return { ...questionOf(study), text, view: "text", unread: "yes" };
}
