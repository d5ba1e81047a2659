import { count, SEAT_NAMES, VUL } from "../fields.js";
import { QuestionPage } from "../page.js";
import { report } from "../report.js";
import { settingOf } from "../seats.js";

const SIZE = { hands: "20", deals: "50" };
const { south, ...otherSeats } = SEAT_NAMES;

export const decide = new QuestionPage({
  id: "decide",
  title: "Bid or pass",
  intro: "Is the higher call better over your whole range, and which of your hands should make it?",
  seats: true,
  action: "Deal and solve",
  examples: {
    "1♥–2♥: game?": { north: "h3H3m6M9", south: "bh5m15M18", low: "2H", high: "4H", ...SIZE },
    "1NT: raise?": { north: "@1nt", south: "bm8M10S3H3", low: "1NT-N", high: "3NT-N", ...SIZE },
    "2NT: slam?": { north: "@2nt", south: "bm11M13", low: "3NT-N", high: "6NT-N", ...SIZE },
  },
  fields: [
    { key: "low", label: "Lower call" },
    { key: "high", label: "Higher call" },
    VUL,
    { key: "me", label: "I am", size: "half", choices: { south, ...otherSeats } },
    { key: "hands", label: "Hands of mine", size: "half", kind: "number", hint: "30" },
    { key: "deals", label: "Deals for each", size: "half", kind: "number", hint: "60" },
    { key: "extra", label: "More if it is close", size: "half", kind: "number", hint: "0" },
  ],
  request: (values) => [
    "decide",
    {
      ...settingOf(values),
      low: values.low ?? "",
      high: values.high ?? "",
      vul: values.vul,
      me: values.me,
      hands: count(values.hands),
      deals: count(values.deals),
      extra: count(values.extra),
    },
  ],
  draw: (answer, { results }) => report(answer.view, [results.downloadButton("csv")]),
});
