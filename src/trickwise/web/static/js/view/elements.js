// The small pieces that every page is made of.

import { h } from "./dom.js";
import { say } from "./toast.js";

/** @import {Child, Values} from "../types.js" */

/** A text with its hearts and diamonds in red. @param {string} text @returns {Child} */
export function suited(text) {
  return text.split(/([♥♦])/).map((part, i) => (i % 2 ? h("span", { class: "red" }, part) : part));
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} click
 * @param {{whyNot?: string | false, [name: string]: unknown}} [options] With `whyNot`, the button
 *   is disabled, and says that when it is pressed or pointed at. The rest are attributes.
 */
export function button(label, click, { whyNot, ...attributes } = {}) {
  const onclick = whyNot ? () => say(whyNot) : click;
  const disabled = whyNot && { "aria-disabled": "true", title: whyNot };
  const all = { type: "button", "data-key": label, onclick, ...disabled, ...attributes };
  return h("button", all, suited(label));
}

/** @type {typeof button} */
export function chip(label, click, options) {
  return button(label, click, { class: "chip", ...options });
}

/**
 * A row of buttons of which one is on.
 * @param {string} label
 * @param {Values} choices
 * @param {string} current
 * @param {(choice: string) => unknown} choose
 * @param {(choice: string) => string | false} [whyNot]
 */
export function switcher(label, choices, current, choose, whyNot) {
  const buttons = Object.entries(choices).map(([value, text]) =>
    button(text, () => choose(value), {
      "aria-pressed": String(value === current),
      whyNot: whyNot?.(value),
    }),
  );
  return h("div", { class: "switch", role: "group", "aria-label": label }, buttons);
}

/**
 * A part of a form that is closed until it is wanted.
 * @param {import("../state/model.js").Model} model
 * @param {string} key
 * @param {Child} summary
 * @param {Child} content
 * @param {boolean} mustShow Such as when it holds a fault.
 */
export function fold(model, key, summary, content, mustShow) {
  const ontoggle = (/** @type {Event} */ { target }) =>
    model.show({ [key]: /** @type {HTMLDetailsElement} */ (target).open ? "open" : "" });
  const open = mustShow || Boolean(model.shown[key]);
  return h("details", { key, class: "fold", open, ontoggle }, h("summary", {}, summary), content);
}

/** @param {Child[]} children */
export function card(...children) {
  return h("section", { class: "card stack" }, children);
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "row" }, children);
}

/** @param {string} text */
export function small(text) {
  return h("p", { class: "small" }, suited(text));
}
