// Which card was best for a player who could see only their own hand and dummy.

import * as api from "../../api.js";
import { changed } from "../../state/changes.js";
import { worded } from "../../state/faults.js";
import { lookUp, retryLookups } from "../../state/lookups.js";
import { STARTING } from "../../state/model.js";
import { optional } from "../../state/question.js";
import { h } from "../../view/dom.js";
import { button, row, small, switcher } from "../../view/elements.js";
import { plainBox } from "../../view/fields.js";
import { errorMessage, notice, progressBar } from "../../view/messages.js";
import { table, verdictLines } from "../../view/report.js";
import { SEATS } from "./felt.js";

/** @import {Answer, Position, Progress} from "../../types.js" */
/** @import {Replay} from "./replay.js" */

const WHOLE_DEAL = 69; // characters in its line

/** @type {Progress} */
let progress = STARTING;

/** @param {Position} position @param {Replay} replay @param {boolean} isCurrent */
export function hiddenHands(position, replay, isCurrent) {
  const { isHiding, board } = replay;
  const asked = replay.asked?.played === position.played ? replay.asked : null;
  // With no question, this stops the work on the last.
  const found = lookUp("card", asked, async (signal) => asked && ask(asked, signal));
  const whyNot =
    (!position.turn && "The play is over.") ||
    (board.deal.length < WHOLE_DEAL && "This needs a whole deal, and not an ending.");
  const start = () =>
    isCurrent && replay.set({ isHiding: true, asked: question(position, replay) });
  if (!isHiding)
    return row(button("Hide the other hands: which card was best?", start, { whyNot }));
  return [
    descriptions(position, replay),
    row(
      button("Which card was best?", start, { whyNot, class: "primary" }),
      button("Show all hands", () => replay.set({ isHiding: false })),
    ),
    asked && !found.isCurrent && progressBar(progress, () => replay.set({})),
    asked && found.isCurrent && found.value && ranking(found.value),
    asked &&
      found.isCurrent &&
      found.problem &&
      errorMessage(worded(found.problem), found.problem.mayPass && retryLookups),
  ];
}

/** @param {object} body @param {AbortSignal} signal */
function ask(body, signal) {
  const onProgress = (/** @type {Progress} */ latest) => {
    progress = latest;
    changed();
  };
  onProgress(STARTING);
  return api.answer({ route: "card", body }, {}, { signal, onProgress });
}

/** @param {Position} position @param {Replay} replay */
function question({ in_view: inView, played }, { board, described }) {
  const dealt = board.deal.slice(2).split(" ");
  const seats = [..."NESW"].map((seat, index) => [
    SEATS[seat].toLowerCase(),
    inView.includes(seat) ? dealt[index] : optional(described[seat]),
  ]);
  const { contract, vul, dealer, auction, explained } = board;
  const bidding = auction.length && described.auction !== "no";
  return {
    ...Object.fromEntries(seats),
    ...(bidding && { auction: explained, dealer, system: "unknown" }),
    ...{ contract, vul, played },
    no_restricted_choice: described.restricted === "no",
  };
}

/** @param {Position} position @param {Replay} replay */
function descriptions(position, replay) {
  const { described, board } = replay;
  const say = (/** @type {string} */ key) => (/** @type {string} */ text) =>
    replay.set({ described: { ...described, [key]: text } });
  /** @param {string} key @param {string} yes @param {string} no */
  const choice = (key, yes, no) => switcher(yes, { yes, no }, described[key] ?? "yes", say(key));
  const hint = board.auction.length && described.auction !== "no" ? "as bid" : "any hand";
  const boxes = Object.entries(SEATS)
    .filter(([seat]) => !position.in_view.includes(seat))
    .map(([seat, name]) =>
      plainBox(
        { key: seat, label: `${name}, as dealt`, size: "half", hint },
        described[seat],
        say(seat),
      ),
    );
  return [
    h("div", { class: "fields" }, boxes),
    board.auction.length > 0 && choice("auction", "Go by the auction", "Ignore it"),
    choice("restricted", "Restricted choice", "Without it"),
  ];
}

/** @param {Answer} answer */
function ranking({ view, warnings }) {
  return h(
    "div",
    { class: "ranking stack" },
    warnings.map((text) => notice(text)),
    h("div", {}, verdictLines(view)),
    table(view.tables[0]),
    h("div", { class: "notes" }, [...view.context, ...view.notes].map(small)),
  );
}
