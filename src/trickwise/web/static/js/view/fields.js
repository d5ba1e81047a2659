// Labelled boxes, each with its own error.

import { editVul } from "../state/following.js";
import { applying } from "../state/question.js";
import { h } from "./dom.js";
import { small } from "./elements.js";
import { faultText } from "./messages.js";

/** @import {Model} from "../state/model.js" */
/** @import {Field, Values} from "../types.js" */

/** Phones must not capitalise or correct: m12 and M12 are different hands. */
const VERBATIM = {
  autocapitalize: "none",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/** Those of the fields that apply, each tied to its key of the question. @param {Model} model @param {Field[]} fields */
export function fieldGrid(model, fields) {
  const boxes = applying(fields, model.question).map((field) =>
    box(model, field, model.question[field.key], (text, typedIn) =>
      field.key === "vul" ? editVul(model, text) : model.edit({ [field.key]: text }, typedIn),
    ),
  );
  return h("div", { class: "fields" }, boxes);
}

/**
 * @param {Model} model
 * @param {Field} field
 * @param {string | undefined} text
 * @param {(text: string, typedIn?: string) => void} set A pick from a list is typed in no box.
 * @param {Record<string, unknown>} [attributes]
 */
export function box(model, field, text = "", set, attributes = {}) {
  const { key, label, size = "", choices, suggestions, note } = field;
  // An empty box is not yet an error: the player may be on the way to filling it.
  const isExcused = !text.trim() && model.failure?.during === "typing";
  const fault = !isExcused && faultAt(model, key);
  const common = {
    name: key,
    "data-key": key,
    oninput: (/** @type {Event} */ event) => set(textOf(event), choices ? undefined : key),
    ...attributes,
    ...(fault && { "aria-invalid": "true", "aria-describedby": `${key}-fault` }),
  };
  return h(
    "div",
    { key, class: `box ${size}` },
    h("label", {}, h("span", {}, label), control(field, text, common)),
    suggestions && suggestionList(field.label, suggestions, text, set),
    fault || (note && small(note)),
  );
}

/** A box that is no part of the page's question. @param {Field} field @param {string | undefined} text @param {(text: string) => void} set */
export function plainBox(field, text = "", set) {
  const { key, label, size = "" } = field;
  const oninput = (/** @type {Event} */ event) => set(textOf(event));
  const typed = control(field, text, { name: key, oninput });
  return h("div", { key, class: `box ${size}` }, h("label", {}, h("span", {}, label), typed));
}

/** The error that belongs at this place in the form, if there is one. @param {Model} model @param {string} place */
export function faultAt({ failure }, place) {
  if (failure?.place !== place) return false;
  // Its box may widen to hold it, but not under the hands of someone who is typing.
  const look = failure.during === "typing" ? "at-fault" : "at-fault roomy";
  return h("div", { class: look, id: `${place}-fault`, role: "alert" }, faultText(failure));
}

/** @param {Event} event */
function textOf({ target }) {
  return /** @type {HTMLInputElement} */ (target).value;
}

/** @param {Field} field @param {string} value @param {Record<string, unknown>} common */
function control({ choices, kind, hint }, value, common) {
  if (choices) {
    // A link may hold a value that is not on the list. It applies, so it is shown.
    const all = !value || value in choices ? choices : { ...choices, [value]: value };
    return h("select", { ...common, value: value || Object.keys(all)[0] }, options(all));
  }
  const typed = { ...VERBATIM, placeholder: hint, value, ...common };
  if (kind === "lines") return h("textarea", { rows: "8", ...typed });
  if (kind === "wraps") return h("textarea", { rows: "1", class: "wraps", onkeydown, ...typed });
  return h("input", { ...typed, type: "text", inputmode: kind && "numeric" });
}

/** A box that wraps is still one line, so Enter asks the question. @param {KeyboardEvent} event */
function onkeydown(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  /** @type {HTMLTextAreaElement} */ (event.target).form?.requestSubmit();
}

/** @param {Values} choices */
function options(choices) {
  return Object.entries(choices).map(([value, label]) => h("option", { value }, label));
}

/** @param {string} label @param {Record<string, Values>} lists @param {string} text @param {(text: string) => void} set */
function suggestionList(label, lists, text, set) {
  const attributes = {
    "aria-label": `${label}, from a list`,
    value: Object.values(lists).some((list) => text in list) ? text : "",
    oninput: (/** @type {Event} */ event) => set(textOf(event)),
  };
  return h(
    "select",
    attributes,
    options({ "": "Pick from a list…" }),
    Object.entries(lists).map(([heading, list]) =>
      h("optgroup", { label: heading }, options(list)),
    ),
  );
}
