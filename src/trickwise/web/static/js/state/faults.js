// Finds the box that a problem is about, and puts the problem in that box's words.

import { applying, hasSeats, SEAT_NAMES } from "./question.js";

/** @import {Problem} from "../api.js" */
/** @import {Fault, Field, Page, Values} from "../types.js" */

/** @type {Field[]} */
const SETTING = Object.entries({
  ...SEAT_NAMES,
  auction: "Auction",
  system: "System",
  ew_system: "East–West play",
  hand: "Your hand",
  where: "The whole deal",
  setting: "The hands",
}).map(([key, label]) => ({ key, label }));

/** @param {Problem} problem @param {Page} page @param {Values} question @returns {Fault} */
export function faultOf(problem, page, question) {
  const own = page.blame?.(problem, question);
  if (own) return own;
  const fields = [...applying(page.fields, question), ...(hasSeats(page, question) ? SETTING : [])];
  const name = problem.body.field ?? "";
  const field = named(fields, name) ?? named(fields, name.split(".")[0]);
  return { place: field?.key ?? null, label: field?.label ?? "", ...worded(problem, fields) };
}

/**
 * @param {Problem} problem
 * @param {Field[]} [fields] Their labels replace the keys that the server quotes.
 * @returns {Pick<Fault, "message" | "quote">}
 */
export function worded({ message, body: { reason, text, position } }, fields = []) {
  if (reason && text !== undefined && position !== undefined) {
    return { message: reason, quote: { text, position } };
  }
  const bare = message.replace(/^In '\w+': | \('\w+'\)(?=\.$)/g, "");
  const labelled = bare.replace(/'(\w+)'/g, (quoted, name) => {
    const field = named(fields, name);
    return field ? `“${field.label}”` : quoted;
  });
  return { message: labelled };
}

/** @param {Field[]} fields @param {string} name */
function named(fields, name) {
  return (
    fields.find(({ aliases }) => aliases?.includes(name)) ?? fields.find(({ key }) => key === name)
  );
}
