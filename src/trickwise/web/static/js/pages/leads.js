import { count, DEALS, VUL } from "../fields.js";
import { QuestionPage } from "../page.js";
import { report } from "../report.js";
import { settingOf } from "../seats.js";

const RAISE = "bm10M14S3H3";

export const leads = new QuestionPage({
  id: "leads",
  title: "Opening leads",
  intro: "Give the leader's 13 cards to rank each card, or a description to rank kinds of lead.",
  seats: true,
  action: "Deal and solve",
  examples: {
    "After 1NT–3NT": {
      west: "AQJ8.96.J9764.A2",
      north: RAISE,
      south: "@1nt",
      contract: "3NT",
      deals: "300",
    },
    "Against 4♥": {
      west: "K73.85.QJT4.J962",
      north: "h3H4m6M9",
      south: "@1h m18",
      contract: "4H",
      deals: "300",
    },
    "Any weak hand": { west: "M6", north: RAISE, south: "@1nt", contract: "3NT", deals: "300" },
  },
  fields: [{ key: "contract", label: "Contract", hint: "3NT or 4S-N" }, VUL, DEALS],
  rescored: ["contract", "vul"],
  request: (values) => [
    "leads",
    {
      ...settingOf(values),
      contract: values.contract ?? "",
      vul: values.vul,
      deals: count(values.deals),
    },
  ],
  draw: (answer, { results }) => report(answer.view, [results.downloadButton("csv")]),
});
