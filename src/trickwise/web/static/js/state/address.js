// A page's address holds its question, and the seed of its deals:
// #/contracts?v=1&north=…&seed=…&release=…  The part after # is never sent.

import { isSame } from "./question.js";

/** @import {Page, Values} from "../types.js" */
/** @import {Model} from "./model.js" */
/** @typedef {{values: Values, seed?: string, release?: string, warning: string}} Link */

const VERSION = 2; // which added auctions. A link that needs none is still of version 1
const NEWER = "This link is from a later Trickwise. Check that the question came out right.";
const DAMAGED_SEED = "The seed in this link is damaged, so its deals cannot be dealt again.";

/** @returns {{id: string, link: Link | null}} */
export function readAddress() {
  const [id, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const { v, seed, release, ...values } = Object.fromEntries(new URLSearchParams(query.join("?")));
  if (!query.length) return { id, link: null };
  if (seed && !/^\d{1,39}$/.test(seed)) return { id, link: { values, warning: DAMAGED_SEED } };
  return { id, link: { values, seed, release, warning: Number(v) > VERSION ? NEWER : "" } };
}

/** @param {string} id @param {Values} values @param {{seed: string, release: string}} [dealt] */
export function addressOf(id, values, dealt) {
  const filled = Object.entries({ ...dealt, ...values }).filter(([, value]) => value);
  const version = values.auction || values.hand ? VERSION : 1;
  return `#/${id}?${new URLSearchParams([["v", String(version)], ...filled])}`;
}

let thisRelease = "";

/** @param {string} version */
export function setRelease(version) {
  thisRelease = version;
}

/** What to say of deals that came from a link. @param {string | undefined} release */
export function releaseWarning(release) {
  if (!release || release === thisRelease) return "";
  return `This link was made with Trickwise ${release}, and this is ${thisRelease}. The deals, and so the figures, may differ.`;
}

/** @param {Page} page @param {Values} question @param {string} [seed] */
export function linkTo(page, question, seed) {
  const dealt = seed ? { seed, release: thisRelease } : undefined;
  return addressOf(page.id, page.toLink?.(question) ?? question, dealt);
}

/** @param {Model} model */
export function writeAddress({ page, question, deals }) {
  const address = linkTo(page, question, deals?.seed);
  try {
    if (address !== location.hash) history.replaceState(null, "", address);
  } catch {
    // Safari limits how often this may be done. The next change catches up.
  }
}

/** A link to what the page has already, as after a reload, changes nothing. @param {Model} model @param {Link} link */
export function openLink(model, { values, seed, release }) {
  const { page, question } = model;
  if (!isSame(values, page.toLink?.(question) ?? question)) {
    model.replace(page.fromLink?.(values) ?? values);
  }
  if (seed && seed !== model.deals?.seed) model.askWithSeed(seed, release);
}
