// Boards for a class or a club: dealt to fit a theme, to look through, download or print.

import { count, handsOf, hasAuction, optional, SEAT_NAMES } from "../state/question.js";
import { boardFiles } from "../view/board-files.js";
import { h } from "../view/dom.js";
import { button, card, switcher } from "../view/elements.js";
import { fieldGrid } from "../view/fields.js";
import { diagram } from "../view/hands.js";
import { summary } from "../view/report.js";
import { seatsPanel } from "../view/seats.js";
import { copyLinkButton } from "../view/sharing.js";
import { VUL } from "./study-fields.js";

/** @import {Answered, Model} from "../state/model.js" */
/** @import {Answer, Page, Values} from "../types.js" */

const AT_A_TIME = 36; // boards drawn before "Show more"
const BY_NUMBER = { "": "By board" };
const WAYS = { seats: "Seats or auction", script: "Dealer script" };

const hasScript = (/** @type {Values} */ { by }) => by === "script";
const isBid = (/** @type {Values} */ question) => !hasScript(question) && hasAuction(question);
const goesByNumber = (/** @type {Values} */ question) => !isBid(question) || !!question.rotate;

/** @param {Model} model */
function form(model) {
  const way = hasScript(model.question) ? "script" : "seats";
  return [
    switcher("Describe the hands by", WAYS, way, (by) => model.edit({ by })),
    way === "seats" && seatsPanel(model),
    fieldGrid(model, deal.fields),
  ];
}

/** @param {Answer} answer @param {Model} model */
function draw({ dealt = [], view }, model) {
  const shown = Number(model.shown.boards ?? AT_A_TIME);
  const { query, deals } = /** @type {Answered} */ (model.answered);
  const boards = dealt
    .slice(0, shown)
    .map(({ title, deal: line, hcp }) => card(h("h2", {}, title), diagram(line, hcp)));
  return [
    summary(view, undefined, copyLinkButton(model)),
    boardFiles(model, (choice) => ({
      route: "boards/file",
      body: { ...query.body, ...query.deals, seed: deals?.seed, ...choice },
    })),
    h("div", { class: "dealt" }, boards),
    shown < dealt.length &&
      button("Show more", () => model.show({ boards: String(shown + AT_A_TIME) })),
  ];
}

/** @type {Page} */
export const deal = {
  id: "deal",
  title: "Deal",
  intro: "Boards on a theme, for a class or a club. Download them, or print a hand record.",
  seats: { takes: true, gives: true, when: (question) => !hasScript(question) },
  action: "Deal",
  examples: {
    Stayman: { auction: "1NT-2C", deals: "18", rotate: "yes" },
    "Weak twos": { north: "5-10, 6 spades", south: "14+", deals: "12", rotate: "yes" },
    "Any deals": { deals: "24" },
    "A script": {
      by: "script",
      script: "condition hcp(north) >= 22 and hcp(south) >= 8",
      deals: "12",
      rotate: "yes",
    },
  },
  fields: [
    {
      key: "script",
      label: "Paste a dealer script",
      size: "wide",
      kind: "lines",
      note: "Its condition and predealt cards are used, but not its actions or its “produce”.",
      needed: true,
      when: hasScript,
    },
    { key: "deals", label: "Boards", size: "half", kind: "number", hint: "18" },
    { key: "first_board", label: "First board", size: "half", kind: "number", hint: "1" },
    {
      key: "board_dealer",
      label: "Dealer",
      size: "half",
      choices: { ...BY_NUMBER, ...SEAT_NAMES },
      when: (question) => !isBid(question),
    },
    { ...VUL, size: "half", when: (question) => !goesByNumber(question) },
    {
      ...VUL,
      size: "half",
      choices: { ...BY_NUMBER, ...VUL.choices },
      when: goesByNumber,
    },
    {
      key: "rotate",
      label: "Turn the deals",
      size: "wide",
      choices: { "": "No: each hand stays in its seat", yes: "Yes: the theme follows the dealer" },
      note: "The dealer gets North's hand, or that of the auction's or the script's dealer.",
    },
  ],
  form,
  query: (question) => ({
    route: "boards",
    deals: {
      ...(hasScript(question) ? { script: question.script } : handsOf(question)),
      deals: count(question.deals),
    },
    body: {
      first_board: count(question.first_board),
      rotate: Boolean(question.rotate),
      vul: optional(question.vul),
      ...(!isBid(question) && { dealer: optional(question.board_dealer) }),
    },
  }),
  subject: () => "boards",
  draw,
};
