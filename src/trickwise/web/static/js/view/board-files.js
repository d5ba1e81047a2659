// Downloading a set of boards in any format, or printing its hand record.

import * as api from "../api.js";
import { STARTING } from "../state/model.js";
import { SEAT_NAMES } from "../state/question.js";
import { h } from "./dom.js";
import { button, card, row } from "./elements.js";
import { plainBox } from "./fields.js";
import { notice, progressBar } from "./messages.js";
import { save, saveResult } from "./sharing.js";

/** @import {Model} from "../state/model.js" */
/** @import {Answer, Field, Progress, Query} from "../types.js" */
/** @typedef {(choice: {format: string, quiz?: string}) => Query} Asker */
/** @typedef {{progress?: Progress, work?: AbortController, warnings?: string[]}} Making */

/** @type {Field} */
const FORMAT = {
  key: "format",
  label: "File",
  size: "half",
  choices: {
    pbn: "PBN",
    lin: "LIN, for BBO",
    html: "Hand record",
    bri: "BRI, for a machine",
    dge: "DGE, for a machine",
    csv: "CSV",
    txt: "Plain lines",
  },
};
/** @type {Field} */
const QUIZ = {
  key: "quiz",
  label: "Print as a quiz for",
  size: "half",
  choices: { "": "No quiz", ...SEAT_NAMES },
};

/** The latest file of each answer. @type {WeakMap<Answer, Making>} */
const making = new WeakMap();

/**
 * @param {Model} model
 * @param {Asker} ask
 * @param {string} [solved] The boards' own name, if the answer is their results. A PBN then has those.
 */
export function boardFiles(model, ask, solved) {
  const { answered, shown } = model;
  if (!answered) return null;
  const { format = "pbn", quiz } = shown;
  const { progress, work, warnings = [] } = making.get(answered.answer) ?? {};
  const note = (/** @type {Making} */ state) => {
    making.set(answered.answer, state);
    model.show({});
  };

  /** @param {string} kind @param {(file: Blob) => unknown} use */
  const make = (kind, use) =>
    model.aside(async () => {
      work?.abort();
      const mine = new AbortController();
      const onProgress = (/** @type {Progress} */ now) => note({ progress: now, work: mine });
      onProgress(STARTING);
      const choice = { format: kind, quiz: (kind === "html" && quiz) || undefined };
      try {
        const made = await api.boardsFile(ask(choice), { signal: mine.signal, onProgress });
        note({ warnings: made.warnings.filter((one) => !answered.answer.warnings.includes(one)) });
        await use(made.file);
      } catch (error) {
        if (making.get(answered.answer)?.work === mine) note({});
        if (!mine.signal.aborted) throw error;
      }
    });

  const name = solved ?? model.page.subject(answered.question); // with no seed, which would give the deals away
  const download = () =>
    solved && format === "pbn"
      ? model.aside(() => saveResult(model, "pbn"))
      : make(format, (file) => save(file, name, format));
  const choices = { ...FORMAT.choices, ...(solved && { pbn: "PBN, solved" }) };
  const lists = [{ ...FORMAT, choices }, QUIZ].map((field) =>
    plainBox(field, shown[field.key], (value) => model.show({ [field.key]: value })),
  );
  return card(
    h("div", { class: "fields" }, lists),
    row(
      button("Download the boards", download),
      button("Print the hand record", () => make("html", print)),
    ),
    progress && progressBar(progress, () => work?.abort()),
    warnings.map((text) => notice(text)),
  );
}

/** From a frame out of sight, since a new window would be blocked after the wait. @param {Blob} page */
async function print(page) {
  document.querySelector("iframe.printing")?.remove();
  const frame = Object.assign(document.createElement("iframe"), {
    className: "printing",
    title: "The hand record",
    inert: true,
    srcdoc: await page.text(),
    onload: () => frame.contentWindow?.print(),
  });
  document.body.append(frame);
}
