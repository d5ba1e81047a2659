// The play of given boards: where tricks were lost, and what else could have been played.

import { optional } from "../../state/question.js";
import { h } from "../../view/dom.js";
import { card, small, suited } from "../../view/elements.js";
import { summary, table } from "../../view/report.js";
import { copyLinkButton, csvButton, withoutExtension } from "../../view/sharing.js";
import {
  blameDeals,
  fileControls,
  OVERRIDES,
  pasteField,
  replacesDeals,
  source,
} from "../deal-source.js";
import { costlyCards } from "./costly.js";
import { SEATS } from "./felt.js";
import { AT_THE_START, Replay } from "./replay.js";
import { replayCards } from "./stepping.js";

/** @import {Model} from "../../state/model.js" */
/** @import {Answer, Page, ReviewedBoard} from "../../types.js" */

const GAME = "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74";
const FROM_BBO =
  "https://www.bridgebase.com/tools/handviewer.html?lin=md|3SKT3HA83DA764CKQ2,S852H965DT93CAT74," +
  "SAQ964HK72DQ5CJ83,|sv|o|ah|Board 1|mb|1S|mb|p|mb|2D|mb|p|mb|2N|mb|p|mb|4S|mb|p|mb|p|mb|p|" +
  "pc|D2|pc|DA|pc|D3|pc|D5|pc|SK|pc|S2|pc|S4|pc|S7|pc|ST|pc|S5|pc|SA|pc|SJ|pc|SQ|pc|C5|pc|S3|" +
  "pc|S8|pc|C3|pc|C6|pc|CK|pc|CA|pc|H9|pc|HK|pc|H4|pc|H3|mc|10|";

/** @type {WeakMap<ReviewedBoard, Replay>} */
const replays = new WeakMap();

/** @param {Answer} answer @param {number} index @param {Model} model */
function boardPicker({ view: { captions = [] } }, index, model) {
  const oninput = (/** @type {Event} */ { target }) => {
    const board = String(Number(/** @type {HTMLSelectElement} */ (target).value) + 1);
    model.edit({ board, ...AT_THE_START });
  };
  const options = captions.map(([title], value) => h("option", { value }, title));
  if (captions.length === 1) return h("h2", { id: "board" }, captions[0][0]);
  return [
    h("select", { id: "board", "aria-label": "Board", value: String(index), oninput }, options),
    h("p", { class: "verdict" }, suited(captions[index][1])),
  ];
}

/** @param {ReviewedBoard} board */
function auctionTable({ auction, dealer }) {
  const symbols = (/** @type {string} */ call) =>
    call === "P" ? "Pass" : call.replace(/(?<=\d)[SHDC]/, (suit) => "♠♥♦♣"["SHDC".indexOf(suit)]);
  const cells = [...Array("WNES".indexOf(dealer)).fill(""), ...auction.map(symbols)];
  const rows = cells.flatMap((_, place) => (place % 4 ? [] : [cells.slice(place, place + 4)]));
  const columns = [..."WNES"].map((seat) => SEATS[seat]);
  return auction.length > 0 && table({ key: "auction", columns, rows, labels: 0 });
}

/** @param {Answer} answer @param {Model} model */
function draw(answer, model) {
  const { view } = answer;
  const file = model.answered?.question.file;
  const boards = /** @type {ReviewedBoard[]} */ (/** @type {unknown} */ (answer.boards));
  const chosen = Number(model.question.board) - 1;
  const index = chosen in boards ? chosen : 0;
  const replay = replays.get(boards[index]) ?? new Replay(boards[index], model);
  replays.set(replay.board, replay);
  const [first, ...others] = view.tables;
  const heading = [boardPicker(answer, index, model), auctionTable(replay.board)];
  return [
    summary({ ...view, context: file ? [`From ${file}`] : [] }, first, [
      copyLinkButton(model, Boolean(file) && "A link cannot hold a file. Send the file instead."),
      csvButton(model),
    ]),
    costlyCards(boards, model),
    replay.board.tricks.length ? replayCards(replay, heading) : card(heading, small("No play.")),
    others.map((one) => card(table(one))),
  ];
}

/** @type {Page} */
export const play = {
  id: "play",
  title: "Play of the hand",
  intro: "Where did the trick go? Step through a board, try other cards, and ask which was best.",
  examples: {
    "From BBO": { text: FROM_BBO },
    "Play it yourself": { text: GAME, contract: "4S-N" },
  },
  fields: [
    pasteField("Paste a BBO link, LIN, PBN or a deal"),
    ...OVERRIDES,
    { key: "contract", label: "Contract", size: "wide", hint: "as bid, or 4H-S" },
    { key: "played", label: "Cards played", size: "wide", hint: "as played, or SK S2 S3 S4" },
  ],
  controls: (model) => fileControls(model, "Open a file…", "LIN or PBN"),
  // A contract and its cards belong to the deal that they were given for.
  amend(changes, question) {
    if (replacesDeals(changes, question)) {
      return { contract: "", played: "", vul: "", dealer: "", board: "", ...AT_THE_START };
    }
    return "contract" in changes || "played" in changes ? AT_THE_START : undefined;
  },
  query: (question) => ({
    route: "play",
    body: {
      contract: optional(question.contract),
      played: optional(question.played),
      vul: question.vul,
      dealer: question.dealer,
    },
    upload: source(question),
  }),
  blame: (problem, question) =>
    blameDeals(problem, question, ["contract", "played", "vul", "dealer"]),
  toLink: ({ file, upload: _, ...typed }) => (file ? {} : typed),
  subject: ({ file }) => `${file ? withoutExtension(file) : "deal"} play`,
  draw,
};
