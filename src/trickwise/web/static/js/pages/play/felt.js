// The four hands round a trick. Each legal card is a button, with the tricks that it leads to.

import { h } from "../../view/dom.js";
import { suited } from "../../view/elements.js";

/** @import {Position, Values} from "../../types.js" */
/** @import {Replay} from "./replay.js" */

/** @type {Values} */
export const SEATS = { N: "North", W: "West", E: "East", S: "South" };
/** @type {Values} */
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {string} card Such as SK. */
export const inSymbols = (card) => SUITS[card[0]] + card[1];

/** @param {Position} position @param {Replay} replay @param {boolean} isCurrent */
export function felt(position, replay, isCurrent) {
  const trick = Object.entries(position.trick).map(([seat, card]) =>
    h(
      "span",
      { key: seat, style: `grid-area: ${seat}`, title: SEATS[seat] },
      suited(inSymbols(card)),
    ),
  );
  return h(
    "div",
    { class: "felt", "aria-busy": String(!isCurrent) },
    Object.keys(SEATS).map((seat) => seatAt(seat, position, replay, isCurrent)),
    h("div", { class: position.is_trick_over ? "trick over" : "trick" }, trick),
  );
}

/** @param {string} seat @param {Position} position @param {Replay} replay @param {boolean} isCurrent */
function seatAt(seat, position, replay, isCurrent) {
  const name = replay.board.players[seat];
  const caption = [SEATS[seat], name !== SEATS[seat] && name, position.roles[seat]];
  const suits = Object.entries(SUITS).map(([suit, symbol]) => {
    const cards = position.hands[seat].filter((card) => card[0] === suit);
    const tiles = cards.map((card) => tile(card, position, replay, isCurrent));
    return h("div", { class: "holding" }, h("span", {}, suited(symbol)), h("div", {}, tiles));
  });
  const isHidden = replay.isHiding && !position.in_view.includes(seat);
  return h(
    "div",
    { key: seat, class: seat === position.turn && "on-turn", style: `grid-area: ${seat}` },
    h("div", { class: "small" }, caption.filter(Boolean).join(" · ")),
    isHidden ? h("div", { class: "face-down" }, "Hidden") : suits,
  );
}

/** @param {string} card @param {Position} position @param {Replay} replay @param {boolean} isCurrent */
function tile(card, position, replay, isCurrent) {
  if (!(card in position.cards)) return h("span", { key: card, class: "tile" }, card[1]);
  const tricks = replay.isHiding ? "" : String(position.cards[card]);
  const worth = !tricks ? "" : position.best.includes(card) ? "best" : "costly";
  const isNext = isCurrent && replay.line[replay.step] === card;
  const said = tricks && ` ${tricks} tricks for declarer${worth === "best" ? ", best" : ""}`;
  const attributes = {
    type: "button",
    key: card,
    class: `tile ${worth} ${isNext ? "next" : ""}`,
    "aria-label": `${inSymbols(card)}${said}`,
    onclick: () => isCurrent && replay.play(card),
  };
  return h("button", attributes, `${card[1]} `, h("small", {}, tricks));
}
