// The double-dummy results of given deals, pasted or from a file.

import { addressOf } from "../state/address.js";
import { modelOf } from "../state/tab.js";
import { boardFiles } from "../view/board-files.js";
import { h } from "../view/dom.js";
import { button, card } from "../view/elements.js";
import { diagram } from "../view/hands.js";
import { summary, table } from "../view/report.js";
import { copyLinkButton, csvButton, withoutExtension } from "../view/sharing.js";
import { say } from "../view/toast.js";
import {
  blameDeals,
  fileControls,
  OVERRIDES,
  pasteField,
  replacesDeals,
  source,
} from "./deal-source.js";
import { play } from "./play/page.js";

/** @import {Answered, Model} from "../state/model.js" */
/** @import {Answer, Board, Page, Values} from "../types.js" */

const STRAINS = { NT: "NT", S: "♠", H: "♥", D: "♦", C: "♣" };
const DECLARERS = { N: "North", S: "South", E: "East", W: "West" };
const AT_A_TIME = 40; // boards drawn before "Show more"

/** @param {Board} board */
function asPbn({ board, dealer, vul, deal }) {
  const vulnerable = { none: "None", ns: "NS", ew: "EW", both: "All" }[vul];
  const tags = { Board: board, Dealer: dealer, Vulnerable: vulnerable, Deal: deal };
  const lines = Object.entries(tags).map(([tag, value]) => `[${tag} ${JSON.stringify(value)}]`);
  return lines.join("\n");
}

/** @param {Board} board @param {string[]} caption */
function boardCard(board, [title, par]) {
  const { deal, tricks, par: best } = board;
  const rows = Object.entries(DECLARERS).map(([seat, name]) => [
    name,
    ...Object.keys(STRAINS).map((strain) => String(tricks[seat][strain])),
  ]);
  const columns = ["Tricks", ...Object.values(STRAINS)];
  const contract = /^.*?-./.exec(best?.contracts[0] ?? "")?.[0] ?? "1NT-S"; // a start, to be changed
  return card(
    h("h2", {}, title),
    h("div", { class: "board" }, diagram(deal), table({ columns, rows, labels: 1, note: par })),
    h("a", { href: addressOf(play.id, { text: asPbn(board), contract }) }, "Play this deal"),
  );
}

/** @param {Model} model */
function reviewButton({ answered }) {
  return button("Review the play", () => {
    modelOf(play).replace({ ...answered?.question });
    location.hash = `#/${play.id}`;
  });
}

/** @param {Answer} answer @param {Model} model */
function draw({ boards = [], view }, model) {
  const file = model.answered?.question.file;
  const shown = Number(model.shown.boards ?? AT_A_TIME);
  return [
    summary({ ...view, context: file ? [`From ${file}`] : [] }, undefined, [
      copyLinkButton(model, Boolean(file) && "A link cannot hold a file. Send the PBN instead."),
      csvButton(model),
      view.has_play && reviewButton(model),
    ]),
    boardFiles(
      model,
      (choice) => {
        const { query } = /** @type {Answered} */ (model.answered);
        return { ...query, route: "convert", body: { ...query.body, ...choice } };
      },
      file ? withoutExtension(file) : "deals",
    ),
    boards.slice(0, shown).map((board, index) => boardCard(board, view.captions?.[index] ?? [])),
    shown < boards.length &&
      button("Show more", () => model.show({ boards: String(shown + AT_A_TIME) })),
  ];
}

/** @type {Page} */
export const solve = {
  id: "solve",
  title: "Solve",
  intro: "The 20 double-dummy results and par, for a deal, an ending or a whole file.",
  action: "Solve",
  examples: {
    "A game": { text: "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74" },
    "A sacrifice": {
      text: "N:KQJT95.4.J873.62 A3.AKJ92.K5.Q943 8762.73.AQ92.J85 4.QT865.T64.AKT7",
      vul: "ew",
    },
    "An ending": { text: "N:AJ.K.. KQ.A.. 4.2..A ..654." },
    "With symbols": {
      text: "North ♠AK4 ♥KQ3 ♦AJ62 ♣K95\nEast ♠J97 ♥T852 ♦T4 ♣Q863\nSouth ♠Q632 ♥AJ4 ♦KQ3 ♣AJ2\nWest ♠T85 ♥976 ♦9875 ♣T74",
    },
  },
  fields: [pasteField("Paste deals, PBN, LIN or a handviewer link"), ...OVERRIDES],
  controls: (model) => fileControls(model, "Solve a file…", "PBN, LIN, CSV, BRI and more"),
  // An override belongs to the deals that it was set for.
  amend(changes, question) {
    if (!replacesDeals(changes, question) || !(question.vul || question.dealer)) return undefined;
    say("The deals have changed, so Vulnerable and Dealer are “As given” again.");
    return { vul: "", dealer: "" };
  },
  query: (question) => ({
    route: "solve",
    body: { vul: question.vul ?? "", dealer: question.dealer ?? "" },
    upload: source(question),
  }),
  blame: (problem, question) => blameDeals(problem, question, ["vul", "dealer"]),
  toLink: ({ text, file, vul, dealer }) =>
    file ? { text, vul: "", dealer: "" } : { text, vul, dealer },
  subject: ({ file }) => `${file ? withoutExtension(file) : "deals"} solved`,
  draw,
};
