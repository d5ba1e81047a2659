// Keys for picking cards or ranks, which write into the boxes that can also be typed in.

import { h } from "../view/dom.js";
import { button, switcher } from "../view/elements.js";

/** @import {Model} from "../state/model.js" */

export const PLACES = { hole: "Hole cards", board: "Board", dead: "Dead cards" };

const RANKS = [..."AKQJT98765432"];
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };

const spelled = (/** @type {string} */ rank) => (rank === "T" ? "(T|10)" : rank);

/** @param {Model} model */
export function cardPicker(model) {
  const place = model.shown.place ?? "board";
  const suits = Object.entries(SUITS).map(([letter, symbol]) => {
    const keys = RANKS.map((rank) => {
      const written = new RegExp(`${spelled(rank)}[${letter}${symbol}][ ,]*`, "i");
      const holder = Object.keys(PLACES).find((box) => written.test(model.question[box] ?? ""));
      return key(model, rank + symbol, rank + letter, written, holder ?? place);
    });
    return h("div", { class: "keys" }, keys);
  });
  return [
    h(
      "div",
      { class: "row" },
      h("span", { class: "small" }, "A tap adds to"),
      switcher("Where a card goes", PLACES, place, (choice) => model.show({ place: choice })),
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
