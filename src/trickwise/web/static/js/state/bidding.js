// What a page's auction shows, and which seat it makes the player's.

import * as api from "../api.js";
import { lookUp } from "./lookups.js";
import { auctionOf, hasAuction } from "./question.js";

/** @import {Bidding} from "../types.js" */
/** @import {Found} from "./lookups.js" */
/** @import {Model} from "./model.js" */

/** @param {Model} model @returns {Found<Bidding>} */
export function biddingOf({ page, question, shown }) {
  if (!hasAuction(question) && !shown.biddingBox) return { isCurrent: true };
  const body = { ...auctionOf(question), to_the_end: page.seats?.mine === "leader" };
  return lookUp(`${page.id} bidding`, body, (signal) => api.bidding(body, signal));
}

/** The seat of "Your hand", if the page has one and that is known. @param {Model} model */
export function mySeat(model) {
  const { page, question } = model;
  const bidding = hasAuction(question) ? biddingOf(model).value : undefined;
  if (page.seats?.mine === "leader") return bidding?.leader ?? undefined;
  if (!page.seats?.mine) return undefined;
  return question.me || (hasAuction(question) ? bidding?.ours : "south");
}

/** For a page with no "Your hand": the question's, in its seat. @param {Model} model */
export function seatedHand(model) {
  const [seat, { hand }] = [mySeat(model), model.question];
  return seat && hand?.trim() ? { [seat]: hand } : {};
}
