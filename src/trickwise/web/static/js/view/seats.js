// The four seats, laid out as a table is, each with its reading as it is typed.

import * as api from "../api.js";
import { worded } from "../state/faults.js";
import { editSeats, handsOnOffer } from "../state/following.js";
import { lookUp } from "../state/lookups.js";
import {
  ANY_HAND,
  handsOf,
  hasAuction,
  isSame,
  optional,
  SEAT_NAMES,
  settingOf,
} from "../state/question.js";
import { auctionPanel, biddingOf } from "./auction.js";
import { h } from "./dom.js";
import { chip, row, suited } from "./elements.js";
import { box, faultAt } from "./fields.js";
import { hand } from "./hands.js";
import { faultText } from "./messages.js";

/** @import {Model} from "../state/model.js" */
/** @import {Bidding, Field, Reading} from "../types.js" */

const RARITY_PAUSE_MS = 250;
const WHERE = {
  key: "where",
  label: "And on the whole deal",
  hint: "optional, such as hcp(ns) >= 25",
};

const HAND = { key: "hand", label: "Your hand, on lead", hint: "such as J853 Q74 K6 T932" };
const SEATS = /** @type {const} */ (["north", "west", "east", "south"]);

/** @param {Model} model */
export function seatsPanel(model) {
  const { page, question } = model;
  const vul = hasAuction(question) ? optional(question.vul) : undefined;
  const bidding = biddingOf(model);
  const shown = hasAuction(question) ? bidding.value : undefined;
  const ended = page.seats?.hasLeader && shown?.leader && { auction: `${shown.written} AP` };
  const setting = { ...handsOf(question), ...ended, vul, types: typesOf(model) };
  const described = SEATS.filter((key) => question[key] && !readingOf(model, key).value?.shape);
  const { value, problem, isCurrent } = lookUp(
    `${model.page.id} rarity`,
    setting,
    (signal) => api.rarity(setting, signal),
    RARITY_PAUSE_MS,
  );
  const faultIn = (/** @type {string} */ field) =>
    isCurrent && problem?.body.field === field && faultText(worded(problem));
  /** It stays, greyed, until the next has come, so that the boxes do not jump. @param {string} key */
  const usually = (key) =>
    value?.usually[key] &&
    h("div", { class: `usually small ${isCurrent ? "" : "stale"}` }, suited(value.usually[key]));
  const where = value?.where &&
    model.question.where && [suited(value.where), !shown && warnings(value)];
  return h(
    "div",
    { class: "setting stack" },
    auctionPanel(model, bidding, described),
    page.seats?.hasLeader && h("div", { class: "own-hand" }, handBox(model, HAND)),
    h(
      "div",
      { class: "seats" },
      SEATS.map((key) => seat(model, key, shown, usually(key))),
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
  const isEmpty = isSame(settingOf(model.question), {}) && !model.question.hand;
  const whyNot = isEmpty && "The seats are empty already.";
  return [
    chip("Clear the seats", () => editSeats(model, { ...settingOf({}), hand: "" }), { whyNot }),
    offer && chip(`Use the hands from ${offer.from.title}`, () => model.edit(offer.setting)),
  ];
}

/** @param {Model} model @param {string} key Of a seat, or of the player's hand. */
function readingOf(model, key) {
  const seat = key in SEAT_NAMES ? key : undefined;
  const body = { text: model.question[key] ?? "", seat, types: typesOf(model) };
  return lookUp(`${model.page.id} ${key}`, body, async (signal) =>
    body.text.trim() ? api.explain(body, signal) : null,
  );
}

/**
 * @param {Model} model
 * @param {keyof typeof SEAT_NAMES} key
 * @param {Bidding} [bidding]
 * @param {import("../types.js").Child} [usually] What its calls deal it.
 */
function seat(model, key, bidding, usually) {
  const own = model.question[key];
  const field = { key, label: SEAT_NAMES[key], hint: bidding && !own ? "as bid" : "any hand" };
  const isMine = !own && bidding?.leader === key && optional(model.question.hand);
  const back = () => editSeats(model, { [key]: "" });
  return h(
    "div",
    { class: "seat", style: `grid-area: ${key}` },
    isMine
      ? box(model, field, "your hand", () => {}, { readonly: true })
      : handBox(model, field, bidding?.texts[key]),
    !isMine && usually,
    own && bidding && chip("Use the auction's", back, { "data-key": `${key}.back` }),
  );
}

/** @param {Model} model @param {Field} field @param {string} [shown] By the auction. */
function handBox(model, field, shown) {
  const { value, problem } = readingOf(model, field.key);
  const isFaulty = problem && !problem.mayPass && !problem.body.field?.startsWith("types");
  const content = isFaulty ? faultText(worded(problem)) : value && readBack(value);
  return withReading(model, field, content, isFaulty, shown);
}

/**
 * @param {Model} model
 * @param {Field} field
 * @param {import("../types.js").Child} reading
 * @param {boolean} [isFaulty]
 * @param {string} [shown] What the auction puts in the box, until the player changes it.
 */
function withReading(model, field, reading, isFaulty, shown) {
  const { key } = field;
  const id = `${key}-reading`;
  const attributes = { "aria-describedby": id, "aria-invalid": isFaulty && "true" };
  /** @param {string} text */
  const set = (text) => editSeats(model, { [key]: text || (shown ? ANY_HAND : "") }, key);
  const own = model.question[key];
  const kind = key in SEAT_NAMES ? "wraps" : undefined;
  // The box shows the question's error itself, which the reading would only repeat.
  const isTaken = model.failure?.place === key;
  return [
    box(model, { ...field, kind }, own === ANY_HAND ? "" : own || shown, set, attributes),
    h("div", { class: "reading small", id, hidden: isTaken }, reading),
  ];
}

/** A long hand type opens to its definition. @param {Reading} reading */
function readBack(reading) {
  const { english, brief, holdings, points, shape, losers } = reading;
  const facts = [points != null && `${points} HCP`, shape, losers != null && `${losers} losers`];
  return [
    holdings && hand(holdings),
    shape && h("div", {}, facts.filter(Boolean).join(", ")),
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
