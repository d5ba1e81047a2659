// Which of my hands should bid on.

import { count, handsOf, optional, SEAT_NAMES } from "../state/question.js";
import { studyReport } from "../view/report.js";
import {
  dealerOf,
  handOf,
  PAR_DEALER,
  playOf,
  VUL,
  vulOf,
  withAuctionsChoice,
} from "./study-fields.js";

/** @import {Page} from "../types.js" */

const SIZE = { hands: "20", deals: "50" };
const { south, ...otherSeats } = SEAT_NAMES;

/** @type {Page} */
export const decide = {
  id: "decide",
  title: "Bid or pass",
  intro: "Is the higher call better over your whole range, and which of your hands should make it?",
  seats: { takes: true, gives: true, mine: "next", isScored: true },
  essential: ["low", "high", "vul"],
  action: "Deal and solve",
  examples: {
    "1♥–2♥: game?": {
      auction: "1H-2H",
      dealer: "south",
      hand: "15-18 balanced, 5 hearts",
      low: "2H",
      high: "4H",
      ...SIZE,
    },
    "1NT: raise?": {
      auction: "1NT",
      hand: "8-10 balanced, no 4M",
      low: "1NT",
      high: "3NT",
      ...SIZE,
    },
    "2NT: slam?": { auction: "2NT", hand: "11-13 balanced", low: "3NT", high: "6NT", ...SIZE },
  },
  fields: [
    { key: "low", label: "Lower call", needed: true, aliases: ["contracts.0"] },
    { key: "high", label: "Higher call", needed: true, aliases: ["contracts.1", "calls"] },
    VUL,
    PAR_DEALER,
    ...withAuctionsChoice(
      { key: "me", label: "I am", size: "half", choices: { south, ...otherSeats } },
      "Our next to call",
    ),
    { key: "hands", label: "Hands of mine", size: "half", kind: "number", hint: "30" },
    { key: "deals", label: "Deals for each", size: "half", kind: "number", hint: "60" },
    {
      key: "extra",
      label: "More if it is close",
      size: "half",
      kind: "number",
      hint: "0",
      least: 0,
    },
  ],
  query: (question) => ({
    route: "decide",
    deals: {
      ...handsOf(question),
      ...handOf(question),
      me: optional(question.me),
      hands: count(question.hands),
      deals: count(question.deals),
    },
    body: {
      low: question.low,
      high: question.high,
      vul: vulOf(question),
      ...dealerOf(question),
      ...playOf(question),
      extra: count(question.extra),
    },
  }),
  blame({ message, body }) {
    if (body.field !== "deals" || !message.endsWith(" for 'deals'.")) return undefined;
    // The limit is on the hands times the deals for each.
    const inAll = message.replace(" for 'deals'.", " deals in all.");
    return { place: "deals", label: "Deals for each", message: inAll };
  },
  subject: ({ low, high }) => `bid or pass ${low} ${high}`,
  draw: studyReport,
};
