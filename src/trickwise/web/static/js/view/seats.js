// The four seats, laid out as a table is, each with its reading as it is typed.

import * as api from "../api.js";
import { worded } from "../state/faults.js";
import { editSeats, handsOnOffer } from "../state/following.js";
import { lookUp } from "../state/lookups.js";
import { isSame, SEAT_NAMES, settingOf } from "../state/question.js";
import { h } from "./dom.js";
import { chip, row, suited } from "./elements.js";
import { box, faultAt } from "./fields.js";
import { hand } from "./hands.js";
import { faultText } from "./messages.js";

/** @import {Model} from "../state/model.js" */
/** @import {Field, Reading} from "../types.js" */

const RARITY_PAUSE_MS = 250;
const WHERE = {
  key: "where",
  label: "And on the whole deal",
  hint: "optional, such as hcp(ns) >= 25",
};

/** @param {Model} model */
export function seatsPanel(model) {
  const setting = { ...settingOf(model.question), types: typesOf(model) };
  const { value, problem, isCurrent } = lookUp(
    `${model.page.id} rarity`,
    setting,
    (signal) => api.rarity(setting, signal),
    RARITY_PAUSE_MS,
  );
  const faultIn = (/** @type {string} */ field) =>
    isCurrent && problem?.body.field === field && faultText(worded(problem));
  const where = value?.where && model.question.where && [suited(value.where), warnings(value)];
  const seats = /** @type {const} */ (["north", "west", "east", "south"]);
  return h(
    "div",
    { class: "setting stack" },
    h(
      "div",
      { class: "seats" },
      seats.map((key) => seat(model, key)),
    ),
    h("div", {}, withReading(model, WHERE, faultIn("where") || where)),
    row(
      faultAt(model, "setting") ||
        h(
          "div",
          { class: "rarity small", role: "status" },
          isCurrent ? faultIn("setting") || value?.words : "…",
        ),
      seatButtons(model),
    ),
  );
}

/** @param {Model} model */
function typesOf({ page, question }) {
  return page.seats?.types?.(question) ?? {};
}

/** @param {Model} model */
function seatButtons(model) {
  const offer = handsOnOffer(model);
  const whyNot = isSame(settingOf(model.question), {}) && "The seats are empty already.";
  return [
    chip("Clear the seats", () => editSeats(model, settingOf({})), { whyNot }),
    offer && chip(`Use the hands from ${offer.from.title}`, () => model.edit(offer.setting)),
  ];
}

/** @param {Model} model @param {keyof typeof SEAT_NAMES} key */
function seat(model, key) {
  const body = { text: model.question[key] ?? "", seat: key, types: typesOf(model) };
  const { value, problem } = lookUp(`${model.page.id} ${key}`, body, async (signal) =>
    body.text.trim() ? api.explain(body, signal) : null,
  );
  const isFaulty = problem && !problem.mayPass && !problem.body.field?.startsWith("types");
  const content = isFaulty ? faultText(worded(problem)) : value && readBack(value);
  const field = { key, label: SEAT_NAMES[key], hint: "any hand" };
  return h(
    "div",
    { class: "seat", style: `grid-area: ${key}` },
    withReading(model, field, content, isFaulty),
  );
}

/** @param {Model} model @param {Field} field @param {import("../types.js").Child} reading @param {boolean} [isFaulty] */
function withReading(model, field, reading, isFaulty) {
  const { key } = field;
  const id = `${key}-reading`;
  const attributes = { "aria-describedby": id, "aria-invalid": isFaulty && "true" };
  /** @param {string} text */
  const set = (text) => editSeats(model, { [key]: text }, key);
  // The box shows the question's error itself, which the reading would only repeat.
  const isTaken = model.failure?.place === key;
  return [
    box(model, field, model.question[key], set, attributes),
    h("div", { class: "reading small", id, hidden: isTaken }, reading),
  ];
}

/** A long hand type opens to its definition. @param {Reading} reading */
function readBack(reading) {
  const { english, brief, holdings } = reading;
  return [
    holdings && hand(holdings),
    english === brief
      ? suited(english)
      : h("details", {}, h("summary", {}, suited(brief)), suited(english)),
    warnings(reading),
  ];
}

/** @param {{warnings: string[]}} answer */
function warnings(answer) {
  return answer.warnings.map((warning) => faultText({ message: warning.split("\n")[0] }));
}
