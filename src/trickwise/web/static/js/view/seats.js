// The four seats, each with its reading as it is typed: laid out as a table is, or as a line each.

import * as api from "../api.js";
import { biddingOf, mySeat, seatedHand } from "../state/bidding.js";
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
import { agreements, auctionPanel } from "./auction.js";
import { h } from "./dom.js";
import { chip, fold, row, suited } from "./elements.js";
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

const HAND = { key: "hand", hint: "such as J853 Q74 K6 T932" };
const SEATS = /** @type {const} */ (["north", "west", "east", "south"]);

/** @param {Model} model */
export function seatsPanel(model) {
  const { auction, shown, usually, rest } = partsOf(model);
  const seats = SEATS.map((key) => seat(model, key, shown, usually(key)));
  const table = h("div", { class: "seats" }, seats);
  return h("div", { class: "setting stack" }, auction, agreements(model), table, rest);
}

/** The auction and the player's hand `first`, with a line for each other seat, and then `more`. @param {Model} model */
export function briefSeats(model) {
  const { page, question, failure } = model;
  const { auction, shown, usually, rest } = partsOf(model);
  const mine = mySeat(model);
  const whose = page.seats?.mine === "leader" ? "on lead" : SEATS.find((key) => key === mine);
  const label = ["Your hand", whose && (whose === "on lead" ? whose : SEAT_NAMES[whose])];
  const others = SEATS.filter((key) => key !== mine || question[key] || !optional(question.hand));
  const lines = others.map((key) => {
    const text = question[key] === ANY_HAND ? "any hand" : question[key] || shown?.texts[key];
    const line = [
      h("strong", {}, SEAT_NAMES[key]),
      ` ${text || (shown && usually(key) ? "as bid" : "any hand")}`,
    ];
    const mustShow = failure?.place === key || isFaulty(model, key);
    return fold(model, key, line, seat(model, key, shown, usually(key)), mustShow);
  });
  const own = handBox(model, { ...HAND, label: label.filter(Boolean).join(", ") });
  const first = h(
    "div",
    { class: "setting stack" },
    auction,
    h("div", { class: "own-hand" }, own),
    h("div", { class: "other-seats" }, lines),
  );
  return { first, more: h("div", { class: "setting stack" }, agreements(model), rest) };
}

/** @param {Model} model */
function partsOf(model) {
  const { page, question } = model;
  const vul = hasAuction(question) ? optional(question.vul) : undefined;
  const bidding = biddingOf(model);
  const shown = hasAuction(question) ? bidding.value : undefined;
  const isEnded = page.seats?.mine === "leader" && shown?.leader && shown.turn;
  const ended = isEnded && { auction: [...shown.written, "AP"].join(" ") };
  const setting = {
    ...seatedHand(model),
    ...handsOf(question),
    ...ended,
    vul,
    types: typesOf(model),
  };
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
  const rest = [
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
  ];
  return { auction: auctionPanel(model, bidding, described), shown, usually, rest };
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
  const back = () => editSeats(model, { [key]: "" });
  return h(
    "div",
    { class: "seat", style: `grid-area: ${key}` },
    handBox(model, field, bidding?.texts[key]),
    usually,
    own && bidding && chip("Use the auction's", back, { "data-key": `${key}.back` }),
  );
}

/** Whether its text cannot be read. @param {Model} model @param {string} key */
function isFaulty(model, key) {
  const { problem } = readingOf(model, key);
  return Boolean(problem && !problem.mayPass && !problem.body.field?.startsWith("types"));
}

/** @param {Model} model @param {Field} field @param {string} [shown] By the auction. */
function handBox(model, field, shown) {
  const { value, problem } = readingOf(model, field.key);
  const fault = problem && isFaulty(model, field.key) && faultText(worded(problem));
  return withReading(model, field, fault || (value && readBack(value)), Boolean(fault), shown);
}

/**
 * @param {Model} model
 * @param {Field} field
 * @param {import("../types.js").Child} reading
 * @param {boolean} [isInvalid]
 * @param {string} [shown] What the auction puts in the box, until the player changes it.
 */
function withReading(model, field, reading, isInvalid, shown) {
  const { key } = field;
  const id = `${key}-reading`;
  const attributes = { "aria-describedby": id, "aria-invalid": isInvalid && "true" };
  const mine = key === "hand" && mySeat(model); // whose own text the hand replaces
  /** @param {string} text */
  const set = (text) =>
    editSeats(model, { [key]: text || (shown ? ANY_HAND : ""), ...(mine && { [mine]: "" }) }, key);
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
  const words =
    english === brief
      ? suited(english)
      : h("details", {}, h("summary", {}, suited(brief)), suited(english));
  return [
    holdings && hand(holdings),
    shape && h("div", {}, facts.filter(Boolean).join(", ")),
    !(holdings && shape && points != null) && words,
    warnings(reading),
  ];
}

/** @param {{warnings: string[]}} answer */
function warnings(answer) {
  return answer.warnings.map((warning) => faultText({ message: warning.split("\n")[0] }));
}
