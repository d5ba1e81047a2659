// Hands that the player has typed follow to the next page, with the vulnerability. They never
// replace that page's own.

import { seatedHand } from "./bidding.js";
import { isSame, settingOf } from "./question.js";

/** @import {Values} from "../types.js" */
/** @import {Model} from "./model.js" */

/** The page on which hands were last typed, and those hands. @type {{model: Model, hands: Values} | null} */
let typed = null;
/** The hands that last followed to each page. @type {Map<Model, Values>} */
const followed = new Map();

/** A leader's hand belongs to its own page. @param {Model} model @param {Values} question @returns {Values} */
function handsIn({ page }, question) {
  const hand = page.seats?.mine === "next" && { hand: question.hand ?? "" };
  return { ...settingOf(question), ...hand };
}

/** @param {Model} model @param {Values} changes @param {string} [box] */
export function editSeats(model, changes, box) {
  model.edit(changes, box);
  typed = { model, hands: handsIn(model, model.question) };
}

/** Hands that followed here go on with this page's vulnerability. @param {Model} model @param {string} vul */
export function editVul(model, vul) {
  const hasFollowed = isSame(
    followed.get(model) ?? { none: "yes" },
    handsIn(model, model.question),
  );
  if (hasFollowed && model.page.seats?.gives) editSeats(model, { vul });
  else model.edit({ vul });
}

/** Hands from another page that this one does not have. @param {Model} model */
export function handsOnOffer(model) {
  if (!typed || typed.model === model || isSame(typed.hands, {})) return null;
  const { model: source, hands } = typed;
  if (!isSame(hands, handsIn(source, source.question))) return null;
  const [from, to] = [source.page.seats?.mine, model.page.seats?.mine];
  const isSameSeat = to === "next" && !source.question.me && !model.question.me;
  const seated = from === "next" && !isSameSeat && { ...seatedHand(source), hand: "" };
  const areScored = source.page.seats?.isScored && model.page.seats?.isScored;
  /** @type {Values} */
  const setting = {
    ...handsIn(model, { ...hands, ...seated }),
    ...(areScored && { vul: source.question.vul ?? "" }),
  };
  return isSame({ ...model.question, ...setting }, model.question)
    ? null
    : { from: source.page, setting };
}

/** For when the player comes to a page. @param {Model} model */
export function followHands(model) {
  const { page, question } = model;
  const offer = handsOnOffer(model);
  const notItsOwn = followed.get(model) ?? handsIn(model, Object.values(page.examples)[0]);
  if (!offer?.from.seats?.gives || !page.seats?.takes) return;
  if (!isSame(handsIn(model, question), notItsOwn)) return;
  followed.set(model, handsIn(model, offer.setting));
  model.edit(offer.setting);
}
