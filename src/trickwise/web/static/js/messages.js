// Errors, warnings and progress.

import { button, fill, h, suited } from "./dom.js";

const CONTEXT = 18; // characters shown on each side of a mistake

/** A mistake, with the faulty character marked. @param {import("./api.js").Problem} problem */
export function fault(problem) {
  const { reason, text, position } = problem.body;
  if (text === undefined || position === undefined) {
    return h("div", { class: "fault" }, suited(problem.message));
  }
  const letters = [...text];
  const before = letters.slice(Math.max(position - CONTEXT, 0), position).join("");
  const after = letters.slice(position + 1, position + CONTEXT).join("");
  return h(
    "div",
    { class: "fault" },
    h(
      "code",
      {},
      before.split("\n").pop(),
      h("mark", {}, letters[position]?.trim() || " "),
      after.split("\n")[0],
    ),
    suited(reason ? problem.message.split("\n")[0] : problem.message),
  );
}

/** @param {import("./api.js").Problem} problem */
export function errorMessage(problem) {
  return h("div", { class: "message error", role: "alert" }, fault(problem));
}

/** @param {string} text */
export function notice(text) {
  return h("p", { class: "message", role: "status" }, suited(text));
}

/** A bar that stays in place while it is updated, so that Cancel can be pressed. @param {() => void} cancel */
export function progressBar(cancel) {
  const words = h("span", {});
  const bar = h("progress", { "aria-label": "Progress" });
  const element = h(
    "div",
    { class: "card row", hidden: true },
    words,
    bar,
    button("Cancel", cancel),
  );

  /** @param {import("./api.js").Progress | null} progress */
  function show(progress) {
    element.hidden = !progress;
    if (!progress) return;
    const { stage, done, total, seconds_left: seconds } = progress;
    if (done) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
    const left =
      seconds === null
        ? ""
        : seconds < 90
          ? `, ${Math.ceil(seconds)} s left`
          : `, ${Math.round(seconds / 60)} min left`;
    fill(
      words,
      `${stage || "Starting"}${done ? ` ${done.toLocaleString()} of ${total.toLocaleString()}` : "…"}${left}`,
    );
  }
  return { element, show };
}
