// Draws hands and deals.

import { SEAT_NAMES } from "../state/question.js";
import { h } from "./dom.js";
import { suited } from "./elements.js";

const SUITS = ["♠", "♥", "♦", "♣"];

/** @param {string[]} holdings */
export function hand(holdings) {
  return h(
    "div",
    { class: "hand" },
    holdings.map((cards, suit) =>
      h("div", {}, h("span", { class: "suit" }, suited(SUITS[suit])), cards || "—"),
    ),
  );
}

/** @param {string} dotted A hand such as AK2.Q93.J8765.T4 */
export function handInLine(dotted) {
  return dotted
    .split(".")
    .map((cards, suit) => SUITS[suit] + (cards || "—"))
    .join(" ");
}

/** @param {string} line `N:north east south west` @param {number[]} [points] */
export function diagram(line, points) {
  const hands = line.slice(2).split(" ");
  return h(
    "div",
    { class: "diagram" },
    Object.entries(SEAT_NAMES).map(([seat, name], index) =>
      h(
        "div",
        { style: `grid-area: ${seat}` },
        h("div", { class: "small" }, points ? `${name} · ${points[index]}` : name),
        hand(hands[index].split(".")),
      ),
    ),
  );
}
