// Which bidding plan does best, where each plan is a tree.

import { Problem } from "../../api.js";
import { count } from "../../state/question.js";
import { comparison } from "../../view/comparison.js";
import { say } from "../../view/toast.js";
import { walkedCard } from "../../view/walked.js";
import { dealsOf, scoringOf } from "../study-fields.js";
import { EXAMPLES } from "./examples.js";
import { blame } from "./faults.js";
import { FIELDS, readText, studyForm } from "./form.js";
import { shelveOlderWork } from "./older-work.js";
import { freeTitle, keepSaved, newEntry, savedStudies, takeDown } from "./shelf.js";
import {
  checkTypes,
  fromLink,
  hasComments,
  plansOf,
  questionOf,
  toLink,
  typesOf,
} from "./study.js";

/** @import {Page, Query, Values} from "../../types.js" */

const IN_THE_FILE = Object.keys(questionOf({ options: [] }));

/** A study is saved from its first edit on, and an edited tree outdates the text. @param {Values} changes @param {Values} question */
function amend(changes, question) {
  const fresh = question.id ? undefined : newEntry(changes.title ?? question.title ?? "");
  const entry = { ...fresh, ...("title" in changes && freeTitle(changes.title, question.id)) };
  if (fresh && question.title && !("title" in changes) && fresh.title !== question.title) {
    say(`You have a study called “${question.title}”, so this is saved as “${fresh.title}”.`);
  }
  if (!IN_THE_FILE.some((key) => key in changes)) return entry;
  if (hasComments(question)) say("The text's comments are dropped. Undo brings them back.");
  return { ...entry, text: "" };
}

/** @param {Values} question @returns {Query} */
function query(question) {
  if (question.unread) throw new Problem({ error: "This has not been read yet.", field: "text" });
  checkTypes(question);
  return {
    route: "run",
    deals: { ...dealsOf(question), types: typesOf(question), seed: count(question.fixed_seed) },
    body: { study: { options: plansOf(question) }, ...scoringOf(question) },
  };
}

shelveOlderWork();

/** @type {Page} */
export const advanced = {
  id: "advanced",
  title: "Advanced",
  intro:
    "Compare bidding plans. Each is a tree that branches on any hand; the first branch that matches is taken.",
  seats: { takes: false, gives: false, types: typesOf, isScored: true },
  action: "Deal and solve",
  examples: Object.fromEntries(
    Object.entries(EXAMPLES).map(([title, study]) => [title, { ...questionOf(study), title }]),
  ),
  fields: FIELDS,
  form: studyForm,
  amend,
  prepare: readText,
  query,
  blame,
  toLink,
  fromLink: (values, saved) => (saved && takeDown(saved)) || fromLink(values),
  first: () => savedStudies()[0],
  attach: keepSaved,
  subject: ({ title }) => title || "study",
  draw: (answer, model) => comparison(answer, model, { trees: walkedCard(answer, model) }),
};
