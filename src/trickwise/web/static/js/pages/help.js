// The language of hands, with an example of everything, and how to read the results.

import { addressOf } from "../state/address.js";
import { h } from "../view/dom.js";
import { chip, row, small, suited } from "../view/elements.js";
import { poker } from "./poker.js";

/** @import {Catalogue, Child, HelpEntry, TextPage} from "../types.js" */

const READING = [
  "A figure such as +0.8 ± 0.1 is an average over the deals, with its standard error. The truth is within two such errors 19 times in 20. Four times the deals halve the error.",
  "Every option meets the same deals, and IMPs and matchpoints are worked out deal by deal.",
  "Now and then each option is beaten by another. The best mix is then the blend that none beats, and each figure against it says what you lose by doing something else.",
  "best(3NT,4S) is whichever scores most on each deal, par is perfect bidding by both sides, and par(4S) is the same once 4♠ has been bid. They know the cards, so they are upper bounds on judgement.",
  "A probability is exact unless it is labelled as an estimate.",
];
const AT_THE_TABLE = [
  "Each deal is solved double dummy, with all four players seeing every card. Real players do not: they lead blind, misguess queens and miss switches.",
  "So a study gives each deal the chances that championship players had on deals like it. That is “at the table”: experts on both sides, at IMPs, and not your own opponents.",
  "The switch above an answer shows the same deals double dummy. Best, par and the review of a play are always double dummy.",
  "A margin inside the model's own error is too close to call, however many deals you run.",
  "The other hands say only what you describe. If the opponents passed, give the auction, or write “quiet” or “passed” in their seats.",
];
const AUCTIONS = [
  "Type the calls, or tap them on the bidding box. 1S P 2C P gives all four players in turn. 1S-2C-2H is one side's calls, and in 1S-(2H)-X the opponents' are in brackets.",
  "Hands are dealt in proportion to how likely experts are to make those calls with them, passes too. That was learnt from championship tables at IMPs, gathered by Richard van Haastrecht and kept by Guus Schreiber.",
  "Tap a seat's line to open it. Its box has the limits that your system sets, and under it is what that seat usually holds. Write your own description or 13 cards in a box, and that is used instead. Start with “also” to add to the calls.",
];
const KEEPING = [
  "“Copy link” gives an address that holds the question and the seed of its deals. Whoever opens it gets the same figures.",
  "Each page keeps its own question while the tab is open, and Undo takes back any change, even an example.",
  "Advanced saves every study that you change, by name, in this browser. Export one to keep it as a file.",
];
const POKER = [
  "Write a card as its rank and suit: Ah, Td, 10♦. Or tap it on the Poker page.",
  "“Equity” gives each hand's share of the pot. Except in Omaha, a hand may be a range: AKs, QQ+, A2s-A5s, random, or a list of these.",
  "“Hands and outs” counts every way that the cards can come, by the best five. With no cards given, that is the table of all five-, six- or seven-card hands. An out is a next card that raises your category. Those that only pair the board are listed apart.",
  "“Straights” and “Flushes” count the hands that hold one, or that are a few cards short of one.",
  "“Pairs and patterns” counts hands by how their ranks or suits repeat: 3-2 is a full house.",
  "“Gin rummy” counts the hands that are dealt a run or a set.",
];

/** @param {HelpEntry} entry */
function entryRow({ form, meaning, example, use, reading }) {
  const address = addressOf("odds", { [use]: example, ask: use === "rows" ? "table" : "chance" });
  return h(
    "div",
    { class: "entry" },
    h("code", {}, form),
    h(
      "div",
      {},
      suited(meaning),
      reading && reading !== example && small(`${example}: ${reading}`),
    ),
    chip(example, () => location.assign(address), { "data-key": `${form} ${example}` }),
  );
}

/** @param {string[]} points */
function list(points) {
  return h(
    "ul",
    {},
    points.map((point) => h("li", {}, suited(point))),
  );
}

function pokerExamples() {
  return row(
    Object.entries(poker.examples).map(([label, example]) =>
      chip(label, () => location.assign(addressOf(poker.id, example))),
    ),
  );
}

/** @param {Catalogue} catalogue */
function credits({ version, engines, licences }) {
  const privacy = licences
    ? "Every answer is worked out on this device, and nothing that you type leaves it."
    : "Nothing leaves the machine that serves this page.";
  const others = licences
    ? ["This site runs on Pyodide and NumPy: see ", h("a", { href: licences }, "the licences"), "."]
    : "DDS is used under the Apache License 2.0, as built by the endplay package (MIT).";
  return [
    h(
      "p",
      {},
      privacy,
      " There are no accounts, cookies or telemetry, and no requests to other hosts.",
    ),
    h(
      "p",
      {},
      "Trickwise's own engine is checked against DDS, the double-dummy solver by Bo Haglund and Søren Hein. Charts are drawn by Plotly (MIT). ",
      others,
    ),
    small(`Trickwise ${version}, MIT licence. Engines installed: ${engines.join(", ") || "none"}.`),
  ];
}

/** @param {Catalogue} catalogue @returns {TextPage} */
export function helpPage(catalogue) {
  /** @type {Record<string, Child>} */
  const sections = {
    Auctions: list(AUCTIONS),
    ...Object.fromEntries(
      catalogue.language.map(({ title, introduction, entries }) => [
        title,
        [h("p", {}, suited(introduction)), entries.map(entryRow)],
      ]),
    ),
    "Reading the results": list(READING),
    "At the table, and double dummy": list(AT_THE_TABLE),
    "Links and saved work": list(KEEPING),
    "Poker and rummy": [list(POKER), pokerExamples()],
    "Privacy and credits": credits(catalogue),
  };
  const contents = Object.keys(sections).map((title, index) =>
    chip(title, () => {
      const section = document.getElementById(`section-${index}`);
      section?.scrollIntoView();
      section?.querySelector("h2")?.focus({ preventScroll: true });
    }),
  );
  const content = h(
    "div",
    { class: "prose stack" },
    h("div", { class: "row", role: "group", "aria-label": "Contents" }, contents),
    Object.entries(sections).map(([title, body], index) =>
      h(
        "section",
        { class: "card", id: `section-${index}` },
        h("h2", { tabindex: "-1" }, title),
        body,
      ),
    ),
  );
  return {
    id: "help",
    title: "Help",
    intro: "How to describe a hand, and how to read the results. Tap an example to see its odds.",
    content: () => content,
  };
}
