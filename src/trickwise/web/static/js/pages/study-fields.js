// The fields that several pages share.

import { count, optional, settingOf } from "../state/question.js";

/** @import {Field, Values} from "../types.js" */

/** @type {Field} */
export const VUL = {
  key: "vul",
  label: "Vulnerable",
  choices: { none: "Nobody", ns: "N–S", ew: "E–W", both: "Both" },
};
/** @type {Field} */
export const SIDE = { key: "side", label: "Scores for", choices: { ns: "N–S", ew: "E–W" } };
/** @type {Field} */
export const DEALS = { key: "deals", label: "Deals", kind: "number", hint: "500" };

/** @type {Field[]} */
export const WHY = [
  {
    key: "why",
    label: "Why: break the scores down by",
    size: "wide",
    choices: {
      "": "Nothing",
      north: "North's points",
      south: "South's points",
      east: "East's points",
      west: "West's points",
      "hcp(ns)": "North–South's points",
      "fit(ns)": "North–South's best fit",
      "spades(ns)": "North–South's spades",
      "hearts(ns)": "North–South's hearts",
      "losers(ns)": "North–South's losers",
      "controls(ns)": "North–South's controls",
      "pattern(north)": "North's pattern",
      "pattern(south)": "South's pattern",
      other: "Another quantity…",
    },
  },
  {
    key: "quantity",
    label: "Quantity",
    size: "wide",
    hint: "such as aces(ns)",
    aliases: ["why"],
    when: (question) => question.why === "other",
  },
];

/** The part of a query that decides the deals. @param {Values} question */
export function dealsOf(question) {
  return { ...settingOf(question), deals: count(question.deals) ?? Number(DEALS.hint) };
}

/** @param {Values} question */
export function vulOf(question) {
  return question.vul || "none";
}

/** How a comparison is scored and broken down. @param {Values} question */
export function scoringOf(question) {
  const why = optional(question.why === "other" ? question.quantity : question.why);
  return { vul: vulOf(question), side: question.side || "ns", why };
}
