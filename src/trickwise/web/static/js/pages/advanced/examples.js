/** @import {Study} from "../../types.js" */

/** @type {Record<string, Study>} */
export const EXAMPLES = {
  "Stayman or pass?": {
    auction: "1NT P",
    seats: { south: "J763 J874 74 AQ5", west: "quiet" },
    deals: 300,
    options: [
      { name: "Pass", contract: "1NT-N" },
      {
        name: "Stayman",
        branches: [
          {
            seat: "north",
            when: "4+ hearts",
            branches: [{ seat: "north", when: "17+", contract: "4H-N" }, { contract: "3H-N" }],
          },
          {
            seat: "north",
            when: "4+ spades",
            branches: [{ seat: "north", when: "17+", contract: "4S-N" }, { contract: "3S-N" }],
          },
          { seat: "north", when: "17+", contract: "3NT-N" },
          { contract: "2NT-N" },
        ],
      },
    ],
  },
  "Invite or blast?": {
    seats: { north: "6-9, 3 hearts", south: "17 balanced, 5 hearts" },
    deals: 500,
    options: [
      { name: "Pass", contract: "2H" },
      {
        name: "Invite",
        branches: [{ seat: "north", when: "8+", contract: "4H" }, { contract: "3H" }],
      },
      { name: "Blast", contract: "4H" },
    ],
  },
  "Double their 3♠?": {
    auction: "(3S)",
    dealer: "east",
    seats: { south: "KQ AJT9 AJ962 AK" },
    deals: 300,
    options: [
      { name: "3NT", contract: "3NT" },
      {
        name: "Double",
        branches: [{ seat: "north", when: "4+ hearts", contract: "4H-N" }, { contract: "3SX-E" }],
      },
    ],
  },
};
