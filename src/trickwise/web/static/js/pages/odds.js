import { chart } from "../chart.js";
import { card } from "../dom.js";
import { count } from "../fields.js";
import { QuestionPage } from "../page.js";
import { summary, table } from "../report.js";
import { settingOf } from "../seats.js";

/** @typedef {Record<string, string>} Values */

const kindOf = (/** @type {Values} */ values) => values.ask || "chance";
const asks = (/** @type {string} */ kind) => (/** @type {Values} */ values) =>
  kindOf(values) === kind;

/** @param {{tables: Values}} catalogue */
export function oddsPage({ tables }) {
  /** @param {Values} values @returns {[string, object]} */
  function request(values) {
    const optional = (/** @type {string} */ key) => values[key]?.trim() || undefined;
    if (kindOf(values) === "chance")
      return ["odds", { ...settingOf(values), event: optional("event") }];
    if (kindOf(values) === "table")
      return ["odds", { ...settingOf(values), rows: values.rows ?? "", cols: optional("cols") }];
    const name = values.name ?? Object.keys(tables)[0];
    const vacant = [values.west_places, values.east_places].map((places) => count(places) ?? 13);
    return ["table", { name, vacant: name === "breaks" ? vacant : undefined }];
  }
  const breaks = (/** @type {Values} */ values) =>
    asks("standard")(values) && values.name === "breaks";

  return new QuestionPage({
    id: "odds",
    title: "Odds",
    intro:
      "Exact counts for any kind of hand or partnership. An estimate is always labelled as one.",
    seats: true,
    examples: {
      "Opposite 1NT": { north: "@1nt", ask: "table", rows: "hcp(south)" },
      "A major fit?": {
        north: "@1nt",
        south: "s4S4h4H4",
        ask: "chance",
        event: "spades(ns) >= 8 or hearts(ns) >= 8",
      },
      "Pattern by points": { south: "m12M21", ask: "table", rows: "pattern", cols: "hcp" },
      "Suit breaks": { ask: "standard", name: "breaks" },
    },
    fields: [
      {
        key: "ask",
        label: "Show",
        size: "wide",
        choices: {
          chance: "A probability",
          table: "A table, given these hands",
          standard: "A standard table, for any deal",
        },
      },
      {
        key: "event",
        label: "Of this event, given the hands",
        size: "wide",
        hint: "optional, such as fit(ns) >= 8",
        when: asks("chance"),
      },
      { key: "rows", label: "Rows", size: "half", hint: "hcp(north)", when: asks("table") },
      { key: "cols", label: "Columns", size: "half", hint: "optional", when: asks("table") },
      { key: "name", label: "Table", size: "wide", choices: tables, when: asks("standard") },
      {
        key: "west_places",
        label: "West's vacant places",
        size: "half",
        kind: "number",
        hint: "13",
        when: breaks,
      },
      {
        key: "east_places",
        label: "East's vacant places",
        size: "half",
        kind: "number",
        hint: "13",
        when: breaks,
      },
    ],
    request,
    draw: ({ view, cells }, { results }) => [
      summary({ ...view, tables: [] }, [results.downloadButton("csv")]),
      cells && card(chart(view.charts.main)),
      ...view.tables.map((/** @type {any} */ one) => card(table(one))),
    ],
  });
}
