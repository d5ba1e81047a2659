/** @import {Study} from "../../types.js" */

/** @type {Record<string, Study>} */
export const EXAMPLES = {
  "Stayman or pass?": {
    seats: { north: "@1nt", south: "J763.J874.74.AQ5", east: "@quiet", west: "@quiet" },
    deals: 300,
    options: [
      { name: "Pass", contract: "1NT-N" },
      {
        name: "Stayman",
        branches: [
          {
            seat: "north",
            when: "h4",
            branches: [{ seat: "north", when: "m17", contract: "4H-N" }, { contract: "3H-N" }],
          },
          {
            seat: "north",
            when: "s4",
            branches: [{ seat: "north", when: "m17", contract: "4S-N" }, { contract: "3S-N" }],
          },
          { seat: "north", when: "m17", contract: "3NT-N" },
          { contract: "2NT-N" },
        ],
      },
    ],
  },
  "Invite or blast?": {
    seats: { north: "h3H3m6M9", south: "bh5m17M17" },
    deals: 500,
    options: [
      { name: "Pass", contract: "2H" },
      {
        name: "Invite",
        branches: [{ seat: "north", when: "m8", contract: "4H" }, { contract: "3H" }],
      },
      { name: "Blast", contract: "4H" },
    ],
  },
  "Double their 3♠?": {
    seats: { east: "s7S7m5M10", south: "KQ.AJT9.AJ962.AK" },
    deals: 300,
    options: [
      { name: "3NT", contract: "3NT" },
      {
        name: "Double",
        branches: [{ seat: "north", when: "h4", contract: "4H-N" }, { contract: "3SX-E" }],
      },
    ],
  },
};
