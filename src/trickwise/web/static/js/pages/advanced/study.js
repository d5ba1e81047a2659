// A study as a question, and back.
//
// Besides the usual fields, the question has:
//   options, types  the trees, and the hand types as pairs, both as JSON
//   fixed_seed      the study's own seed, as against the seed of one run
//   id, title       which saved study it is. One that has not been changed yet has no id
//   wanted          the name as it was typed, while another study has that
//   text            the study file as it was typed or imported, until the tree is edited
//   unread          set while the text is ahead of the other fields
//   view            "text" while the Text view is open

import { Problem } from "../../api.js";
import {
  ANY_HAND,
  auctionOf,
  count,
  handsOf,
  hasAuction,
  optional,
  SEAT_NAMES,
  settingOf,
  speaksOfPar,
} from "../../state/question.js";
import { dealerOf } from "../study-fields.js";

/** @import {Plan, Study, Values} from "../../types.js" */

/** @param {Study} study @returns {Values} */
export function questionOf({
  options,
  seats,
  types,
  vul,
  side,
  deals,
  seed,
  name: _,
  why: __,
  ...setting
}) {
  const blank = setting.auction ? ANY_HAND : "";
  const texts = Object.entries(seats ?? {}).map(([seat, text]) => [seat, text || blank]);
  return {
    ...settingOf({ ...setting, ...Object.fromEntries(texts) }),
    options: JSON.stringify(options),
    types: JSON.stringify(Object.entries(types ?? {})),
    vul: vul ?? "",
    side: side ?? "",
    deals: String(deals ?? ""),
    fixed_seed: String(seed ?? ""),
  };
}

/** @param {Values} question @returns {Study} */
export function studyOf(question) {
  const seats = Object.keys(SEAT_NAMES).filter((seat) => question[seat]);
  return {
    ...(hasAuction(question) && auctionOf(question)),
    ...(speaksOfPar({ ...handsOf(question), options: question.options }) && dealerOf(question)),
    seats: Object.fromEntries(seats.map((seat) => [seat, question[seat]])),
    where: question.where || undefined,
    types: typesOf(question),
    vul: optional(question.vul),
    side: optional(question.side),
    deals: count(question.deals),
    seed: count(question.fixed_seed),
    options: plansOf(question),
  };
}

/** @param {Values} question @returns {Plan[]} */
export function plansOf({ options }) {
  return JSON.parse(options || "[]");
}

/** Each hand type's name and description. @param {Values} question @returns {[string, string][]} */
export function typeRows({ types }) {
  return JSON.parse(types || "[]");
}

/** A row that is still blank is no type yet. @param {Values} question @returns {Values} */
export function typesOf(question) {
  return Object.fromEntries(typeRows(question).filter(([name, text]) => name || text));
}

/** One of two types with the same name would be dropped. @param {Values} question */
export function checkTypes(question) {
  const names = typeRows(question).map(([name]) => name);
  const twice = names.find((name, index) => name && names.indexOf(name) < index);
  if (twice) throw new Problem({ error: `Two hand types are called ${twice}.`, field: "types" });
}

/** A # may also be part of a template, and then it is in the study too. @param {Values} question */
export function hasComments(question) {
  const marks = (text = "") => text.split("#").length;
  return marks(question.text) > marks(JSON.stringify(studyOf(question)));
}

/** A link holds the study's file, as JSON unless the text has not been read. @param {Values} question */
export function toLink(question) {
  const { title, why, quantity, double_dummy, text, unread } = question;
  const study = unread ? text : JSON.stringify(studyOf(question));
  return { title, why, quantity, double_dummy, study };
}

/** The server reads the study, as it does any text. @param {Values} link @returns {Values} */
export function fromLink(link) {
  const { title = "From a link", why = "", quantity = "", double_dummy = "", study = "" } = link;
  return { title, why, quantity, double_dummy, text: withCountedDeals(study), unread: "yes" };
}

/** Older links hold Deals just as it was typed, such as "" or "1,000". @param {string} text */
function withCountedDeals(text) {
  try {
    const study = JSON.parse(text);
    if (typeof study.deals !== "string") return text;
    return JSON.stringify({ ...study, deals: count(study.deals) });
  } catch {
    return text;
  }
}
