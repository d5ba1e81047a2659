// A page's address holds its question, and the seed of its deals:
// #/contracts?seed=…&release=…&model=…&north=…&v=1  The part after # is never sent.
// The version comes last, so a link that lacks it has been cut short.

import { isSame } from "./question.js";

/** @import {Page, Values} from "../types.js" */
/** @import {Model} from "./model.js" */
/** @typedef {{release?: string, model?: string | null}} Maker The model is null with no auction. */
/** @typedef {{values: Values, seed?: string, maker?: Maker, warning: string, isCut?: boolean}} Link */

// A link has the lowest version that will do: 2 added auctions, and 3 the models of bidding and play.
const VERSION = 3;
const NEWER = "This link is from a later Trickwise. Check that the question came out right.";
const CUT =
  "This link is damaged: its end is missing. Check the question, or ask for the link again.";
const DAMAGED_SEED = "The seed in this link is damaged, so its deals cannot be dealt again.";

/** @returns {{id: string, link: Link | null}} */
export function readAddress() {
  const [id, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const all = Object.fromEntries(new URLSearchParams(query.join("?")));
  const { v, seed, release, model, ...values } = all;
  if (!query.length) return { id, link: null };
  if (!v || /%.?$/.test(location.hash)) return { id, link: { values, warning: "", isCut: true } };
  if (seed && !/^\d{1,39}$/.test(seed)) return { id, link: { values, warning: DAMAGED_SEED } };
  const maker = { release, model: hasCalls(values) ? model : null };
  return { id, link: { values, seed, maker, warning: Number(v) > VERSION ? NEWER : "" } };
}

/** Advanced has its auction inside its study. @param {Values} values */
function hasCalls({ auction, study }) {
  return Boolean(auction) || /"auction":"[^"]/.test(study ?? "");
}

const ours = { release: "", model: "" };

/** @param {string} id @param {Values} values @param {string} [seed] */
export function addressOf(id, values, seed) {
  const model = seed && hasCalls(values) && ours.model;
  const dealt = seed ? { seed, release: ours.release, model: model || "" } : {};
  const filled = Object.entries({ ...dealt, ...values }).filter(([, value]) => value);
  const version = model || values.double_dummy ? VERSION : values.auction || values.hand ? 2 : 1;
  return `#/${id}?${new URLSearchParams([...filled, ["v", String(version)]])}`;
}

/** @param {import("../types.js").Catalogue} catalogue */
export function setMaker({ version, model }) {
  Object.assign(ours, { release: version, model });
}

/** What to say of deals that came from a link. @param {Maker | undefined} maker */
export function makerWarning(maker) {
  if (!maker?.release) return "";
  if (maker.model !== null && maker.model !== ours.model) {
    const how = maker.model ? "by another model of bidding" : "evenly, and not as experts bid";
    return `When this link was made, its auction was dealt ${how}. The deals, and so the figures, differ.`;
  }
  if (maker.release === ours.release) return "";
  return `This link was made with Trickwise ${maker.release}, and this is ${ours.release}. The deals, and so the figures, may differ.`;
}

/** @param {Page} page @param {Values} question @param {string} [seed] */
export function linkTo(page, question, seed) {
  return addressOf(page.id, page.toLink?.(question) ?? question, seed);
}

/** @param {Model} model */
export function writeAddress({ page, question, deals }) {
  const address = linkTo(page, question, deals?.seed);
  // Back must come to the saved study itself, which its address does not name.
  const state = { ...history.state, saved: question.id };
  const isWritten = address === location.hash && state.saved === history.state?.saved;
  try {
    if (!isWritten) history.replaceState(state, "", address);
  } catch {
    // Safari limits how often this may be done. The next change catches up.
  }
}

/** A link to what the page has already, as after a reload, changes nothing. @param {Model} model @param {Link} link */
export function openLink(model, { values, seed, maker, isCut }) {
  const { page, question } = model;
  const { saved } = history.state ?? {};
  if (!isSame(values, page.toLink?.(question) ?? question) || (saved && saved !== question.id)) {
    model.replace(page.fromLink?.(values, saved) ?? values);
  }
  if (isCut) model.remark = CUT;
  if (seed && seed !== model.deals?.seed) model.askWithSeed(seed, maker);
}
