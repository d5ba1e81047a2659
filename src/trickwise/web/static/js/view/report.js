// Shows a result's report: the same sentence and tables that the terminal prints.

import { chart } from "./chart.js";
import { h } from "./dom.js";
import { button, card, row, small, suited, switcher } from "./elements.js";
import { copyLinkButton, csvButton } from "./sharing.js";

/** @import {Model} from "../state/model.js" */
/** @import {Answer, Cell, Child, Drawing, Table, View} from "../types.js" */

/** A table may have thousands of cells, and is described only once. @type {WeakMap<Table, Drawing>} */
const described = new WeakMap();

/** @param {Table} one */
export function table(one) {
  const drawing = described.get(one) ?? describe(one);
  described.set(one, drawing);
  return drawing;
}

/** @param {Table} one */
function describe({ key, title, columns, rows, labels, emphasis, line_before: line, note }) {
  const head = columns.map((text, i) => heading(text, "col", i < labels));
  const body = rows.map((cells, index) =>
    h(
      "tr",
      { key: "row", class: `${emphasis?.[index] ?? ""} ${index === line ? "line-before" : ""}` },
      cells.map((cell, i) => (i < labels ? heading(String(cell), "row", true) : figure(cell))),
    ),
  );
  // A large table scrolls in its own frame, so that its headings can stay in view.
  const isLarge = rows.length > 60 || (rows.length > 16 && columns.length > 4);
  const scroller = {
    class: isLarge ? "scroller framed" : "scroller",
    tabindex: "0",
    role: "group",
    "aria-label": title || "Table",
  };
  const content = [h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)];
  return h(
    "div",
    { key: `table ${key}` },
    title && h("h2", {}, suited(title)),
    h("div", scroller, h("table", { class: line === rows.length && "line-after" }, content)),
    note && small(note),
  );
}

/** @param {string} text @param {"row" | "col"} scope @param {boolean} isLabel */
function heading(text, scope, isLabel) {
  const look = { class: isLabel && "label" };
  return text ? h("th", { scope, ...look }, suited(text)) : h("td", look);
}

/** @param {Cell} cell */
function figure(cell) {
  if (typeof cell === "string") return h("td", { class: cell.length > 20 && "long" }, suited(cell));
  return h("td", {}, cell.value, h("span", { class: "error-bar" }, ` ± ${cell.error}`));
}

/** With no verdict, the headline's first sentence stands out. @param {View} view */
export function verdictLines({ verdict, headline }) {
  const [opening = "", ...rest] = headline.split(/(?<=\.)(?= )/);
  const words = verdict ? suited(headline) : [h("b", {}, suited(opening)), rest.map(suited)];
  return [
    verdict && h("p", { class: "short-verdict", role: "status" }, suited(verdict)),
    h("p", { class: "headline", role: !verdict && "status" }, words),
  ];
}

/**
 * The answer, the question read back, a table and the small print. A verdict has its table next.
 * @param {View} view @param {Table | undefined} first @param {Child} actions @param {Child} [offer]
 */
export function summary(view, first, actions, offer) {
  const { verdict, context, notes } = view;
  return card(
    h("div", {}, verdictLines(view), offer, !verdict && context.map(small)),
    first && table(first),
    verdict && h("div", {}, context.map(small)),
    h("div", { class: "notes" }, notes.map(small)),
    row(actions),
  );
}

/** If they could settle what is too close to call. @param {View} view @param {Model} model */
export function moreDeals({ more }, model) {
  if (!more || !model.isCurrent) return null;
  const words = "A longer run may settle it. The deals that are solved are kept.";
  return h(
    "div",
    { class: "offer row" },
    button("More deals", () => model.askForMore(more)),
    small(words),
  );
}

/** @param {Model} model */
export function usualActions(model) {
  return [copyLinkButton(model), csvButton(model)];
}

/** What is shown only on request. @param {Model} model @param {string} label @param {() => Child} content */
export function disclosure(model, label, content) {
  const isOpen = Boolean(model.shown[label]);
  const ontoggle = (/** @type {Event} */ { target }) =>
    model.show({ [label]: /** @type {HTMLDetailsElement} */ (target).open ? "open" : "" });
  return h(
    "details",
    { class: "more card", open: isOpen, ontoggle },
    h("summary", {}, label),
    isOpen && h("div", { class: "stack" }, content()),
  );
}

/** Chooses how a study is scored. It needs no new deals. @param {Answer} answer @param {Model} model */
export function playSwitch({ at_table: atTable }, model) {
  const isBarred = !atTable && !model.answered?.question.double_dummy;
  return switcher(
    "Play",
    { table: "At the table", double: "Double dummy" },
    atTable ? "table" : "double",
    (choice) => model.edit({ double_dummy: choice === "double" ? "yes" : "" }),
    (choice) => choice === "table" && isBarred && "Best and par are always double dummy.",
  );
}

/** A study's report, under its switch. @param {Answer} answer @param {Model} model */
export function studyReport(answer, model) {
  return [playSwitch(answer, model), report(answer, model)];
}

/** A whole report, and its chart. @param {Answer} answer @param {Model} model */
export function report({ view }, model) {
  const [first, ...others] = view.tables.filter((one) => !one.detail);
  const details = view.tables.filter((one) => one.detail);
  return [
    summary(view, first, usualActions(model), moreDeals(view, model)),
    others.map((one) => card(one.key === "why" && chart(view.charts.why), table(one))),
    view.charts.main && card(chart(view.charts.main)),
    details.length > 0 && disclosure(model, "More tables", () => details.map(table)),
  ];
}
