// Deals that are given to a page: pasted as `text`, or chosen as a file.

import { Problem } from "../api.js";
import { worded } from "../state/faults.js";
import { SEAT_NAMES } from "../state/question.js";
import { h } from "../view/dom.js";
import { chip, row, small } from "../view/elements.js";
import { faultAt } from "../view/fields.js";
import { fileButton } from "../view/sharing.js";
import { VUL } from "./study-fields.js";

/** @import {Model} from "../state/model.js" */
/** @import {Fault, Field, Values} from "../types.js" */

const AS_GIVEN = { "": "As given" };
const MOST_MENDED = 4; // characters in an edit that leaves the deals what they were

/** @type {Field[]} */
export const OVERRIDES = [
  { ...VUL, size: "half", choices: { ...AS_GIVEN, ...VUL.choices } },
  { key: "dealer", label: "Dealer", size: "half", choices: { ...AS_GIVEN, ...SEAT_NAMES } },
];

/** Whether an edit gives other deals, and does not only mend these. @param {Values} changes @param {Values} question */
export function replacesDeals(changes, { text = "", file }) {
  if (!text && !file) return false;
  if ("upload" in changes || !("text" in changes)) return "upload" in changes;
  const [one, other] = [text, changes.text].map((all) => all.replace(/\s/g, ""));
  const shorter = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shorter && one[head] === other[head]) head++;
  while (head + tail < shorter && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return !other || Math.max(one.length, other.length) - head - tail > MOST_MENDED;
}

/** @param {string} label @returns {Field} */
export function pasteField(label) {
  return {
    key: "text",
    label,
    size: "wide",
    kind: "lines",
    needed: true,
    when: ({ file }) => !file,
  };
}

/** A question has a file's name as `file`, and its key here as `upload`. @type {Map<string, Blob>} */
const uploads = new Map();

/** @param {Values} question */
export function source({ text, file, upload: id }) {
  if (!file) return { content: text };
  const content = uploads.get(id);
  if (content) return { content, id };
  throw new Problem({
    error: "A file is not kept across a reload. Choose it again.",
    field: "file",
  });
}

/** @param {Model} model @param {string} label @param {string} formats */
export function fileControls(model, label, formats) {
  const { file } = model.question;
  const take = async (/** @type {File} */ chosen) => {
    const upload = `${Date.now()} ${uploads.size}`;
    // A copy, since the browser refuses to send a file that has changed since it was chosen.
    uploads.set(upload, new Blob([await chosen.arrayBuffer()]));
    model.edit({ file: chosen.name, upload });
    model.ask();
  };
  return h(
    "div",
    { class: "file stack" },
    file &&
      row(
        h("strong", { class: "file-name" }, file),
        chip("Paste deals instead", () => model.edit({ file: "", upload: "" })),
      ),
    faultAt(model, "file"),
    row(fileButton(label, take), small(formats)),
  );
}

/**
 * Lays a problem to the deals, unless it is in one of the `others` fields.
 * @param {Problem} problem @param {Values} question @param {string[]} others
 * @returns {Fault | undefined}
 */
export function blameDeals(problem, { file }, others) {
  if (problem.mayPass || others.includes(problem.body.field ?? "")) return undefined;
  const { message, quote } = worded(problem);
  if (!file) return { place: "text", label: "The deals", message, quote };
  return { place: "file", label: file, message: message.replace("the text", "the file"), quote };
}
