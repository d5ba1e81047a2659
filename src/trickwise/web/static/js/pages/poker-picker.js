// Keys for picking cards or ranks, which write into the boxes that can also be typed in.

import { optional } from "../state/question.js";
import { h } from "../view/dom.js";
import { button, switcher } from "../view/elements.js";

/** @import {Model} from "../state/model.js" */
/** @import {Values} from "../types.js" */

export const HANDS = [..."123456789"].map((number) => `hand${number}`);
/** @type {Values} */
export const PLACES = {
  hole: "Hole cards",
  ...Object.fromEntries(HANDS.map((key, index) => [key, `Hand ${index + 1}`])),
  board: "Board",
  dead: "Dead cards",
};

const RANKS = [..."AKQJT98765432"];
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const CARD = /(10|[2-9TJQKA])[shdc♠♥♦♣]/gi;

const spelled = (/** @type {string} */ rank) => (rank === "T" ? "(T|10)" : rank);

/** As far as the last that is filled, and one more. @param {Values} question */
export function handsShown(question) {
  const last = HANDS.map((key) => Boolean(optional(question[key]))).lastIndexOf(true);
  return HANDS.slice(0, Math.max(last + 2, 2));
}

/** How many cards a box names. A range, whose AKs is no K♠, has none to count. */
function cardsIn(text = "") {
  const cards = text.match(CARD) ?? [];
  return /^[ ,]*$/.test(text.replace(CARD, "")) ? cards.length : Number.NaN;
}

/** Until the player chooses, taps fill the first two hands, and then the board. @param {Values} question @param {string[]} hands */
function usualPlace(question, hands) {
  const size = question.game === "omaha" ? 4 : 2;
  return (
    hands.slice(0, 2).find((key) => key !== "hole" && cardsIn(question[key]) < size) ?? "board"
  );
}

/** @param {Model} model @param {string[]} hands The boxes that hold hole cards. */
export function cardPicker(model, hands) {
  const { question, shown } = model;
  const boxes = [...hands, "board", "dead"];
  const place = boxes.includes(shown.place) ? shown.place : usualPlace(question, hands);
  const places = Object.fromEntries(boxes.map((box) => [box, PLACES[box]]));
  const withCards = boxes.filter((box) => cardsIn(question[box]));
  const suits = Object.entries(SUITS).map(([letter, symbol]) => {
    const keys = RANKS.map((rank) => {
      const written = new RegExp(`${spelled(rank)}[${letter}${symbol}][ ,]*`, "i");
      const holder = withCards.find((box) => written.test(question[box]));
      return key(model, rank + symbol, rank + letter, written, holder ?? place);
    });
    return h("div", { class: "keys" }, keys);
  });
  return [
    h(
      "div",
      { class: "row" },
      h("span", { class: "small" }, "A tap adds to"),
      switcher("Where a card goes", places, place, (choice) => model.show({ place: choice })),
    ),
    h("div", { class: "picker", role: "group", "aria-label": "Cards" }, suits),
  ];
}

/** @param {Model} model */
export function rankPicker(model) {
  const keys = RANKS.map((rank) =>
    key(model, rank, rank, new RegExp(`${spelled(rank)}[shdc♠♥♦♣]?[ ,]*`, "i"), "given"),
  );
  return h("div", { class: "picker keys", role: "group", "aria-label": "Known ranks" }, keys);
}

/**
 * Puts `token` into a box, or takes it out again.
 * @param {Model} model @param {string} face @param {string} token
 * @param {RegExp} written How the token may have been typed.
 * @param {string} box
 */
function key(model, face, token, written, box) {
  const text = model.question[box] ?? "";
  const isIn = written.test(text);
  const click = () =>
    model.edit({ [box]: (isIn ? text.replace(written, "") : `${text} ${token}`).trim() });
  return button(face, click, { "data-key": token, "aria-pressed": String(isIn) });
}
