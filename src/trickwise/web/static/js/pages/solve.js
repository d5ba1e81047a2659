import { button, card, fill, h, small } from "../dom.js";
import { SEAT_NAMES, VUL } from "../fields.js";
import { diagram } from "../hands.js";
import { QuestionPage } from "../page.js";
import { summary, table } from "../report.js";

const STRAINS = { NT: "NT", S: "♠", H: "♥", D: "♦", C: "♣" };
const DECLARERS = { N: "North", S: "South", E: "East", W: "West" };
const AT_A_TIME = 40; // boards drawn before "Show more"
const AS_GIVEN = { "": "As given" };

/** @param {Record<string, string>} values */
function path({ vul, dealer }) {
  return `solve?${new URLSearchParams(Object.entries({ vul, dealer }).filter(([, value]) => value))}`;
}

/** @param {any} board @param {string[]} caption */
function boardCard({ deal, tricks }, [title, par]) {
  const rows = Object.entries(DECLARERS).map(([seat, name]) => [
    name,
    ...Object.keys(STRAINS).map((strain) => String(tricks[seat][strain])),
  ]);
  const results = table({
    columns: ["Tricks", ...Object.values(STRAINS)],
    rows,
    labels: 1,
    note: par,
  });
  return card(
    h("h2", {}, title),
    h("div", { class: "board" }, diagram(deal), h("div", {}, results)),
  );
}

/** @param {any} answer */
function boardList({ boards, view }) {
  const element = h("div", { class: "stack" });
  /** @param {number} shown */
  function render(shown) {
    fill(
      element,
      boards
        .slice(0, shown)
        .map((/** @type {any} */ board, /** @type {number} */ index) =>
          boardCard(board, view.captions[index]),
        ),
      shown < boards.length && button("Show more", () => render(shown + AT_A_TIME)),
    );
  }
  render(AT_A_TIME);
  return element;
}

/** @param {QuestionPage} page */
function upload(page) {
  const change = () => {
    const [file] = chooser.files ?? [];
    if (file) page.ask(path(page.values), file);
    chooser.value = "";
  };
  const chooser = h("input", { type: "file", hidden: true, change });
  return h(
    "div",
    { class: "row" },
    chooser,
    button("Solve a file…", () => chooser.click()),
    small("PBN, LIN or CSV"),
  );
}

export const solve = new QuestionPage({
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
    },
    { ...VUL, size: "half", choices: { ...AS_GIVEN, ...VUL.choices } },
    { key: "dealer", label: "Dealer", size: "half", choices: { ...AS_GIVEN, ...SEAT_NAMES } },
  ],
  controls: (page) => [upload(page)],
  request: (values) => [path(values), new Blob([values.text ?? ""])],
  draw: (answer, { results }) => [
    summary(answer.view, [results.downloadButton("pbn"), results.downloadButton("csv")]),
    boardList(answer),
  ],
});
