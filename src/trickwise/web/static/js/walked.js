// The trees as the deals walked them. Each node opens to its figures.

import { chart } from "./chart.js";
import { card, fill, h, small, suited } from "./dom.js";
import { switcher } from "./fields.js";

const SHARES = { share_of_parent: "Share of parent", share: "Share of all" };
const FIGURES = { score: "Score", contribution: "Contribution" };
const state = { share: "share_of_parent", figure: "score", open: new Set() };

const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
const signed = (/** @type {number} */ value) =>
  `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

/** @param {any} node */
function particulars(node) {
  if (!node.deals) return node.hint;
  const error = node.score_se === null ? "" : `, standard error ${node.score_se.toFixed(1)}`;
  const makes = node.make === null ? "" : ` Makes ${percent(node.make)}.`;
  return `${node.deals.toLocaleString()} deals. Mean score ${signed(node.score)}${error}.${makes}`;
}

/** @param {any} node @param {string} path @returns {HTMLElement} */
function branch(node, path) {
  const caption =
    node.contract && node.contract !== node.label ? `${node.label} → ${node.contract}` : node.label;
  const figures = node.deals
    ? `${percent(node[state.share])} · ${signed(node[state.figure])}`
    : "no deals";
  const isOption = !path.includes(".");
  const details = h(
    "details",
    {
      open: state.open.has(path) || !node.deals,
      toggle: () => state.open[details.open ? "add" : "delete"](path),
    },
    h(
      "summary",
      {},
      h("span", { class: "figures" }, figures),
      h(isOption ? "strong" : "span", {}, suited(caption)),
      !isOption && h("div", { class: "share", style: { width: percent(node[state.share]) } }),
    ),
    node.english && small(node.english),
    small(particulars(node)),
  );
  const below = node.branches.map((/** @type {any} */ one, /** @type {number} */ index) =>
    branch(one, `${path}.${index}`),
  );
  return h("div", { class: !isOption && "branch" }, details, below);
}

/** @param {any} answer */
export function walkedCard(answer) {
  const trees = h("div", { class: "stack" });
  /** @param {"share" | "figure"} key */
  const chooser = (key) => (/** @type {string} */ choice) => {
    state[key] = choice;
    render();
  };
  function render() {
    fill(
      trees,
      h(
        "div",
        { class: "row" },
        switcher("Share", SHARES, state.share, chooser("share")),
        switcher("Figure", FIGURES, state.figure, chooser("figure")),
      ),
      h(
        "div",
        { class: "walked" },
        answer.options.map((/** @type {any} */ option, /** @type {number} */ index) =>
          branch(option.tree, `${index}`),
        ),
      ),
    );
  }
  render();
  return card(
    h("h2", {}, "The trees, as walked"),
    trees,
    h("div", { class: "ribbons" }, chart(answer.view.charts.ribbons)),
  );
}
