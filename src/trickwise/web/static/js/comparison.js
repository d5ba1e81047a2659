// What the Contracts and Advanced pages both show: the Why chart, and the deals one by one.

import { get } from "./api.js";
import { chart } from "./chart.js";
import { button, card, fill, h } from "./dom.js";
import { switcher } from "./fields.js";
import { diagram } from "./hands.js";
import { table } from "./report.js";

/** @type {import("./fields.js").Field} */
export const WHY = {
  key: "why",
  label: "Why: break the scores down by",
  size: "wide",
  choices: {
    "": "Nothing",
    north: "North's points",
    south: "South's points",
    east: "East's points",
    west: "West's points",
    "hcp(ns)": "North–South's points",
    "fit(ns)": "North–South's best fit",
    "spades(ns)": "North–South's spades",
    "hearts(ns)": "North–South's hearts",
    "losers(ns)": "North–South's losers",
    "controls(ns)": "North–South's controls",
    "pattern(north)": "North's pattern",
    "pattern(south)": "South's pattern",
    other: "Another quantity…",
  },
};
/** @type {import("./fields.js").Field} */
export const OTHER_WHY = {
  key: "quantity",
  label: "Quantity",
  size: "wide",
  hint: "such as aces(ns)",
  when: (values) => values.why === "other",
};

/** @param {Record<string, any>} values */
export function whyOf(values) {
  return (values.why === "other" ? values.quantity?.trim() : values.why) || undefined;
}

const SCALES = { score: "Score", imps: "IMPs", mp: "Matchpoints" };
const state = { scale: "score", deal: 1 };

/** @param {any} answer */
export function whyCard({ why, view }) {
  if (!why) return null;
  const element = card();
  function render() {
    const scale = state.scale in view.charts ? state.scale : "score";
    const choose = (/** @type {string} */ choice) => {
      state.scale = choice;
      render();
    };
    fill(
      element,
      switcher("Scale", SCALES, scale, choose, (choice) => choice in view.charts),
      chart(view.charts[scale]),
      table(view.tables.find((/** @type {any} */ one) => one.key === "why")),
    );
  }
  render();
  return element;
}

/** The tables between the summary and Why. @param {any} answer */
export function furtherTables({ view }) {
  return view.tables.filter((/** @type {any} */ one) => !["summary", "why"].includes(one.key));
}

/** @param {any} answer @param {import("./results.js").Results} results */
export function dealBrowser(answer, results) {
  const element = card();
  const isTree = answer.options.some((/** @type {any} */ option) => option.tree.branches.length);

  /** @param {number} number */
  async function show(number) {
    state.deal = ((number - 1 + answer.deals) % answer.deals) + 1;
    try {
      render(state.deal, await (await get(`results/${answer.id}/deals/${state.deal}`)).json());
    } catch (error) {
      results.fail(error);
    }
  }

  /** @param {number} number @param {{deal: string, hcp: number[], outcomes: string[][]}} deal */
  function render(number, { deal, hcp, outcomes }) {
    const [columns, ...rows] = [["Option", "Contract", "Tricks", "Score"], ...outcomes].map((row) =>
      row.slice(isTree ? 0 : 1),
    );
    fill(
      element,
      h(
        "div",
        { class: "row pager" },
        h("h2", {}, `Deal ${number} of ${answer.deals.toLocaleString()}`),
        button("Previous", () => show(state.deal - 1)),
        button("Next", () => show(state.deal + 1)),
      ),
      h(
        "div",
        { class: "board" },
        diagram(deal, hcp),
        h("div", {}, table({ columns, rows, labels: isTree ? 2 : 1 })),
      ),
    );
  }
  show(state.deal <= answer.deals ? state.deal : 1);
  return element;
}
