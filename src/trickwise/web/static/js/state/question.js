// Reading a question: its seats, its numbers, and whether it is fit to send.

import { Problem } from "../api.js";

/** @import {Field, Page, Values} from "../types.js" */

export const SEAT_NAMES = { north: "North", east: "East", south: "South", west: "West" };
const AUCTION_KEYS = ["auction", "dealer", "system", "ew_system"];
const SETTING_KEYS = [...Object.keys(SEAT_NAMES), "where", ...AUCTION_KEYS];
/** After an auction, an empty seat has the auction's reading. This one has been emptied of that. */
export const ANY_HAND = " ";

/** @param {Values} question @returns {Values} */
export function settingOf(question) {
  return Object.fromEntries(SETTING_KEYS.map((key) => [key, question[key] ?? ""]));
}

/** @param {Values} question */
export function hasAuction({ auction }) {
  return Boolean(optional(auction));
}

/** @param {Values} question @returns {Values} */
export function auctionOf(question) {
  return filled(question, [...AUCTION_KEYS, "vul"]);
}

/** Par needs a dealer and a vulnerability, even with no auction. @param {Partial<Values>} texts */
export function speaksOfPar(texts) {
  return Object.values(texts).some((text) => /\bpar\b/i.test(text ?? ""));
}

/** The setting as the server takes it. @param {Values} question */
export function handsOf(question) {
  const keys = SETTING_KEYS.filter((key) => hasAuction(question) || !AUCTION_KEYS.includes(key));
  const hands = filled(question, keys);
  return speaksOfPar(hands) ? { ...hands, ...filled(question, ["dealer", "vul"]) } : hands;
}

/** @param {Values} question @param {string[]} keys @returns {Values} */
function filled(question, keys) {
  return Object.fromEntries(keys.filter((key) => question[key]).map((key) => [key, question[key]]));
}

/** @param {Page} page @param {Values} question */
export function hasSeats({ seats }, question) {
  return Boolean(seats && (seats.when?.(question) ?? true));
}

/** @param {Field[]} fields @param {Values} question */
export function applying(fields, question) {
  return fields.filter((field) => field.when?.(question) ?? true);
}

/** An empty box is the same as none. @param {Values} one @param {Values} other */
export function isSame(one, other) {
  return Object.keys({ ...one, ...other }).every((key) => (one[key] ?? "") === (other[key] ?? ""));
}

/** @param {string | undefined} text */
export function optional(text) {
  return text?.trim() || undefined;
}

/** A typed number. One that is too long to hold, or is no number, stays a text. */
export function count(text = "") {
  const digits = optional(text)?.replace(/[,\s](?=\d{3}(\D|$))/g, "");
  return digits && /^\d{1,15}$/.test(digits) ? Number(digits) : digits;
}

/** Throws for the first box that is not fit to send. @param {Field[]} fields @param {Values} question */
export function check(fields, question) {
  for (const field of applying(fields, question)) {
    const text = optional(question[field.key]);
    const error = text ? numberFault(field, text) : field.needed && "Fill this in.";
    if (error) throw new Problem({ error, field: field.key });
  }
}

/** @param {Field} field @param {string} text */
function numberFault({ kind, least = 1, most = Infinity }, text) {
  const digits = String(count(text));
  const fits = /^\d+$/.test(digits) && Number(digits) >= least && Number(digits) <= most;
  if (kind !== "number" || fits) return "";
  return `Write a whole number from ${least} ${most === Infinity ? "up" : `to ${most}`}.`;
}
