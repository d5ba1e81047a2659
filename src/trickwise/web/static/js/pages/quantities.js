// Quantities to pick for a table's rows and columns. Help lists the rest.

import { SEAT_NAMES } from "../state/question.js";

/** @import {Values} from "../types.js" */

const OF_ANY = {
  hcp: "points",
  spades: "spades",
  hearts: "hearts",
  diamonds: "diamonds",
  clubs: "clubs",
  aces: "aces",
  kings: "kings",
  controls: "controls",
  losers: "losers",
  nltc: "new losing trick count",
  quicktricks: "quick tricks",
  playingtricks: "playing tricks",
};
const OF_A_HAND = {
  ...OF_ANY,
  pattern: "pattern",
  longest: "longest suit",
  shortest: "shortest suit",
};
const OF_A_SIDE = { ...OF_ANY, fit: "best fit", tricks: "tricks in the best strain", par: "par" };

/** @param {string} owner @param {string} name @param {Values} quantities @returns {[string, Values]} */
function listFor(owner, name, quantities) {
  const entries = Object.entries(quantities).map(([quantity, words]) => [
    `${quantity}(${owner})`,
    `${name}'s ${words}`,
  ]);
  return [name, Object.fromEntries(entries)];
}

export const QUANTITIES = Object.fromEntries([
  listFor("south", SEAT_NAMES.south, OF_A_HAND),
  listFor("north", SEAT_NAMES.north, OF_A_HAND),
  listFor("ns", "N–S", OF_A_SIDE),
  listFor("west", SEAT_NAMES.west, OF_A_HAND),
  listFor("east", SEAT_NAMES.east, OF_A_HAND),
  listFor("ew", "E–W", OF_A_SIDE),
]);
