// Advanced's form: which study it is, and that study as a tree or as a text.

import * as api from "../../api.js";
import { worded } from "../../state/faults.js";
import { check } from "../../state/question.js";
import { h } from "../../view/dom.js";
import { button, row, small, switcher } from "../../view/elements.js";
import { box, fieldGrid } from "../../view/fields.js";
import { notice } from "../../view/messages.js";
import { seatsPanel } from "../../view/seats.js";
import { fileButton, save, withoutExtension } from "../../view/sharing.js";
import { say } from "../../view/toast.js";
import { DEALS, PAR_DEALER, SIDE, VUL, WHY, whyBoxes, whyOf } from "../study-fields.js";
import { treeEditor, typesEditor } from "./editor.js";
import { discard, isStoring, newEntry, savedStudies, takeDown } from "./shelf.js";
import { checkTypes, hasComments, questionOf, studyOf } from "./study.js";

/** @import {Model} from "../../state/model.js" */
/** @import {Field, Values} from "../../types.js" */

/** @type {Field[]} */
const TREE_VIEW_FIELDS = [
  { ...VUL, aliases: ["study.vul"] },
  PAR_DEALER,
  ...SIDE.map((field) => ({ ...field, aliases: ["study.side"] })),
  { ...DEALS, aliases: ["study.deals"] },
  {
    key: "fixed_seed",
    label: "Seed",
    size: "wide",
    kind: "number",
    least: 0,
    hint: "empty, for fresh deals each time",
    aliases: ["seed", "study.seed"],
  },
];
export const FIELDS = [...TREE_VIEW_FIELDS, ...WHY];

const BLANK = { ...questionOf({ options: [{ name: "Option 1" }] }), title: "New study" };
const NOT_STORING = "This browser is not keeping your studies. Export them before you close it.";
const COMMENTS = "The text has comments. A change made here drops them.";

/** @param {Model} model */
export function studyForm(model) {
  const { question, failure } = model;
  const view = question.view === "text" || (question.unread && failure) ? "text" : "tree";
  const choose = (/** @type {string} */ choice) => model.aside(() => showView(model, choice));
  return [
    shelfControls(model),
    switcher("View", { tree: "Tree", text: "Text" }, view, choose),
    view === "text" ? textView(model) : question.unread ? small("Reading…") : treeView(model),
    h("div", { key: "why" }, fieldGrid(model, WHY)),
  ];
}

/** The fields that a text stands for. @param {Values} question @param {AbortSignal} [signal] @returns {Promise<Values>} */
export async function readText({ text = "", unread, view }, signal) {
  if (!unread) return {};
  const { study } = await api.parseStudy(text, signal);
  const why = study.why ? whyBoxes(study.why) : {};
  return {
    ...questionOf(study),
    ...why,
    unread: "",
    text: view === "text" ? text : worthKeeping(text),
  };
}

/** JSON has no comments, and TOML is easier to edit. @param {string} text */
function worthKeeping(text) {
  return text.trimStart().startsWith("{") ? "" : text;
}

/** @param {Model} model */
function treeView(model) {
  return [
    hasComments(model.question) && notice(COMMENTS),
    seatsPanel(model),
    typesEditor(model),
    fieldGrid(model, TREE_VIEW_FIELDS),
    treeEditor(model),
  ];
}

/** @param {Model} model */
function textView(model) {
  const set = (/** @type {string} */ text) =>
    model.edit({ text, unread: "yes", view: "text" }, "text");
  /** @type {Field} */
  const field = { key: "text", label: "The study file", kind: "lines" };
  return box(model, field, model.question.text, set, { rows: "22" });
}

/** @param {Model} model */
function shelfControls(model) {
  const { id = "", title, wanted } = model.question;
  const note = wanted && `That name is taken, so this is saved as “${title}”.`;
  const saved = savedStudies().map((study) => [study.id, study.title || "No name"]);
  const choices = Object.fromEntries(id ? saved : [["", "Saved once you change it"], ...saved]);
  const open = (/** @type {string} */ chosen) => model.replace(takeDown(chosen) ?? model.question);
  const remove = () => {
    discard(id);
    model.replace(BLANK);
    say(`“${title}” is deleted. Undo brings it back.`);
  };
  return h(
    "div",
    { class: "shelf stack" },
    h(
      "div",
      { class: "fields" },
      box(
        model,
        { key: "title", label: "This study's name", size: "half", note },
        wanted || title,
        (text) => model.edit({ title: text }, "title"),
      ),
      box(model, { key: "saved", label: "My studies", size: "half", choices }, id, open),
    ),
    row(
      button("New", () => model.replace(BLANK)),
      fileButton("Import", (file) => model.aside(() => importFile(model, file))),
      button("Export", () => model.aside(() => exportFile(model))),
      button("Delete", remove, { whyNot: !id && "This study has not been saved." }),
    ),
    !isStoring() && notice(NOT_STORING),
  );
}

/** The study as a file that is sure to be read back. @param {Values} question */
async function fileText(question) {
  await readText(question);
  if (question.text || question.unread) return question.text ?? "";
  check(TREE_VIEW_FIELDS, question);
  checkTypes(question);
  return (await api.studyText(studyOf(question))).text;
}

/** @param {Model} model @param {string} view */
async function showView(model, view) {
  const { question } = model;
  const changes = view === "text" ? { text: await fileText(question) } : await readText(question);
  if (model.question === question) model.replace({ ...question, ...changes, view });
  else await showView(model, view); // it was read or edited meanwhile
}

/** @param {Model} model */
async function exportFile({ question }) {
  const [file, about] = [await fileText(question), { name: question.title, why: whyOf(question) }];
  const study = { ...(await api.parseStudy(file)).study, ...about };
  const { text } = await api.studyText(study, worthKeeping(file));
  save(new Blob([text]), question.title || "study", "toml");
}

/** @param {Model} model @param {File} file */
async function importFile(model, file) {
  const { study, text } = await api.parseStudy(file).catch((error) => {
    const problem = api.asProblem(error);
    if (problem.mayPass) throw problem;
    // The fault is in the file, and not in any box of the study that is open.
    const reason = `${file.name} was not imported. ${worded(problem).message}`;
    throw new api.Problem({ ...problem.body, error: reason, reason, field: null });
  });
  if (!study.options.length && !study.seats && !study.auction && !study.name) {
    throw new api.Problem({ error: `${file.name} was not imported. It holds no study.` });
  }
  const entry = newEntry(study.name || withoutExtension(file.name));
  model.replace({
    ...questionOf(study),
    ...whyBoxes(study.why ?? ""),
    ...entry,
    text: worthKeeping(text),
  });
}
