// What the Contracts and Advanced pages both show: Why, the further tables, and the deals.

import * as api from "../api.js";
import { lookUp, retryLookups } from "../state/lookups.js";
import { chart } from "./chart.js";
import { h } from "./dom.js";
import { button, card, row, small, switcher } from "./elements.js";
import { diagram } from "./hands.js";
import { errorMessage } from "./messages.js";
import { disclosure, moreDeals, playSwitch, summary, table, usualActions } from "./report.js";

/** @import {Model} from "../state/model.js" */
/** @import {Answer, Child, View} from "../types.js" */

const SCALES = { score: "Score", imps: "IMPs", mp: "Matchpoints" };
const NEEDS_TWO = "IMPs and matchpoints are charted when there are exactly two options.";

/**
 * @param {Answer} answer
 * @param {Model} model
 * @param {{action?: Child, trees?: Child}} own The page's own button, and its drawing of the trees.
 */
export function comparison(answer, model, { action, trees }) {
  const { view } = answer;
  const rest = view.tables.filter(({ key = "" }) => !["summary", "why", "trees"].includes(key));
  const plain = rest.filter((one) => !one.detail);
  const first = view.tables.find(({ key }) => key === "summary");
  return [
    playSwitch(answer, model),
    summary(view, first, [usualActions(model), action], moreDeals(view, model)),
    trees,
    whyCard(view, model),
    plain.length > 0 && card(plain.map(table)),
    disclosure(model, "More tables, and the spread of tricks", () => [
      rest.filter((one) => one.detail).map(table),
      chart(view.charts.spread),
    ]),
    dealBrowser(answer, model),
  ];
}

/** @param {View} view @param {Model} model */
function whyCard(view, model) {
  const { tables, charts } = view;
  const why = tables.find(({ key }) => key === "why");
  if (!why) return null;
  const scale = model.shown.scale in charts ? model.shown.scale : "score";
  const whyNot = (/** @type {string} */ choice) => !(choice in charts) && NEEDS_TWO;
  return card(
    row(
      switcher("Scale", SCALES, scale, (choice) => model.show({ scale: choice }), whyNot),
      !charts.imps && small(NEEDS_TWO),
    ),
    chart(charts[scale]),
    table(why),
    why.note?.includes("no clear turn") && moreDeals(view, model),
  );
}

/** @param {Answer} answer @param {Model} model */
function dealBrowser({ id, deals = 1, options = [] }, model) {
  const number = Number(model.shown.deal) <= deals ? Number(model.shown.deal) : 1;
  const step = (/** @type {number} */ by) => () =>
    model.show({ deal: String(((number - 1 + by + deals) % deals) + 1) });
  const { value, problem, isCurrent } = lookUp(`${model.page.id} deal`, [id, number], () =>
    model.fromAnswer((kept) => api.playedDeal(kept, number)),
  );
  const varies = options.some(({ tree }) => tree.branches.length || tree.ends_in.length);
  const [columns, ...rows] = [
    ["Option", "Contract", "Tricks, double dummy", "Score"],
    ...(value?.outcomes ?? []),
  ].map((cells) => cells.slice(varies ? 0 : 1));
  return card(
    h(
      "div",
      { class: "pager row" },
      h("h2", {}, `Deal ${number} of ${deals.toLocaleString()}`),
      button("Previous", step(-1)),
      button("Next", step(1)),
    ),
    problem && errorMessage(problem, retryLookups),
    value &&
      h(
        "div",
        { class: isCurrent ? "board" : "board stale" },
        diagram(value.deal, value.hcp),
        table({ columns, rows, labels: varies ? 2 : 1 }),
      ),
  );
}
