// A lesson's sum for one hand.

import { h } from "../view/dom.js";
import { chip, small } from "../view/elements.js";
import { handInLine } from "../view/hands.js";
import { report } from "../view/report.js";
import { VUL, vulOf } from "./study-fields.js";

/** @import {Model} from "../state/model.js" */
/** @import {Catalogue, Page, Values} from "../types.js" */

/** @param {Catalogue} catalogue @returns {Page} */
export function lessonsPage({ lessons }) {
  const nameOf = (/** @type {Values} */ question) => question.name || lessons[0].name;
  const opening = (/** @type {Catalogue["lessons"][0]} */ { name, examples }) => ({
    name,
    hand: examples[4],
  });

  /** @param {Model} model */
  function handsToTry(model) {
    const lesson = lessons.find(({ name }) => name === nameOf(model.question));
    const chips = lesson?.examples.map((hand) =>
      chip(handInLine(hand), () => model.edit({ hand }), {
        "aria-pressed": String(hand === model.question.hand),
      }),
    );
    return [
      lesson && small(lesson.question),
      h("div", { class: "row", role: "group", "aria-label": "Hands to try" }, chips),
    ];
  }

  return {
    id: "lessons",
    title: "Lessons",
    intro: "Thousands of solved deals, boiled down to a sum that you can follow.",
    examples: Object.fromEntries(lessons.map((lesson) => [lesson.title, opening(lesson)])),
    fields: [
      {
        key: "hand",
        label: "Your hand, ♠.♥.♦.♣",
        size: "wide",
        hint: "K54 AQJ72 A93 Q6",
        needed: true,
      },
      { ...VUL, size: "half" },
    ],
    keeps: ["vul"],
    controls: handsToTry,
    query: (question) => ({
      route: "lesson",
      body: { name: nameOf(question), hand: question.hand, vul: vulOf(question) },
    }),
    subject: (question) => `lesson ${nameOf(question)} ${question.hand}`,
    draw: report,
  };
}
