// A page's question: its examples, seats, fields and button.

import { hasSeats, isSame } from "../state/question.js";
import { h } from "./dom.js";
import { button, chip } from "./elements.js";
import { fieldGrid } from "./fields.js";
import { seatsPanel } from "./seats.js";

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
    page.form?.(model) ?? [
      hasSeats(page, question) && seatsPanel(model),
      fieldGrid(model, page.fields),
      page.controls?.(model),
    ],
    actions(model),
  );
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
  return h(
    "div",
    { class: "row", role: "group", "aria-label": "Examples" },
    h("span", { class: "small" }, "Examples"),
    Object.entries(model.page.examples).map(([label, example]) =>
      chip(label, () => model.replace(example), {
        "aria-current": isSame(example, model.question) && "true",
      }),
    ),
  );
}
