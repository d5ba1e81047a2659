// Makes each page's model, and keeps its question for as long as the tab is open.

import { onChange } from "./changes.js";
import { Model } from "./model.js";
import { tabStore } from "./storage.js";

/** @import {Page, Values} from "../types.js" */

const VERSION = 1;

/** @type {Map<Page, Model>} */
const models = new Map();

/** @param {Page} page */
export function modelOf(page) {
  const model = models.get(page) ?? restored(page);
  models.set(page, model);
  return model;
}

/** @param {Page} page */
function restored(page) {
  const name = `page.${page.id}`;
  const stored = /** @type {{version: number, question: Values} | null} */ (tabStore.recall(name));
  const kept = stored?.version === VERSION ? stored.question : undefined;
  const model = new Model(page, kept ?? page.first?.() ?? Object.values(page.examples)[0]);
  page.attach?.(model);
  let written = model.question;
  onChange(() => {
    if (model.question === written) return;
    written = model.question;
    // An older question must not come back in place of one that could not be kept.
    if (!tabStore.remember(name, { version: VERSION, question: written })) tabStore.forget(name);
  });
  return model;
}
