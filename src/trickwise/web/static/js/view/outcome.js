// What came of a page's question: progress, then an error or an answer.

import { makerWarning } from "../state/address.js";
import { retryLookups } from "../state/lookups.js";
import { h } from "./dom.js";
import { button, suited } from "./elements.js";
import { errorMessage, notice, progressBar } from "./messages.js";

/** @import {Model} from "../state/model.js" */

const OUTDATED = "The question has changed since this answer. Ask again to bring it up to date.";

/** @param {Model} model */
export function outcome(model) {
  const { page, answered, failure, progress, isCurrent } = model;
  const isStale = Boolean(progress) || !isCurrent;
  // A number for another question must not stand beside an error.
  const isShown = answered && (!failure || failure.during === "aside");
  return h(
    "div",
    { class: "outcome stack" },
    model.remark && notice(model.remark),
    progress ? progressBar(progress, () => model.cancel()) : status(model),
    isShown && !isStale && warnings(model).map((text) => notice(text)),
    isShown &&
      h(
        "div",
        { class: isStale ? "answer stack stale" : "answer stack", inert: Boolean(progress) },
        page.draw(answered.answer, model),
      ),
  );
}

/** On a phone the answer is below the form, so its first line stays above it. @param {Model} model */
export function peek(model) {
  const { page, answered, failure, progress, isCurrent } = model;
  if (page.action && !answered && !model.remark) return null;
  const line = failure
    ? faultLine(failure)
    : progress
      ? "Working…"
      : (!isCurrent && model.remark) ||
        answered?.answer.view.verdict ||
        answered?.answer.view.headline;
  return h(
    "button",
    { type: "button", class: "peek", onclick: reveal },
    h("span", { class: !failure && !isCurrent && "stale" }, suited(line ?? "Working…")),
    h("span", { "aria-hidden": "true" }, "↓"),
  );
}

/** Brings the faulty box into view, or else the outcome. */
export function reveal() {
  const fault = document.querySelector(".at-fault")?.parentElement;
  if (fault) {
    fault.closest("details")?.setAttribute("open", "");
    fault.scrollIntoView({ block: "center" });
    if (fault.matches(".box"))
      fault.querySelector("label")?.control?.focus({ preventScroll: true });
    return;
  }
  const results = document.querySelector(".outcome");
  const top = results?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight / 2) results?.scrollIntoView();
}

/** @param {{label: string, message: string}} fault */
function faultLine({ label, message }) {
  return label ? `${label}: ${message}` : message;
}

/** @param {Model} model */
function warnings({ answered }) {
  const all = [makerWarning(answered?.deals?.maker), ...(answered?.answer.warnings ?? [])];
  return all.filter(Boolean);
}

/** @param {Model} model */
function status(model) {
  const { page, answered, failure } = model;
  if (failure?.place) {
    // An empty box shows no fault while the player is typing.
    const isShown = failure.during !== "typing" || model.question[failure.place]?.trim();
    const words = isShown ? `Check “${failure.label || "the question"}”.` : faultLine(failure);
    return h("p", { class: "waiting" }, suited(words));
  }
  if (failure) {
    const retry = () => {
      retryLookups();
      failure.retry();
    };
    return errorMessage(failure, failure.problem.mayPass && retry);
  }
  if (model.wasCancelled) {
    return notice("Cancelled.", !page.action && button("Try again", () => model.ask()));
  }
  if (answered) return !model.isCurrent && !model.isCatchingUp && notice(OUTDATED);
  const words = page.action ? `Press “${page.action}”, and the answer appears here.` : "Working…";
  return h("p", { class: "waiting" }, words);
}
