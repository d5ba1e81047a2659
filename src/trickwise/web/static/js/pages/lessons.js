import { button, h, small } from "../dom.js";
import { VUL } from "../fields.js";
import { handInLine } from "../hands.js";
import { QuestionPage } from "../page.js";
import { report } from "../report.js";

/** @param {{lessons: {name: string, title: string, question: string, examples: string[]}[]}} catalogue */
export function lessonsPage({ lessons }) {
  /** @param {Record<string, string>} values */
  const chosen = (values) => lessons.find(({ name }) => name === values.name) ?? lessons[0];

  return new QuestionPage({
    id: "lessons",
    title: "Lessons",
    intro: "Thousands of solved deals, boiled down to a sum that you can follow.",
    examples: Object.fromEntries(
      lessons.map(({ name, title, examples }) => [title, { name, hand: examples[4] }]),
    ),
    fields: [
      { key: "hand", label: "Your hand, ♠.♥.♦.♣", size: "wide", hint: "K54.AQJ72.A93.Q6" },
      { ...VUL, size: "half" },
    ],
    controls: (page) => [
      small(chosen(page.values).question),
      h(
        "div",
        { class: "row", role: "group", "aria-label": "Hands to try" },
        chosen(page.values).examples.map((hand) =>
          button(handInLine(hand), () => page.set({ hand }), {
            class: "chip",
            "aria-pressed": String(hand === page.values.hand),
          }),
        ),
      ),
    ],
    request: (values) => [
      "lesson",
      { name: chosen(values).name, hand: values.hand ?? "", vul: values.vul },
    ],
    draw: (answer, { results }) => report(answer.view, [results.downloadButton("csv")]),
  });
}
