// Shows a result's report: the same sentence and tables that the terminal prints.

import { chart } from "./chart.js";
import { card, h, small, suited } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */
/**
 * @typedef {object} Table
 * @property {string} [title]
 * @property {string[]} columns
 * @property {string[][]} rows
 * @property {number} labels
 * @property {Record<number, string>} [emphasis]
 * @property {number | null} [line_before]
 * @property {string} [note]
 */

/** @param {string} text */
function figure(text) {
  const [value, error] = text.split(" ± ");
  return [...suited(value), error && h("span", { class: "error-bar" }, ` ± ${error}`)];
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
      cells.map((text, i) =>
        i < labels
          ? h("th", { scope: "row", class: "label" }, suited(text))
          : h("td", { class: text.length > 20 && "long" }, figure(text)),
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
