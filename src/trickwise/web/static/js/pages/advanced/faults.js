// Places a study's problems in its trees, its hand types or its text.

import { worded } from "../../state/faults.js";
import { typeRows } from "./study.js";

/** @import {Problem} from "../../api.js" */
/** @import {Fault, Values} from "../../types.js" */

/** How the server begins a message about a node: Option 2 ('Stayman'), branch 1. */
const NODE = /^Option (\d+) \(.*?\)((?:, branch \d+)*):? /;

/** @param {Problem} problem @param {Values} question @returns {Fault | undefined} */
export function blame(problem, question) {
  const field = problem.body.field?.replace(/^study\./, "") ?? "";
  if (problem.mayPass || !field || field === "why") return undefined;
  const node = NODE.exec(problem.message);
  const { message, quote } = worded(problem);
  const plain = message.replace("with no 'when'", "with no condition");
  if (question.view === "text" || question.unread) {
    // The text has the file's own keys, so the server's words are the right ones.
    const where = quote && !question.unread ? problem.message.split(message)[0] : "";
    return { place: "text", label: "The study file", message: where + plain, quote };
  }
  if (field.startsWith("types")) {
    const index = typeRows(question).findIndex(([name]) => field === `types.${name}`);
    const place = index < 0 ? "types" : `types.${index}.text`;
    return { place, label: "Hand types", message, quote };
  }
  if (!field.startsWith("options")) return undefined;
  if (!node) return { place: "options", label: "Options", message: plain, quote };
  const [, option, branches] = node;
  const steps = [option, ...(branches.match(/\d+/g) ?? [])].map((number) => Number(number) - 1);
  return {
    place: field === "options" ? `options.${steps.join(".branches.")}` : field,
    label: `Option ${option}${branches}`,
    message: sentence(plain.replace(NODE, "")),
    quote,
  };
}

/** What is left of a message once the node's name is taken off it. @param {string} rest */
function sentence(rest) {
  const whole = rest.replace(/^(has|needs) /, "this $1 ").replace(/, such as "north"/, "");
  return whole[0].toUpperCase() + whole.slice(1);
}
