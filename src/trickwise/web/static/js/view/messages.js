// Errors, warnings and progress.

import { h } from "./dom.js";
import { button, suited } from "./elements.js";

/** @import {Child, Fault, Progress} from "../types.js" */

const CONTEXT = 18; // characters shown on each side of a mistake

/** A mistake, with the faulty character marked. @param {Pick<Fault, "message" | "quote">} fault */
export function faultText({ message, quote }) {
  return h("div", { class: "fault" }, quote && quoted(quote), suited(message));
}

/** @param {{text: string, position: number}} quote */
function quoted({ text, position }) {
  const letters = [...text];
  const lines = letters.slice(0, position).join("").split("\n");
  const after = letters.slice(position + 1, position + CONTEXT).join("");
  return h(
    "code",
    {},
    text.includes("\n") && `Line ${lines.length}: `,
    [...(lines.at(-1) ?? "")].slice(-CONTEXT).join(""),
    h("mark", {}, letters[position]?.trim() || " "),
    letters[position] !== "\n" && after.split("\n")[0],
  );
}

/** @param {Pick<Fault, "message" | "quote">} fault @param {(() => void) | false} retry */
export function errorMessage(fault, retry) {
  return h(
    "div",
    { class: "error message", role: "alert" },
    faultText(fault),
    retry && button("Try again", retry),
  );
}

/** @param {string} text @param {Child} [action] */
export function notice(text, action) {
  return h("div", { class: "message", role: "status" }, h("span", {}, suited(text)), action);
}

/** @param {Progress} progress @param {() => void} cancel */
export function progressBar({ stage, done, total, seconds_left: seconds }, cancel) {
  const amount = done ? ` ${done.toLocaleString()} of ${total.toLocaleString()}` : "…";
  return h(
    "div",
    { class: "working card row" },
    h("span", {}, `${stage || "Starting"}${amount}${timeLeft(seconds)}`),
    h("progress", {
      "aria-label": "Progress",
      ...(done ? { key: "measured", value: done / total } : {}),
    }),
    button("Cancel", cancel),
  );
}

/** @param {number | null} seconds */
function timeLeft(seconds) {
  if (seconds === null) return "";
  return seconds < 90 ? `, ${Math.ceil(seconds)} s left` : `, ${Math.round(seconds / 60)} min left`;
}
