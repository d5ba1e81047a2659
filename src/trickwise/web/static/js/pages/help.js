import { addressOf } from "../address.js";
import { button, card, h, small, suited } from "../dom.js";
import { heading } from "../page.js";

/** @typedef {{form: string, meaning: string, example: string, use: string, reading: string}} Entry */

const READING = [
  "A figure such as +0.8 ± 0.1 is an average over the deals, with its standard error. The truth is within two such errors 19 times in 20. Four times the deals halve the error.",
  "Every option meets the same deals, and IMPs and matchpoints are worked out deal by deal.",
  "The best mix is the blend of options that no option beats. Usually it is a single option. Each figure against it says what you lose by doing something else.",
  "A probability is exact unless it is labelled as an estimate.",
];
const DOUBLE_DUMMY = [
  "All four players see every card. Declarer never misguesses a queen, and the defence always finds the best lead.",
  "At the table the opening lead is blind, so real declarers tend to do better than this in part-scores and 3NT. In slams, where guesses matter more than leads, they tend to do worse.",
  "Lead studies flatter an unsupported ace: after it, the defence never fails to find the right switch.",
  "The other hands say only what you describe. If the opponents passed, give them @quiet or @passed.",
];

/** @param {Entry} entry */
function entryRow({ form, meaning, example, use, reading }) {
  const tryIt = () => {
    location.hash = addressOf("odds", { [use]: example, ask: use === "rows" ? "table" : "chance" });
  };
  return h(
    "div",
    { class: "entry" },
    h("code", {}, form),
    h("div", {}, suited(meaning), reading && small(`${example}: ${reading}`)),
    button(example, tryIt, { class: "chip" }),
  );
}

/** @param {string} title @param {string[]} points */
function listCard(title, points) {
  return card(
    h("h2", {}, title),
    h(
      "ul",
      {},
      points.map((point) => h("li", {}, point)),
    ),
  );
}

/**
 * @param {{version: string, engines: string[], language: {title: string, introduction: string, entries: Entry[]}[]}} catalogue
 * @returns {import("../page.js").Page}
 */
export function helpPage({ version, engines, language }) {
  const open = () => [
    ...heading(
      "Help",
      "Each seat takes a template, a description, or both. Tap an example to see its odds.",
    ),
    h(
      "div",
      { class: "stack prose" },
      language.map(({ title, introduction, entries }) =>
        card(h("h2", {}, title), h("p", {}, suited(introduction)), entries.map(entryRow)),
      ),
      listCard("Reading the results", READING),
      listCard("Double dummy is not real play", DOUBLE_DUMMY),
      card(
        h("h2", {}, "Privacy and credits"),
        h(
          "p",
          {},
          "Nothing leaves the machine that serves this page. There are no accounts, cookies or telemetry, and no requests to other hosts.",
        ),
        h(
          "p",
          {},
          "DDS, the double-dummy solver by Bo Haglund and Søren Hein, is used under the Apache License 2.0, as built by the endplay package (MIT). Trickwise's own engine is checked against it. Charts are drawn by Plotly (MIT).",
        ),
        small(
          `Trickwise ${version}, MIT licence. Engines installed: ${engines.join(", ") || "none"}.`,
        ),
      ),
    ),
  ];
  return { id: "help", title: "Help", open };
}
