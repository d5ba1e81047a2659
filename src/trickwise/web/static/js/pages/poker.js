import { button, h, suited } from "../dom.js";
import { count, switcher } from "../fields.js";
import { QuestionPage } from "../page.js";
import { report } from "../report.js";

/** @typedef {Record<string, string>} Values */

const RANKS = [..."AKQJT98765432"];
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const PLACES = { hole: "Hole cards", board: "Board", dead: "Dead cards" };
const state = { place: "board" };

const kindOf = (/** @type {Values} */ values) => values.ask || "hands";
const asks =
  (/** @type {string[]} */ ...kinds) =>
  (/** @type {Values} */ values) =>
    kinds.includes(kindOf(values));

/**
 * A button that puts `token` into one of the fields `keys`, or takes it out again.
 * @param {QuestionPage} page @param {string} token @param {RegExp} written
 * @param {string[]} keys @param {string} into @param {import("../dom.js").Child[]} face
 */
function toggle(page, token, written, keys, into, face) {
  const holder = keys.find((key) => written.test(page.values[key] ?? ""));
  const click = () =>
    page.set(
      holder
        ? { [holder]: page.values[holder].replace(written, "").trim() }
        : { [into]: `${page.values[into] ?? ""} ${token}`.trim() },
    );
  const element = button("", click, { "data-key": token, "aria-pressed": String(Boolean(holder)) });
  element.append(.../** @type {Node[]} */ (face));
  return element;
}

/** @param {QuestionPage} page */
function picker(page) {
  const spelled = (/** @type {string} */ rank) => (rank === "T" ? "(T|10)" : rank);
  if (asks("ranksets")(page.values)) {
    const ranks = RANKS.map((rank) =>
      toggle(page, rank, new RegExp(`${spelled(rank)}[shdc♠♥♦♣]?[ ,]*`, "i"), ["given"], "given", [
        rank,
      ]),
    );
    return [h("div", { class: "picker", role: "group", "aria-label": "Known ranks" }, ranks)];
  }
  if (!asks("hands")(page.values)) return [];
  const cards = Object.entries(SUITS).flatMap(([letter, symbol]) =>
    RANKS.map((rank) => {
      const written = new RegExp(`${spelled(rank)}[${letter}${symbol}][ ,]*`, "i");
      return toggle(page, rank + letter, written, Object.keys(PLACES), state.place, [
        rank,
        h("span", {}, suited(symbol)),
      ]);
    }),
  );
  const choose = (/** @type {string} */ place) => {
    state.place = place;
    page.renderFields();
  };
  return [
    switcher("Where a card goes", PLACES, state.place, choose),
    h("div", { class: "picker", role: "group", "aria-label": "Cards" }, cards),
  ];
}

/** @param {Values} values @returns {[string, object]} */
function request(values) {
  const { game, hole, board, dead, ace, of, by } = values;
  const [n, length, adding, using] = [values.n, values.length, values.adding, values.using].map(
    count,
  );
  const ranks = values.deck || undefined;
  const matching = { n: n ?? 5, adding, using, ranks };
  /** @type {Record<string, object>} */
  const bodies = {
    hands: { game, hole, board, dead },
    ranksets: {
      ...matching,
      straight: length ?? 5,
      ace,
      given: values.given?.trim() || undefined,
      cards: values.unit === "cards",
    },
    flushes: {
      ...matching,
      length,
      given: values.known?.trim() || undefined,
      straight: values.flush === "straight",
    },
    multisets: { k: n ?? 5, of, by, ranks },
    gin: { n },
  };
  return [`poker/${kindOf(values)}`, bodies[kindOf(values)] ?? {}];
}

const matches = asks("ranksets", "flushes");

export const poker = new QuestionPage({
  id: "poker",
  title: "Poker",
  intro: "Exact counts for poker and rummy. Pick cards or ranks, or type them.",
  examples: {
    "A flush draw": { hole: "Ah Kh", board: "Qh 7h 2c" },
    "Omaha wrap": { game: "omaha", hole: "Jh Tc 9s 8d", board: "7h 6c Kd" },
    "Short deck": { game: "short", hole: "Js Ts", board: "9s 8d 6s" },
    "Filling a straight": { ask: "ranksets", n: "2", length: "5", given: "9 8 7" },
    "Gin melds": { ask: "gin", n: "10" },
  },
  fields: [
    {
      key: "ask",
      label: "Count",
      size: "half",
      choices: {
        hands: "Hands and outs",
        ranksets: "Straights",
        flushes: "Flushes",
        multisets: "Multisets",
        gin: "Gin rummy",
      },
    },
    {
      key: "game",
      label: "Game",
      size: "half",
      choices: { holdem: "Hold'em", omaha: "Omaha", short: "Short deck" },
      when: asks("hands"),
    },
    { key: "hole", label: PLACES.hole, size: "half", when: asks("hands") },
    { key: "board", label: PLACES.board, size: "half", when: asks("hands") },
    { key: "dead", label: PLACES.dead, size: "wide", hint: "optional", when: asks("hands") },
    {
      key: "n",
      label: "How many",
      size: "half",
      kind: "number",
      when: (values) => !asks("hands")(values),
    },
    {
      key: "unit",
      label: "Of",
      size: "half",
      choices: { ranks: "Distinct ranks", cards: "Cards" },
      when: asks("ranksets"),
    },
    {
      key: "ace",
      label: "The ace is",
      size: "half",
      choices: { both: "High or low", high: "High", low: "Low", wrap: "Round the corner" },
      when: asks("ranksets"),
    },
    { key: "length", label: "Its length", kind: "number", hint: "5", when: matches },
    { key: "adding", label: "Short by", kind: "number", hint: "0", when: matches },
    { key: "using", label: "Using", kind: "number", hint: "any", when: matches },
    {
      key: "flush",
      label: "Kind",
      size: "half",
      choices: { plain: "Flush", straight: "Straight flush" },
      when: asks("flushes"),
    },
    { key: "known", label: "With known cards", size: "half", hint: "Ah Kh", when: asks("flushes") },
    { key: "given", label: "With known ranks", size: "half", when: asks("ranksets") },
    {
      key: "of",
      label: "Of",
      size: "half",
      choices: { ranks: "Ranks", suits: "Suits" },
      when: asks("multisets"),
    },
    {
      key: "by",
      label: "By",
      size: "half",
      choices: { distinct: "Distinct kinds", shape: "Shape" },
      when: asks("multisets"),
    },
    {
      key: "deck",
      label: "Deck",
      size: "half",
      choices: { "": "52 cards", "6789TJQKA": "Short deck" },
      when: asks("ranksets", "flushes", "multisets"),
    },
  ],
  controls: picker,
  request,
  draw: (answer, { results }) => report(answer.view, [results.downloadButton("csv")]),
});
