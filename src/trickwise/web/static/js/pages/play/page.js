// The play of given boards: where tricks were lost, and what else could have been played.

import { optional } from "../../state/question.js";
import { h } from "../../view/dom.js";
import { card, small, suited } from "../../view/elements.js";
import { summary, table } from "../../view/report.js";
import { copyLinkButton, downloadButton, withoutExtension } from "../../view/sharing.js";
import { blameDeals, fileControls, pasteField, source } from "../deal-source.js";
import { VUL } from "../study-fields.js";
import { Replay } from "./replay.js";
import { replayCards } from "./stepping.js";

/** @import {Model} from "../../state/model.js" */
/** @import {Answer, Page, ReviewedBoard} from "../../types.js" */

const GAME = "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74";
const FROM_BBO =
  "https://www.bridgebase.com/tools/handviewer.html?lin=md|3SKT3HA83DA764CKQ2,S852H965DT93CAT74," +
  "SAQ964HK72DQ5CJ83,|sv|o|ah|Board 1|mb|1S|mb|p|mb|2D|mb|p|mb|2N|mb|p|mb|4S|mb|p|mb|p|mb|p|" +
  "pc|D2|pc|DA|pc|D3|pc|D5|pc|SK|pc|S2|pc|S4|pc|S7|pc|ST|pc|S5|pc|SA|pc|SJ|pc|SQ|pc|C5|pc|S3|" +
  "pc|S8|pc|C3|pc|C6|pc|CK|pc|CA|pc|H9|pc|HK|pc|H4|pc|H3|mc|10|";

/** The place that the player has come to in each answer. @type {WeakMap<Answer, Replay>} */
const replays = new WeakMap();

/** @param {Answer} answer @param {number} index */
function open(answer, index) {
  const boards = /** @type {ReviewedBoard[]} */ (/** @type {unknown} */ (answer.boards));
  const replay = new Replay(boards[index], index);
  replays.set(answer, replay);
  return replay;
}

/** @param {Answer} answer @param {Replay} replay @param {Model} model */
function boardPicker(answer, replay, model) {
  const captions = answer.view.captions ?? [];
  const oninput = (/** @type {Event} */ { target }) => {
    open(answer, Number(/** @type {HTMLSelectElement} */ (target).value));
    model.show({});
  };
  const options = captions.map(([title], index) => h("option", { value: index }, title));
  const list = { "aria-label": "Board", value: String(replay.index), oninput };
  if (captions.length === 1) return h("h2", {}, captions[0][0]);
  return [
    h("select", list, options),
    h("p", { class: "verdict" }, suited(captions[replay.index][1])),
  ];
}

/** @param {Answer} answer @param {Model} model */
function draw(answer, model) {
  const { view } = answer;
  const file = model.answered?.question.file;
  const replay = replays.get(answer) ?? open(answer, 0);
  const [boards, ...others] = view.tables;
  const picker = boardPicker(answer, replay, model);
  return [
    summary({ ...view, context: file ? [`From ${file}`] : [] }, boards, [
      copyLinkButton(model, Boolean(file) && "A link cannot hold a file. Send the file instead."),
      downloadButton(model, "csv"),
    ]),
    replay.board.tricks.length ? replayCards(replay, picker) : card(picker, small("No play.")),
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
    { key: "contract", label: "Contract", size: "half", hint: "as bid, or 4H-S" },
    { ...VUL, size: "half", choices: { "": "As given", ...VUL.choices } },
    { key: "played", label: "Cards played", size: "wide", hint: "as played, or SK S2 S3 S4" },
  ],
  controls: (model) => fileControls(model, "Open a file…", "LIN or PBN"),
  // A contract and its cards belong to the deal that they were given for.
  amend: (changes, { text, file }) =>
    ("upload" in changes || "text" in changes) && (text || file)
      ? { contract: "", played: "", vul: "" }
      : undefined,
  query: (question) => ({
    route: "play",
    body: {
      contract: optional(question.contract),
      played: optional(question.played),
      vul: question.vul,
    },
    upload: source(question),
  }),
  blame: (problem, question) => blameDeals(problem, question, ["contract", "played", "vul"]),
  toLink: ({ file, upload: _, ...typed }) => (file ? {} : typed),
  subject: ({ file }) => `${file ? withoutExtension(file) : "deal"} play`,
  draw,
};
