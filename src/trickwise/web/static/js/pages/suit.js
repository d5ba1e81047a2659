// How to play one suit.

import { count, optional } from "../state/question.js";
import { h } from "../view/dom.js";
import { button, switcher } from "../view/elements.js";
import { report } from "../view/report.js";

/** @import {Model} from "../state/model.js" */
/** @import {Field, Page, Values} from "../types.js" */

const HANDS = { north: "North", south: "South" };
const RANKS = [..."AKQJT98765432"];
const ALL_PLACES = 13;

const lettersOf = (text = "") => text.toUpperCase().replaceAll("10", "T");

/** A tap puts a card in the chosen hand, or takes it out of the hand that has it. @param {Model} model */
function picker(model) {
  const { question, shown } = model;
  const chosen = shown.hand ?? "north";
  const keys = RANKS.map((rank) => {
    const holder = Object.keys(HANDS).find((hand) => lettersOf(question[hand]).includes(rank));
    const letters = lettersOf(question[holder ?? chosen]);
    const cards = RANKS.filter((one) => letters.includes(one) !== (one === rank));
    const text = cards.join("") + letters.replace(/[^X]/g, "").toLowerCase();
    return button(rank === "T" ? "10" : rank, () => model.edit({ [holder ?? chosen]: text }), {
      "aria-pressed": String(Boolean(holder)),
      "data-holder": holder?.charAt(0).toUpperCase(),
    });
  });
  return [
    h(
      "div",
      { class: "row" },
      h("span", { class: "small" }, "A tap adds to"),
      switcher("Where a card goes", HANDS, chosen, (hand) => model.show({ hand })),
    ),
    h("div", { class: "picker keys", role: "group", "aria-label": "Cards" }, keys),
  ];
}

/** @param {string} key @param {string} label @param {string} hint @param {string} alias @returns {Field} */
function numberField(key, label, hint, alias) {
  return { key, label, hint, size: "half", kind: "number", least: 0, most: 13, aliases: [alias] };
}

/** Nothing, unless one of them is filled. @param {Values} question @param {string[]} keys */
function pair(question, keys) {
  if (!keys.some((key) => optional(question[key]))) return undefined;
  return keys.map((key) => count(question[key]) ?? ALL_PLACES);
}

/** @type {Page} */
export const suit = {
  id: "suit",
  title: "Suits",
  intro: "The best way to play one suit, with its exact chances. Tap the cards, or type them.",
  examples: {
    "A safety play": { north: "AQT98", south: "5432" },
    "A double finesse": { north: "AJT", south: "xxx" },
    "Eight ever": { north: "AKJ32", south: "654" },
    "One entry": { north: "AQJ2", south: "T43", south_entries: "1" },
  },
  fields: [
    { key: "north", label: "North", size: "half", hint: "a void" },
    { key: "south", label: "South", size: "half", hint: "a void" },
    numberField("west_places", "West's vacant places", "13", "vacant"),
    numberField("east_places", "East's vacant places", "13", "vacant"),
    numberField("north_entries", "North's other entries", "enough", "entries"),
    numberField("south_entries", "South's other entries", "enough", "entries"),
  ],
  controls: picker,
  query: (question) => ({
    route: "suit",
    body: {
      north: question.north ?? "",
      south: question.south ?? "",
      vacant: pair(question, ["west_places", "east_places"]),
      entries: pair(question, ["north_entries", "south_entries"]),
    },
  }),
  subject: ({ north = "", south = "" }) => `suit ${north} ${south}`,
  draw: report,
};
