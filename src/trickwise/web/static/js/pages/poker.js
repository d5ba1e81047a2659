// Exact counts for poker and rummy.

import { worded } from "../state/faults.js";
import { count, optional } from "../state/question.js";
import { report } from "../view/report.js";
import { cardPicker, HANDS, handsShown, PLACES, rankPicker } from "./poker-picker.js";

/** @import {Field, Page, Query, Values} from "../types.js" */

/** @type {Values} */
const KINDS = {
  hands: "Hands and outs",
  equity: "Equity",
  ranksets: "Straights",
  flushes: "Flushes",
  multisets: "Pairs and patterns",
  gin: "Gin rummy",
};

const kindOf = (/** @type {Values} */ question) => question.ask || "hands";

/** Fields that apply to these kinds of count. @param {string[]} kinds @param {Field[]} fields @returns {Field[]} */
function only(kinds, fields) {
  return fields.map((field) => ({
    size: "half",
    when: (question) => kinds.includes(kindOf(question)),
    ...field,
  }));
}

/** @param {string} key @param {number} index @returns {Field} */
function handField(key, index) {
  return {
    key,
    label: PLACES[key],
    hint: ["Ah Kh", "cards, or QQ+, AKs"][index] ?? "optional",
    needed: index < 2,
    when: (question) => kindOf(question) === "equity" && handsShown(question).includes(key),
  };
}

const handsGiven = (/** @type {Values} */ question) =>
  HANDS.filter((key) => optional(question[key]));

/** @type {Field[]} */
const FIELDS = [
  { key: "ask", label: "Count", size: "half", choices: KINDS },
  ...only(
    ["hands", "equity"],
    [
      {
        key: "game",
        label: "Game",
        choices: { holdem: "Hold'em", omaha: "Omaha", short: "Short deck" },
      },
    ],
  ),
  ...only(["hands"], [{ key: "hole", label: PLACES.hole, hint: "any" }]),
  ...only(["equity"], HANDS.map(handField)),
  ...only(
    ["hands", "equity"],
    [
      { key: "board", label: PLACES.board, hint: "none yet" },
      { key: "dead", label: PLACES.dead, hint: "seen, and out of play" },
    ],
  ),
  ...only(
    ["hands"],
    [
      {
        key: "street",
        label: "Deal as far as",
        choices: { "": "River (7 cards)", turn: "Turn (6 cards)", flop: "Flop (5 cards)" },
        aliases: ["n"],
      },
    ],
  ),
  ...only(["ranksets"], [{ key: "n", label: "How many are dealt", kind: "number", hint: "5" }]),
  ...only(
    ["flushes", "multisets"],
    [{ key: "n", label: "Cards dealt", kind: "number", hint: "5", aliases: ["k"] }],
  ),
  ...only(["gin"], [{ key: "n", label: "Cards dealt", kind: "number", hint: "10" }]),
  ...only(
    ["ranksets"],
    [
      {
        key: "unit",
        label: "What is dealt",
        choices: { ranks: "Different ranks", cards: "Any cards" },
      },
      {
        key: "ace",
        label: "The ace is",
        choices: { both: "High or low", high: "High", low: "Low", wrap: "Round the corner" },
      },
      {
        key: "length",
        label: "Ranks in a straight",
        kind: "number",
        hint: "5",
        aliases: ["straight"],
      },
      { key: "given", label: "Ranks held already", hint: "such as 9 8 7" },
    ],
  ),
  ...only(
    ["flushes"],
    [
      {
        key: "flush",
        label: "Kind of flush",
        choices: { plain: "Any flush", straight: "Straight flush" },
      },
      { key: "length", label: "Cards in a flush", kind: "number", hint: "5" },
      { key: "known", label: "Cards held already", hint: "such as Ah Kh", aliases: ["given"] },
    ],
  ),
  ...only(
    ["ranksets", "flushes"],
    [
      {
        key: "adding",
        label: "Cards it may lack",
        kind: "number",
        least: 0,
        hint: "0",
        note: "1 counts the draws too.",
      },
      {
        key: "using",
        label: "Cards that must play",
        kind: "number",
        least: 0,
        hint: "any",
        note: "In Omaha, 2 of your own.",
      },
    ],
  ),
  ...only(
    ["multisets"],
    [
      { key: "of", label: "Look at their", choices: { ranks: "Ranks", suits: "Suits" } },
      {
        key: "by",
        label: "One row for each",
        choices: { distinct: "Number that differ", shape: "Pattern, as 3-2" },
      },
    ],
  ),
  ...only(
    ["ranksets", "flushes", "multisets"],
    [{ key: "deck", label: "Deck", choices: { "": "52 cards", "6789TJQKA": "Short deck" } }],
  ),
];

/** @param {Values} question @returns {Query} */
function query(question) {
  const { game, hole, board, dead, street, ace, of, by } = question;
  const [n, length, adding, using] = ["n", "length", "adding", "using"].map((key) =>
    count(question[key]),
  );
  if (kindOf(question) === "equity") {
    // An estimate's deals depend on the whole question.
    const hands = handsGiven(question).map((key) => question[key]);
    return { route: "poker/equity", deals: { game, hands, board, dead }, body: {} };
  }
  const ranks = optional(question.deck);
  const matching = { n: n ?? 5, adding, using, ranks };
  /** @type {Record<string, object>} */
  const bodies = {
    hands: { game, hole, board, dead, n: { flop: 5, turn: 6 }[street] ?? optional(street) },
    ranksets: {
      ...matching,
      straight: length ?? 5,
      ace,
      given: optional(question.given),
      cards: question.unit === "cards",
    },
    flushes: {
      ...matching,
      length,
      given: optional(question.known),
      straight: question.flush === "straight",
    },
    multisets: { k: n ?? 5, of, by, ranks },
    gin: { n },
  };
  return { route: `poker/${kindOf(question)}`, body: bodies[kindOf(question)] ?? {} };
}

/** @param {Values} question */
function subject(question) {
  const { game = "holdem", hole = "", board = "", street = "", n = "" } = question;
  const kind = kindOf(question);
  if (kind === "equity") return `poker equity ${question.hand1} ${question.hand2} ${board}`;
  return `poker ${kind === "hands" ? `${game} ${hole} ${board} ${street}` : `${KINDS[kind]} ${n}`}`;
}

/** @type {Page} */
export const poker = {
  id: "poker",
  title: "Poker",
  intro: "Equities and exact counts for poker and rummy. Pick cards or ranks, or type them.",
  examples: {
    "A flush draw": { hole: "Ah Kh", board: "Qh 7h 2c" },
    "A♥K♥ against queens": { ask: "equity", hand1: "Ah Kh", hand2: "Qs Qd" },
    "Jacks against a range": { ask: "equity", hand1: "Js Jd", hand2: "QQ+, AK" },
    "Five-card hands": { street: "flop" },
    "Six-card hands": { street: "turn" },
    "Seven-card hands": { ask: "hands" },
    "Omaha wrap": { game: "omaha", hole: "Jh Tc 9s 8d", board: "7h 6c Kd" },
    "Short deck": { game: "short", hole: "Js Ts", board: "9s 8d 6s" },
    "Filling a straight": { ask: "ranksets", n: "2", length: "5", given: "9 8 7" },
    "Gin melds": { ask: "gin", n: "10" },
  },
  fields: FIELDS,
  controls(model) {
    const kind = kindOf(model.question);
    if (kind === "equity") return cardPicker(model, handsShown(model.question));
    return kind === "hands"
      ? cardPicker(model, ["hole"])
      : kind === "ranksets" && rankPicker(model);
  },
  // An example's board is no part of another kind of count.
  amend(changes, { board }) {
    const isExamples = Object.values(poker.examples).some((one) => one.board === board);
    return "ask" in changes && isExamples ? { board: "" } : undefined;
  },
  query,
  blame(problem, question) {
    const { field } = problem.body;
    if (field?.startsWith("hands")) {
      const given = handsGiven(question);
      const place = given[Number(field.split(".")[1])] ?? given.at(-1);
      return { place, label: PLACES[place], ...worded(problem) };
    }
    if (field !== "n" || kindOf(question) !== "hands" || !question.board) return undefined;
    return { place: "street", label: "Deal as far as", message: "The board is past this already." };
  },
  subject,
  draw: report,
};
