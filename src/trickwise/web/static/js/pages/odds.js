// Probabilities and tables.

import { count, handsOf, optional, speaksOfPar } from "../state/question.js";
import { chart } from "../view/chart.js";
import { card, small, switcher } from "../view/elements.js";
import { disclosure, summary, table, usualActions } from "../view/report.js";
import { QUANTITIES } from "./quantities.js";
import { dealerOf, PAR_DEALER, usesPar, VUL, vulOf } from "./study-fields.js";

/** @import {Model} from "../state/model.js" */
/** @import {Answer, Catalogue, Field, Page, Query, Values} from "../types.js" */

const KINDS = { chance: "A probability", table: "A table of my own", standard: "A standard table" };
const DIGITS = { few: "Few digits", all: "More digits" };
const FOR_ANY_DEAL = ["breaks", "basics"]; // the standard tables that take no hands

const asks = (/** @type {string} */ kind) => (/** @type {Values} */ question) =>
  (question.ask || "chance") === kind;
const takesHands = (/** @type {Values} */ question) =>
  !asks("standard")(question) || !FOR_ANY_DEAL.includes(question.name);

/** @param {string} seat @param {string} label @param {number} index @returns {Field} */
function vacantPlaces(seat, label, index) {
  return {
    key: `${seat}_places`,
    label: `${label}'s vacant places`,
    size: "half",
    kind: "number",
    hint: "13",
    most: 13,
    aliases: [`vacant.${index}`],
    when: (question) => asks("standard")(question) && question.name === "breaks",
  };
}

/** @param {Answer} answer @param {Model} model */
function draw({ view }, model) {
  const digits = model.shown.digits ?? "few";
  const all = (digits === "few" && view.brief_tables) || view.tables;
  const [tables, counts] = [all.filter((one) => !one.detail), all.filter((one) => one.detail)];
  const ofAllDeals = tables.filter(({ key }) => key === "raw");
  return [
    summary(view, undefined, usualActions(model)),
    view.brief_tables && card(chart(view.charts.main)),
    tables.length > 0 &&
      card(
        view.brief_tables &&
          switcher("Digits", DIGITS, digits, (choice) => model.show({ digits: choice })),
        tables.filter((one) => !ofAllDeals.includes(one)).map(table),
      ),
    ofAllDeals.length > 0 &&
      disclosure(model, "As a share of all deals", () => ofAllDeals.map(table)),
    counts.length > 0 && disclosure(model, "The exact counts", () => counts.map(table)),
  ];
}

/** @param {Catalogue} catalogue @returns {Page} */
export function oddsPage({ tables }) {
  const tableName = (/** @type {Values} */ question) => question.name || Object.keys(tables)[0];

  /** @param {Values} question @returns {Query} */
  function query(question) {
    const { event, rows, cols, west_places: west, east_places: east } = question;
    const setting = takesHands(question) ? handsOf(question) : {};
    if (!asks("standard")(question)) {
      const asked = asks("table")(question)
        ? { rows, cols: optional(cols) }
        : { event: optional(event) };
      const forPar = speaksOfPar(asked) && {
        vul: vulOf(question),
        ...dealerOf(question),
      };
      // An estimate's deals depend on the whole question.
      return { route: "odds", deals: { ...setting, ...asked, ...forPar }, body: {} };
    }
    const name = tableName(question);
    const vacant = name === "breaks" ? [count(west) ?? 13, count(east) ?? 13] : undefined;
    return { route: "table", body: { ...setting, name, vacant } };
  }

  /** @param {Values} question */
  function subject(question) {
    const { event, rows, cols } = question;
    if (asks("standard")(question)) return `odds ${tableName(question)}`;
    if (asks("table")(question)) return `odds ${rows} ${optional(cols) ? `by ${cols}` : ""}`;
    return `odds ${optional(event) ?? Object.values(handsOf(question)).join(" ")}`;
  }

  /** @type {Pick<Field, "size" | "suggestions" | "when">} */
  const axis = { size: "half", suggestions: QUANTITIES, when: asks("table") };
  return {
    id: "odds",
    title: "Odds",
    intro:
      "Exact counts for any kind of hand or partnership. An estimate is always labelled as one.",
    seats: { takes: true, gives: true, when: takesHands },
    examples: {
      "Opposite 1NT": { auction: "1NT", ask: "table", rows: "hcp(south)" },
      "A major fit?": {
        north: "15-17 balanced",
        south: "4 spades, 4 hearts",
        ask: "chance",
        event: "spades(ns) >= 8 or hearts(ns) >= 8",
      },
      "Pattern by points": {
        south: "12-21",
        ask: "table",
        rows: "pattern(south)",
        cols: "hcp(south)",
      },
      "Suit breaks": { ask: "standard", name: "breaks" },
    },
    fields: [
      { key: "ask", label: "Show", size: "wide", choices: KINDS },
      {
        key: "event",
        label: "Of this event, given the hands",
        size: "wide",
        hint: "optional: 15-17 balanced, or fit(ns) >= 8",
        when: asks("chance"),
      },
      { key: "rows", label: "Rows", hint: "such as hcp(north)", needed: true, ...axis },
      { key: "cols", label: "Columns", hint: "optional", ...axis },
      { ...VUL, when: usesPar },
      PAR_DEALER,
      { key: "name", label: "Table", size: "wide", choices: tables, when: asks("standard") },
      vacantPlaces("west", "West", 0),
      vacantPlaces("east", "East", 1),
    ],
    controls: ({ question }) =>
      asks("standard")(question) &&
      small(
        takesHands(question)
          ? "The table is of South's hand, given the hands above."
          : "This table is the same for any hands, so the seats are put aside.",
      ),
    query,
    blame({ message }) {
      if (!message.includes("Ask `odds`")) return undefined;
      const advice = message.replace("Ask `odds`", `Choose “${KINDS.table}”`);
      return { place: "ask", label: "", message: advice };
    },
    subject,
    draw,
  };
}
