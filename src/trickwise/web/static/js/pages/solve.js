// The double-dummy results of given deals, pasted or from a file.

import { Problem } from "../api.js";
import { worded } from "../state/faults.js";
import { SEAT_NAMES } from "../state/question.js";
import { h } from "../view/dom.js";
import { button, card, chip, row, small } from "../view/elements.js";
import { faultAt } from "../view/fields.js";
import { diagram } from "../view/hands.js";
import { summary, table } from "../view/report.js";
import { copyLinkButton, downloadButton, fileButton, withoutExtension } from "../view/sharing.js";
import { say } from "../view/toast.js";
import { VUL } from "./study-fields.js";

/** @import {Model} from "../state/model.js" */
/** @import {Answer, Board, Page, Values} from "../types.js" */

const STRAINS = { NT: "NT", S: "♠", H: "♥", D: "♦", C: "♣" };
const DECLARERS = { N: "North", S: "South", E: "East", W: "West" };
const AT_A_TIME = 40; // boards drawn before "Show more"
const AS_GIVEN = { "": "As given" };

/** A question has a file's name as `file`, and its key here as `upload`. @type {Map<string, Blob>} */
const uploads = new Map();

/** @param {Values} question */
function source({ text, file, upload: id }) {
  if (!file) return { content: text };
  const content = uploads.get(id);
  if (content) return { content, id };
  throw new Problem({
    error: "A file is not kept across a reload. Choose it again.",
    field: "file",
  });
}

/** @param {Model} model */
function fileControls(model) {
  const { file } = model.question;
  const take = async (/** @type {File} */ chosen) => {
    const upload = `${Date.now()} ${uploads.size}`;
    // A copy, since the browser refuses to send a file that has changed since it was chosen.
    uploads.set(upload, new Blob([await chosen.arrayBuffer()]));
    model.edit({ file: chosen.name, upload });
    model.ask();
  };
  return h(
    "div",
    { class: "file stack" },
    file &&
      row(
        h("strong", { class: "file-name" }, file),
        chip("Paste deals instead", () => model.edit({ file: "", upload: "" })),
      ),
    faultAt(model, "file"),
    row(fileButton("Solve a file…", take), small("PBN, LIN or CSV")),
  );
}

/** @param {Board} board @param {string[]} caption */
function boardCard({ deal, tricks }, [title, par]) {
  const rows = Object.entries(DECLARERS).map(([seat, name]) => [
    name,
    ...Object.keys(STRAINS).map((strain) => String(tricks[seat][strain])),
  ]);
  const columns = ["Tricks", ...Object.values(STRAINS)];
  return card(
    h("h2", {}, title),
    h("div", { class: "board" }, diagram(deal), table({ columns, rows, labels: 1, note: par })),
  );
}

/** @param {Answer} answer @param {Model} model */
function draw({ boards = [], view }, model) {
  const file = model.answered?.question.file;
  const shown = Number(model.shown.boards ?? AT_A_TIME);
  return [
    summary({ ...view, context: file ? [`From ${file}`] : [] }, undefined, [
      copyLinkButton(model, Boolean(file) && "A link cannot hold a file. Send the PBN instead."),
      downloadButton(model, "pbn"),
      downloadButton(model, "csv"),
    ]),
    boards.slice(0, shown).map((board, index) => boardCard(board, view.captions?.[index] ?? [])),
    shown < boards.length &&
      button("Show more", () => model.show({ boards: String(shown + AT_A_TIME) })),
  ];
}

/** @type {Page} */
export const solve = {
  id: "solve",
  title: "Solve",
  intro: "The 20 double-dummy results and par, for one deal or a whole file.",
  action: "Solve",
  examples: {
    "A game": { text: "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74" },
    "A sacrifice": {
      text: "N:KQJT95.4.J873.62 A3.AKJ92.K5.Q943 8762.73.AQ92.J85 4.QT865.T64.AKT7",
      vul: "ew",
    },
    "With symbols": {
      text: "North ♠AK4 ♥KQ3 ♦AJ62 ♣K95\nEast ♠J97 ♥T852 ♦T4 ♣Q863\nSouth ♠Q632 ♥AJ4 ♦KQ3 ♣AJ2\nWest ♠T85 ♥976 ♦9875 ♣T74",
    },
  },
  fields: [
    {
      key: "text",
      label: "Paste deals, PBN, LIN or a handviewer link",
      size: "wide",
      kind: "lines",
      needed: true,
      when: ({ file }) => !file,
    },
    { ...VUL, size: "half", choices: { ...AS_GIVEN, ...VUL.choices } },
    { key: "dealer", label: "Dealer", size: "half", choices: { ...AS_GIVEN, ...SEAT_NAMES } },
  ],
  controls: fileControls,
  // An override belongs to the deals that it was set for.
  amend(changes, { text, file, vul, dealer }) {
    const replacesDeals = ("upload" in changes || "text" in changes) && (text || file);
    if (!replacesDeals || !(vul || dealer)) return undefined;
    say("The deals have changed, so Vulnerable and Dealer are “As given” again.");
    return { vul: "", dealer: "" };
  },
  query: (question) => ({
    route: "solve",
    body: { vul: question.vul ?? "", dealer: question.dealer ?? "" },
    upload: source(question),
  }),
  blame(problem, { file }) {
    const { field } = problem.body;
    if (problem.mayPass || field === "vul" || field === "dealer") return undefined;
    const { message, quote } = worded(problem);
    if (!file) return { place: "text", label: "The deals", message, quote };
    return { place: "file", label: file, message: message.replace("the text", "the file"), quote };
  },
  toLink: ({ text, file, vul, dealer }) =>
    file ? { text, vul: "", dealer: "" } : { text, vul, dealer },
  subject: ({ file }) => `${file ? withoutExtension(file) : "deals"} solved`,
  draw,
};
