// Labelled inputs, each tied to one key of an object.

import { button, h } from "./dom.js";

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {"half" | "wide" | "grows"} [size]
 * @property {Record<string, string>} [choices] By value, for a list to choose from.
 * @property {"number" | "lines"} [kind]
 * @property {string} [hint]
 * @property {(values: Record<string, string>) => boolean} [when] Whether it applies.
 */

/** Phones must not capitalise or correct: m12 and M12 are different hands. */
export const VERBATIM = {
  autocapitalize: "none",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
};

/** @type {Field} */
export const VUL = {
  key: "vul",
  label: "Vulnerable",
  choices: { none: "Nobody", ns: "N–S", ew: "E–W", both: "Both" },
};
/** @type {Field} */
export const SIDE = { key: "side", label: "Scores for", choices: { ns: "N–S", ew: "E–W" } };
/** @type {Field} */
export const DEALS = { key: "deals", label: "Deals", kind: "number", hint: "500" };
export const SEAT_NAMES = { north: "North", east: "East", south: "South", west: "West" };

/**
 * @param {Field} field
 * @param {Record<string, any>} values
 * @param {(key: string) => void} changed
 * @param {string} [name] What the server calls it in an error.
 */
export function input(field, values, changed, name = field.key) {
  const common = { name, "data-key": name };
  const text = { ...common, ...VERBATIM, placeholder: field.hint };
  const choices = Object.entries(field.choices ?? {});
  const control = field.choices
    ? h(
        "select",
        common,
        choices.map(([value, label]) => h("option", { value }, label)),
      )
    : field.kind === "lines"
      ? h("textarea", { ...text, rows: "8" })
      : h("input", { ...text, type: "text", inputmode: field.kind && "numeric" });
  control.value = values[field.key] ?? "";
  if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
  control.addEventListener("input", () => {
    values[field.key] = control.value;
    changed(field.key);
  });
  return h("label", { class: field.size }, h("span", {}, field.label), control);
}

/**
 * A typed number. Anything else goes to the server as it is, which then names the mistake.
 * @param {string | number | undefined} text
 */
export function count(text) {
  const digits = String(text ?? "")
    .trim()
    .replace(/[, ](?=\d{3})/g, "");
  return digits === "" ? undefined : /^\d+$/.test(digits) ? Number(digits) : digits;
}

/**
 * A row of buttons of which one is on.
 * @param {string} label
 * @param {Record<string, string>} choices
 * @param {string} current
 * @param {(choice: string) => void} choose
 * @param {(choice: string) => boolean} [enabled]
 */
export function switcher(label, choices, current, choose, enabled = () => true) {
  return h(
    "div",
    { class: "switch", role: "group", "aria-label": label },
    Object.entries(choices).map(([value, text]) =>
      button(text, () => choose(value), {
        "aria-pressed": String(value === current),
        disabled: !enabled(value),
      }),
    ),
  );
}

/** @template T @param {Record<string, T>} examples @param {(example: T) => void} choose */
export function exampleChips(examples, choose) {
  return h(
    "div",
    { class: "row", role: "group", "aria-label": "Examples" },
    h("span", { class: "small" }, "Examples"),
    Object.entries(examples).map(([label, one]) =>
      button(label, () => choose(one), { class: "chip" }),
    ),
  );
}
