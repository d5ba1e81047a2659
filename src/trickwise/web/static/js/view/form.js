// A page's question: its examples, seats, fields and button.

import { hasSeats, isSame } from "../state/question.js";
import { h } from "./dom.js";
import { button, chip, fold } from "./elements.js";
import { fieldGrid } from "./fields.js";
import { briefSeats, seatsPanel } from "./seats.js";

/** @import {Model} from "../state/model.js" */

/** @param {Model} model */
export function form(model) {
  const { page, question } = model;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    model.ask();
  };
  return h(
    "form",
    { class: "card stack", onsubmit },
    examples(model),
    page.form?.(model) ??
      briefForm(model) ?? [
        hasSeats(page, question) && seatsPanel(model),
        fieldGrid(model, page.fields),
        page.controls?.(model),
      ],
    actions(model),
  );
}

/** Only what a first question needs, with the rest under "More". @param {Model} model */
function briefForm(model) {
  const { page, question, failure } = model;
  if (!page.essential) return undefined;
  const first = page.fields.filter(({ key }) => page.essential?.includes(key));
  const rest = page.fields.filter((field) => !first.includes(field));
  const seats = briefSeats(model);
  const places = [...rest.map(({ key }) => key), "where", "setting", "system", "ew_system"];
  const mustShow = Boolean(question.where) || places.includes(failure?.place ?? "");
  const more = h("div", { class: "stack" }, fieldGrid(model, rest), seats.more);
  return [seats.first, fieldGrid(model, first), fold(model, "more", "More", more, mustShow)];
}

/** @param {Model} model */
function actions(model) {
  const { past, future } = model.steps;
  const { action } = model.page;
  return h(
    "div",
    { class: "actions row" },
    action && h("button", { class: "primary" }, action),
    button("Undo", () => model.undo(), { whyNot: !past.length && "There is nothing to undo." }),
    button("Redo", () => model.redo(), { whyNot: !future.length && "There is nothing to redo." }),
  );
}

/** @param {Model} model */
function examples(model) {
  const { page, question } = model;
  const kept = Object.fromEntries((page.keeps ?? []).map((key) => [key, question[key] ?? ""]));
  return h(
    "div",
    { class: "examples row", role: "group", "aria-label": "Examples" },
    h("span", { class: "small" }, "Examples"),
    Object.entries(page.examples).map(([label, example]) =>
      chip(label, () => model.replace({ ...example, ...kept }), {
        "aria-current": isSame({ ...example, ...kept }, question) && "true",
      }),
    ),
  );
}
