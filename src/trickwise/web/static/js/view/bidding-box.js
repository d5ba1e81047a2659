// Calls to tap.

import { SEAT_NAMES } from "../state/question.js";
import { h } from "./dom.js";
import { button, row } from "./elements.js";

/** @import {Found} from "../state/lookups.js" */
/** @import {Bidding} from "../types.js" */

const STRAINS = { C: "♣", D: "♦", H: "♥", S: "♠", NT: "NT" };
const LEVELS = [1, 2, 3, 4, 5, 6, 7];

/** The calls as they were last tapped, since the next tap may come before those have been read. @type {string[]} */
let tapped = [];

/** @param {string} text @param {Found<Bidding>} found @param {(auction: string) => void} set */
export function biddingBox(text, { value, isCurrent }, set) {
  const isAhead = !(value && isCurrent) && text === tapped.join(" ");
  const known = isAhead ? tapped : isCurrent && value?.written;
  const calls = known || text.split(/\s+/).filter(Boolean);
  const write = (/** @type {string[]} */ all) => {
    tapped = all;
    set(all.join(" "));
  };
  const last = calls.at(-1) ?? "";
  const isTheirs = calls.some((one) => one.startsWith("(")) && !last.startsWith("(");
  /** @param {string} label @param {string} call @param {string} [needs] */
  const key = (label, call, needs = call) => {
    const isRepeat = call !== "P" && [call, `(${call})`].includes(last);
    const isLegal = known && value?.legal.includes(needs) && !isRepeat;
    return button(label, () => write([...calls, isTheirs && call !== "AP" ? `(${call})` : call]), {
      whyNot: !isLegal && "That call cannot be made now.",
    });
  };
  const whyNot = !calls.length && "Nobody has called yet.";
  const turn = value && (value.turn ? `${SEAT_NAMES[value.turn]} to call` : "The auction is over");
  return h(
    "div",
    { class: "bidding stack", role: "group", "aria-label": "Calls" },
    row(
      h("strong", { role: "status" }, turn),
      button("Take back", () => write(calls.slice(0, -1)), { whyNot }),
      button("Clear", () => write([]), { whyNot }),
    ),
    h(
      "div",
      { class: "bidding-box" },
      key("Pass", "P"),
      key("X", "X"),
      key("XX", "XX"),
      key("All pass", "AP", "P"),
      LEVELS.map((level) =>
        Object.entries(STRAINS).map(([letters, symbol]) => key(level + symbol, level + letters)),
      ),
    ),
  );
}
