// The auction above the seats: typed, or tapped on a bidding box.

import { worded } from "../state/faults.js";
import { editSeats } from "../state/following.js";
import { optional, SEAT_NAMES } from "../state/question.js";
import { biddingBox } from "./bidding-box.js";
import { h } from "./dom.js";
import { chip, small, suited } from "./elements.js";
import { box } from "./fields.js";
import { faultText } from "./messages.js";
import { fileButton } from "./sharing.js";
import { say } from "./toast.js";

/** @import {Found} from "../state/lookups.js" */
/** @import {Model} from "../state/model.js" */
/** @import {Bidding, Child, Field, Values} from "../types.js" */
/** @typedef {(auction: string, typedIn?: string) => void} SetAuction */

const AUCTION = { key: "auction", label: "Auction", hint: "optional, such as 1NT-2C or 1S-(2H)-X" };
const SYSTEMS = {
  standard: "Standard (2/1)",
  sayc: "Standard American",
  acol: "Acol",
  unknown: "Not known",
};
const JUDGEMENT =
  "These limits always hold. Within them, and in any other call, the hands follow how experts bid. Write in a seat to replace its calls, or start with “also” to add to them.";
const REFILLED = "The seats are filled from the auction. Undo brings back what was there.";

/**
 * @param {Model} model
 * @param {Found<Bidding>} found
 * @param {string[]} described The seats with a description of their own, which a new call replaces.
 */
export function auctionPanel(model, found, described) {
  const { question, shown } = model;
  const [text, isOpen] = [question.auction ?? "", Boolean(shown.biddingBox)];
  /** @type {SetAuction} */
  const set = (auction, typedIn) => {
    const refilled = auction.trim() ? described : [];
    if (refilled.some((seat) => question[seat].trim())) say(REFILLED);
    const emptied = Object.fromEntries(refilled.map((seat) => [seat, ""]));
    editSeats(model, { auction, ...emptied }, typedIn);
  };
  const toggle = () => model.show({ biddingBox: isOpen ? "" : "open" });
  const isFaulty = Boolean(found.problem && !found.problem.mayPass);
  const attributes = { "aria-describedby": "auction-reading", "aria-invalid": isFaulty && "true" };
  return h(
    "div",
    { class: "auction stack" },
    h(
      "div",
      { class: "line" },
      box(model, { ...AUCTION, size: "grows", kind: "wraps" }, text, set, attributes),
      chip("Bidding box", toggle, { "aria-expanded": String(isOpen) }),
    ),
    isOpen && biddingBox(text, found, set),
    h(
      "div",
      { class: "reading small", id: "auction-reading", hidden: model.failure?.place === "auction" },
      found.problem && isFaulty && faultText(worded(found.problem)),
      found.value && (optional(text) || isOpen) && meanings(found.value),
    ),
  );
}

/** @param {Bidding} bidding */
function meanings({ headline, calls, notes }) {
  const lines = calls.map(([seat, call, meaning]) =>
    h("li", {}, h("strong", {}, suited(`${seat} ${call}`)), suited(` ${meaning}`)),
  );
  return [
    calls.length
      ? h(
          "details",
          {},
          h("summary", {}, suited(`${headline}. What each call showed`)),
          h("ul", {}, lines),
          small(JUDGEMENT),
        )
      : `${headline}.`,
    notes.map((message) => faultText({ message })),
  ];
}

/** Who calls first, and by what system. @param {Model} model */
export function agreements(model) {
  const { question, shown } = model;
  if (!optional(question.auction) && !shown.biddingBox) return null;
  /** @param {string} key @param {string} label @param {Values} choices */
  const list = (key, label, choices) => {
    const chosen = question[key] ?? "";
    const own = chosen.includes("\n") && { [chosen]: "Your own" };
    /** @type {Field} */
    const field = { key, label, size: "half", choices: { ...choices, ...own } };
    return box(model, field, chosen, (value) => editSeats(model, { [key]: value }));
  };
  const useOwn = async (/** @type {File} */ file) =>
    editSeats(model, { system: `${await file.text()}\n` });
  const halves = (/** @type {Child[]} */ ...parts) => h("div", { class: "fields" }, parts);
  return [
    halves(list("dealer", "First to call", SEAT_NAMES), list("system", "System", SYSTEMS)),
    h(
      "details",
      { class: "systems", open: Boolean(question.ew_system) },
      h("summary", { class: "small" }, "Other systems"),
      halves(
        list("ew_system", "East–West play", { "": "The same", ...SYSTEMS }),
        h("div", { class: "half" }, fileButton("Use a system file", useOwn)),
      ),
    ),
  ];
}
