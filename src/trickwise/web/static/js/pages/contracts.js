// Which contract does best.

import { linkTo } from "../state/address.js";
import { seatedHand } from "../state/bidding.js";
import { comparison } from "../view/comparison.js";
import { button } from "../view/elements.js";
import { advanced } from "./advanced/page.js";
import { DEALS, dealsOf, handOf, PAR_DEALER, SIDE, scoringOf, VUL, WHY } from "./study-fields.js";

/** @import {Model} from "../state/model.js" */
/** @import {Page, Values} from "../types.js" */

/** A word that starts with a letter belongs to the contract before it, as in "5cx by west", and so does all in brackets. @param {Values} question */
function contractsOf({ contracts = "" }) {
  return contracts
    .split(/(?:\s*(?:[,;]|\b(?:or|vs|versus)\b\.?)\s*|\s+(?=\d|pass|par\b|best\b))(?![^()]*\))/i)
    .map((text) => text.trim())
    .filter(Boolean);
}

/** The hand-over is a link, so it needs no storage and overwrites nothing. @param {Model} model */
function openInAdvanced(model) {
  const { question, deals } = model;
  const names = contractsOf(question);
  const options = JSON.stringify(names.map((contract) => ({ name: contract, contract })));
  location.hash = linkTo(
    advanced,
    { ...question, ...seatedHand(model), options, title: names.join(" or ") },
    deals?.seed,
  );
}

/** @type {Page} */
export const contracts = {
  id: "contracts",
  title: "Contracts",
  intro: "Give the auction and your hand, and see which contract does best.",
  seats: { takes: true, gives: true, mine: "next", isScored: true },
  essential: ["contracts", "vul"],
  action: "Deal and solve",
  examples: {
    "3NT or 4♠?": {
      auction: "1S",
      hand: "13-15, 4333, 3 spades",
      contracts: "3NT 4S",
      deals: "500",
      why: "north",
    },
    "1♥–2♥": {
      north: "6-9, 3 hearts",
      hand: "15-18 balanced, 5 hearts",
      contracts: "2H 3H 4H",
      deals: "500",
      why: "south",
    },
    "Slam?": {
      auction: "2NT",
      hand: "10-14 balanced",
      contracts: "3NT 6NT",
      deals: "500",
      why: "hcp(ns)",
    },
    "Save over 4♥?": {
      auction: "(1H) 1S (4H)",
      dealer: "west",
      vul: "ew",
      hand: "K742 6 J8653 T92",
      contracts: "4H 4SX par(4S)",
      deals: "200",
    },
    "Double 3♠?": {
      auction: "(3S)",
      dealer: "east",
      hand: "KQ AJT9 AJ962 AK",
      contracts: "3NT 3SX",
      deals: "500",
      why: "north",
    },
  },
  fields: [
    {
      key: "contracts",
      label: "Contracts",
      size: "wide",
      hint: "such as 3NT or 4S or pass",
      note: "The auction says who declares, or else South does. To choose, write 4S-N. With hindsight: best(3NT,4S), par or par(4S).",
      needed: true,
      aliases: ["options"],
    },
    VUL,
    PAR_DEALER,
    ...SIDE,
    DEALS,
    ...WHY,
  ],
  query: (question) => ({
    route: "contracts",
    deals: { ...dealsOf(question), ...handOf(question) },
    body: { contracts: contractsOf(question), ...scoringOf(question) },
  }),
  subject: (question) => `contracts ${question.contracts}`,
  draw: (answer, model) =>
    comparison(answer, model, { action: button("Open in Advanced", () => openInAdvanced(model)) }),
};
