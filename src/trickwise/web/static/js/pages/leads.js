// Which opening lead does best.

import { hasAuction, optional } from "../state/question.js";
import { studyReport } from "../view/report.js";
import {
  DEALS,
  dealerOf,
  dealsOf,
  PAR_DEALER,
  playOf,
  VUL,
  vulOf,
  WHY,
  whyOf,
} from "./study-fields.js";

/** @import {Page} from "../types.js" */

/** @type {Page} */
export const leads = {
  id: "leads",
  title: "Opening leads",
  intro:
    "Give the auction and your 13 cards to rank each card (small ones may be x), or a description to rank kinds of lead.",
  // The leader's 13 cards are seldom wanted in the next question.
  seats: { takes: true, gives: false, mine: "leader", isScored: true },
  essential: ["contract", "vul"],
  action: "Deal and solve",
  examples: {
    "After 1NT–3NT": { auction: "1NT-3NT", hand: "AQJ8 96 J9764 A2", deals: "300" },
    "Against 4♥": { auction: "1H-2H-4H", hand: "K73 85 QJT4 J962", deals: "300" },
    "Any weak hand": { auction: "1NT-3NT", hand: "0-6", deals: "300" },
  },
  fields: [
    {
      key: "contract",
      label: "Contract",
      hint: "3NT or 4S-N",
      needed: true,
      when: (question) => !hasAuction(question),
    },
    VUL,
    PAR_DEALER,
    DEALS,
    ...WHY,
  ],
  query(question) {
    const contract = hasAuction(question) ? undefined : question.contract;
    const hand = optional(question.hand);
    // Whose hand it is depends on the contract.
    const held = hand && { hand, contract };
    return {
      route: "leads",
      deals: { ...dealsOf(question), ...held },
      body: {
        contract,
        vul: vulOf(question),
        why: whyOf(question),
        ...dealerOf(question),
        ...playOf(question),
      },
    };
  },
  subject: (question) =>
    hasAuction(question) ? `leads after ${question.auction}` : `leads against ${question.contract}`,
  draw: studyReport,
};
