import { chart } from "../chart.js";
import { dealBrowser, furtherTables, OTHER_WHY, WHY, whyCard, whyOf } from "../comparison.js";
import { button, card, h } from "../dom.js";
import { count, DEALS, SIDE, VUL } from "../fields.js";
import { QuestionPage } from "../page.js";
import { summary, table } from "../report.js";
import { settingOf } from "../seats.js";
import { offer } from "../work.js";

/** A word that starts with a letter belongs to the contract before it, as in "5cx by west". @param {Record<string, string>} values */
function contractsOf({ contracts = "" }) {
  return contracts
    .split(/\s*[,;]\s*|\s+(?=\d|pass)/i)
    .map((text) => text.trim())
    .filter(Boolean);
}

/** @param {Record<string, string>} values */
function openInAdvanced(values) {
  const { where, ...seats } = settingOf(values);
  const options = contractsOf(values).map((contract) => ({ name: contract, contract }));
  offer({ seats, where, vul: values.vul, side: values.side, deals: count(values.deals), options });
  location.hash = "#/advanced";
}

export const contracts = new QuestionPage({
  id: "contracts",
  title: "Contracts",
  intro: "Describe the hands, and see which contract does best on deals that match.",
  seats: true,
  action: "Deal and solve",
  examples: {
    "3NT or 4♠?": {
      north: "s5bm11M15",
      south: "b108S3m13M15",
      contracts: "3NT 4S",
      deals: "500",
      why: "north",
    },
    "1♥–2♥": {
      north: "h3H3m6M9",
      south: "bh5m15M18",
      contracts: "2H 3H 4H",
      deals: "500",
      why: "south",
    },
    "Slam?": {
      north: "@2nt",
      south: "bm10M14",
      contracts: "3NT-N 6NT-N",
      deals: "500",
      why: "hcp(ns)",
    },
    "Double 3♠?": {
      east: "s7S7m5M10",
      south: "KQ.AJT9.AJ962.AK",
      contracts: "3NT 3SX-E",
      deals: "500",
      why: "north",
    },
  },
  fields: [
    {
      key: "contracts",
      label: "Contracts (South declares, or write 4S-N)",
      size: "wide",
      hint: "3NT 4S-N 5CX-W pass",
    },
    VUL,
    SIDE,
    DEALS,
    WHY,
    OTHER_WHY,
  ],
  rescored: ["contracts", "vul", "side", "why", "quantity"],
  request: (values) => [
    "contracts",
    {
      ...settingOf(values),
      contracts: contractsOf(values),
      vul: values.vul,
      side: values.side,
      deals: count(values.deals),
      why: whyOf(values),
    },
  ],
  draw: (answer, page) => [
    summary(answer.view, [
      page.results.downloadButton("csv"),
      button("Open in Advanced", () => openInAdvanced(page.values)),
    ]),
    whyCard(answer),
    card(
      h(
        "div",
        { class: "stack" },
        furtherTables(answer).map((/** @type {any} */ one) => h("div", {}, table(one))),
      ),
      chart(answer.view.charts.spread),
    ),
    dealBrowser(answer, page.results),
  ],
});
