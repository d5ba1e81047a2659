// The trees as the deals walked them. Each node opens to its figures.

import { chart } from "./chart.js";
import { h } from "./dom.js";
import { card, row, small, suited, switcher } from "./elements.js";

/** @import {Model} from "../state/model.js" */
/** @import {Answer, Drawing, WalkedNode} from "../types.js" */
/** @typedef {{share: keyof typeof SHARES, figure: keyof typeof FIGURES}} Columns */

const SHARES = { share_of_parent: "Share of parent", share: "Share of all" };
const FIGURES = { score: "Score", contribution: "Contribution" };

const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
const signed = (/** @type {number} */ value) =>
  `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

/** @param {Answer} answer @param {Model} model */
export function walkedCard(answer, model) {
  const [{ options = [] }, { view }] = [answer.at_table ?? answer, answer];
  const { share = "share_of_parent", figure = "score" } = model.shown;
  const columns = /** @type {Columns} */ ({ share, figure });
  return card(
    h("h2", {}, "The trees, as walked"),
    row(
      switcher("Share", SHARES, share, (choice) => model.show({ share: choice })),
      switcher("Figure", FIGURES, figure, (choice) => model.show({ figure: choice })),
    ),
    h(
      "div",
      { class: "walked" },
      options.map(({ tree }) => branch(tree, columns, true)),
    ),
    chart(view.charts.ribbons),
  );
}

/** @param {WalkedNode} node @param {Columns} columns @param {boolean} isOption @returns {Drawing} */
function branch(node, columns, isOption) {
  const { label, contract, deals, english } = node;
  const caption = contract && contract !== label ? `${label} → ${contract}` : label;
  const share = percent(node[columns.share]);
  const heading = h(
    "summary",
    {},
    h(
      "span",
      { class: "figures" },
      deals ? `${share} · ${signed(node[columns.figure])}` : "no deals",
    ),
    h(isOption ? "strong" : "span", {}, suited(caption)),
    !isOption && h("div", { class: "share", style: `width: ${share}` }),
  );
  return h(
    "div",
    { class: !isOption && "branch" },
    h("details", { open: !deals }, heading, english && small(english), small(particulars(node))),
    node.branches.map((one) => branch(one, columns, false)),
  );
}

/** @param {WalkedNode} node */
function particulars(node) {
  if (!node.deals) return node.hint ?? "";
  const error = node.score_se === null ? "" : `, standard error ${node.score_se.toFixed(1)}`;
  return `${node.deals.toLocaleString()} deals. Mean score ${signed(node.score)}${error}.${makes(node)}`;
}

/** @param {WalkedNode} node */
function makes({ deals, make, played, their_make: theirs, their_played: theirPlayed }) {
  if (make === null) return "";
  if (typeof theirs === "number") {
    return ` Our ${played} contracts make ${percent(make)}, and their ${theirPlayed} make ${percent(theirs)}.`;
  }
  return ` Makes ${percent(make)}${played < deals ? ` of the ${played} that are played` : ""}.`;
}
