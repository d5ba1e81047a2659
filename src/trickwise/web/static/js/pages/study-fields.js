// The fields that several pages share.

import {
  count,
  handsOf,
  hasAuction,
  optional,
  SEAT_NAMES,
  speaksOfPar,
} from "../state/question.js";

/** @import {Field, Values} from "../types.js" */

/** @type {Field} */
export const VUL = {
  key: "vul",
  label: "Vulnerable",
  choices: { none: "Nobody", ns: "N–S", ew: "E–W", both: "Both" },
};
export const SIDE = withAuctionsChoice(
  { key: "side", label: "Scores for", choices: { ns: "N–S", ew: "E–W" } },
  "Our side",
);
/** @type {Field} */
export const DEALS = { key: "deals", label: "Deals", kind: "number", hint: "500" };

const ASKED = ["contracts", "options", "low", "high", "event", "rows", "cols", "why", "quantity"];

/** Whether par is used, in the hands or in what is asked of them. @param {Values} question */
export function usesPar(question) {
  const asked = Object.fromEntries(ASKED.map((key) => [key, question[key]]));
  return speaksOfPar({ ...asked, ...handsOf(question) });
}

/** An auction has its own box for this. @type {Field} */
export const PAR_DEALER = {
  key: "dealer",
  label: "Dealer, for par",
  choices: SEAT_NAMES,
  when: (question) => !hasAuction(question) && usesPar(question),
};

/** @param {Values} question */
export function dealerOf(question) {
  return PAR_DEALER.when?.(question) ? { dealer: question.dealer || "north" } : {};
}

/** @type {Field[]} */
export const WHY = [
  {
    key: "why",
    label: "Why: break the result down by",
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
      "quicktricks(ns)": "North–South's quick tricks",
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

/** A list in two forms. After an auction, it starts with the auction's own choice. @param {Field} field @param {string} label @returns {Field[]} */
export function withAuctionsChoice(field, label) {
  return [
    { ...field, when: (question) => !hasAuction(question) },
    { ...field, choices: { "": label, ...field.choices }, when: hasAuction },
  ];
}

/** The part of a query that decides the deals. @param {Values} question */
export function dealsOf(question) {
  return { ...handsOf(question), deals: count(question.deals) ?? Number(DEALS.hint) };
}

/** @param {Values} question */
export function handOf(question) {
  return { hand: optional(question.hand) };
}

/** @param {Values} question */
export function vulOf(question) {
  return question.vul || "none";
}

/** @param {Values} question */
export function whyOf(question) {
  return optional(question.why === "other" ? question.quantity : question.why);
}

/** The reverse of `whyOf`. @param {string} why @returns {Values} */
export function whyBoxes(why) {
  return why in (WHY[0].choices ?? {}) ? { why } : { why: "other", quantity: why };
}

/** @param {Values} question */
export function playOf(question) {
  return question.double_dummy ? { double_dummy: true } : {};
}

/** How a comparison is scored and broken down. @param {Values} question */
export function scoringOf(question) {
  return {
    vul: vulOf(question),
    side: optional(question.side),
    why: whyOf(question),
    ...dealerOf(question),
    ...playOf(question),
  };
}
