// Which opening lead does best.

import { report } from "../view/report.js";
import { DEALS, dealsOf, VUL, vulOf } from "./study-fields.js";

/** @import {Page} from "../types.js" */

const RAISE = "bm10M14S3H3";

/** @type {Page} */
export const leads = {
  id: "leads",
  title: "Opening leads",
  intro: "Give the leader's 13 cards to rank each card, or a description to rank kinds of lead.",
  // The leader's 13 cards are seldom wanted in the next question.
  seats: { takes: true, gives: false },
  action: "Deal and solve",
  examples: {
    "After 1NT–3NT": {
      west: "AQJ8.96.J9764.A2",
      north: RAISE,
      south: "@1nt",
      contract: "3NT",
      deals: "300",
    },
    "Against 4♥": {
      west: "K73.85.QJT4.J962",
      north: "h3H4m6M9",
      south: "@1h m18",
      contract: "4H",
      deals: "300",
    },
    "Any weak hand": { west: "M6", north: RAISE, south: "@1nt", contract: "3NT", deals: "300" },
  },
  fields: [{ key: "contract", label: "Contract", hint: "3NT or 4S-N", needed: true }, VUL, DEALS],
  query: (question) => ({
    route: "leads",
    deals: dealsOf(question),
    body: { contract: question.contract, vul: vulOf(question) },
  }),
  subject: ({ contract }) => `leads against ${contract}`,
  draw: report,
};
