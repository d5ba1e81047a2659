// Shows a result's report: the same sentence and tables that the terminal prints.

import { chart } from "./chart.js";
import { card, h, small, suited } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {string | {value: string, error: string}} Cell */
/**
 * @typedef {object} Table
 * @property {string} [key]
 * @property {string} [title]
 * @property {string[]} columns
 * @property {Cell[][]} rows
 * @property {number} labels
 * @property {Record<number, string>} [emphasis]
 * @property {number | null} [line_before]
 * @property {string} [note]
 */

/** @param {Cell} cell */
function figure(cell) {
  if (typeof cell === "string") return h("td", { class: cell.length > 20 && "long" }, suited(cell));
  return h("td", {}, cell.value, h("span", { class: "error-bar" }, ` ± ${cell.error}`));
}

/** @param {Table} table @returns {Child[]} */
export function table({ title, columns, rows, labels, emphasis, line_before: line, note }) {
  const head = columns.map((text, i) =>
    h("th", { scope: "col", class: i < labels && "label" }, suited(text)),
  );
  const body = rows.map((cells, index) =>
    h(
      "tr",
      { class: `${emphasis?.[index] ?? ""} ${index === line ? "line-before" : ""}` },
      cells.map((cell, i) =>
        i < labels ? h("th", { scope: "row", class: "label" }, suited(String(cell))) : figure(cell),
      ),
    ),
  );
  return [
    title && h("h2", {}, suited(title)),
    h(
      "div",
      { class: rows.length > 60 ? "scroller long" : "scroller" },
      h(
        "table",
        { class: line === rows.length && "line-after" },
        h("thead", {}, h("tr", {}, head)),
        h("tbody", {}, body),
      ),
    ),
    note && small(note),
  ];
}

/**
 * The answer, the question read back, the first table and the small print.
 * @param {any} view
 * @param {Child[]} actions
 */
export function summary(view, actions) {
  return card(
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        {},
        h("p", { class: "headline", role: "status" }, suited(view.headline)),
        view.context.map(small),
      ),
      view.tables.length > 0 && h("div", {}, table(view.tables[0])),
      h("div", { class: "notes" }, view.notes.map(small)),
      h("div", { class: "row" }, actions),
    ),
  );
}

/** @param {any} view @param {Child[]} actions @returns {Child[]} */
export function report(view, actions) {
  const others = view.tables.slice(1).map((/** @type {Table} */ one) => card(table(one)));
  return [summary(view, actions), ...others, view.charts.main && card(chart(view.charts.main))];
}
