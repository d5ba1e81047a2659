// Hands that the player has typed follow to the next page, but never replace that page's own.

import { isSame, settingOf } from "./question.js";

/** @import {Values} from "../types.js" */
/** @import {Model} from "./model.js" */

/** The page on which hands were last typed, and those hands. @type {{model: Model, setting: Values} | null} */
let typed = null;
/** The hands that last followed to each page. @type {Map<Model, Values>} */
const followed = new Map();

/** @param {Model} model @param {Values} changes @param {string} [box] */
export function editSeats(model, changes, box) {
  model.edit(changes, box);
  typed = { model, setting: settingOf(model.question) };
}

/** Hands from another page that this one does not have. @param {Model} model */
export function handsOnOffer(model) {
  if (!typed || typed.model === model || isSame(typed.setting, {})) return null;
  const isStillThere = isSame(typed.setting, settingOf(typed.model.question));
  if (!isStillThere || isSame(typed.setting, settingOf(model.question))) return null;
  return { from: typed.model.page, setting: typed.setting };
}

/** For when the player comes to a page. @param {Model} model */
export function followHands(model) {
  const { page, question } = model;
  const offer = handsOnOffer(model);
  const notItsOwn = followed.get(model) ?? settingOf(Object.values(page.examples)[0]);
  if (!offer?.from.seats?.gives || !page.seats?.takes) return;
  if (!isSame(settingOf(question), notItsOwn)) return;
  followed.set(model, offer.setting);
  model.edit(offer.setting);
}
