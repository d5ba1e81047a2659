// Every page, grouped by what the player wants to do. The navigation and the first page are made
// from this list, so a new page needs only its own file and its place here.

import { advanced } from "./advanced/page.js";
import { contracts } from "./contracts.js";
import { deal } from "./deal.js";
import { decide } from "./decide.js";
import { helpPage } from "./help.js";
import { leads } from "./leads.js";
import { lessonsPage } from "./lessons.js";
import { oddsPage } from "./odds.js";
import { play } from "./play/page.js";
import { poker } from "./poker.js";
import { solve } from "./solve.js";
import { suit } from "./suit.js";

/** @import {Catalogue, Page, TextPage} from "../types.js" */
/** @typedef {{name: string, purpose: string, pages: (Page | TextPage)[]}} Group */

/** @param {Catalogue} catalogue @returns {Group[]} */
export function pageGroups(catalogue) {
  return [
    { name: "Bid", purpose: "Settle a bidding question", pages: [contracts, decide, advanced] },
    { name: "Play", purpose: "Look at the play", pages: [leads, play, suit, solve] },
    { name: "Count", purpose: "Count the odds", pages: [oddsPage(catalogue), poker] },
    {
      name: "Learn",
      purpose: "Learn and teach",
      pages: [deal, lessonsPage(catalogue), helpPage(catalogue)],
    },
  ];
}
