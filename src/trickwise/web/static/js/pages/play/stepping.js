// One board on the table, with the buttons and the list of cards that move through its play.

import * as api from "../../api.js";
import { lookUp, retryLookups } from "../../state/lookups.js";
import { h } from "../../view/dom.js";
import { button, card, small, suited } from "../../view/elements.js";
import { errorMessage } from "../../view/messages.js";
import { costOf } from "./costly.js";
import { felt, inSymbols } from "./felt.js";
import { hiddenHands } from "./hidden.js";

/** @import {Child, Mistake, Position} from "../../types.js" */
/** @import {Replay} from "./replay.js" */

const KEY =
  "Tap a card to play it. Under each is declarer's total, double dummy; the best are green.";

/** @param {Replay} replay @param {Child} heading */
export function replayCards(replay, heading) {
  const { deal, contract, played } = replay.board;
  const body = { deal, contract, played: replay.played.join(" ") };
  const found = lookUp("position", body, (signal) => api.position(body, signal));
  const { value: position, problem, isCurrent } = found;
  const { isHiding, mistake } = replay;
  return [
    card(
      heading,
      controls(replay),
      problem && errorMessage(problem, retryLookups),
      position && [
        felt(position, replay, isCurrent),
        h(
          "p",
          { class: "verdict", role: "status" },
          `${position.words} `,
          !isHiding && position.turn && `${position.outlook} `,
          !isHiding && mistake && h("strong", {}, suited(told(mistake, position))),
        ),
        !isHiding && small(KEY),
        hiddenHands(position, replay, isCurrent),
      ],
    ),
    played.length > 0 && card(h("h2", {}, "As it was played"), record(replay)),
  ];
}

/** @param {Mistake} mistake @param {Position} position */
function told(mistake, { roles, turn }) {
  const { player, card, better } = mistake;
  const from = roles[turn ?? ""] === "dummy" ? " from dummy" : "";
  const instead = better.map(inSymbols).join(", ");
  return `${player} played ${inSymbols(card)}${from}, which cost ${costOf(mistake)}. Better: ${instead}.`;
}

/** @param {Replay} replay */
function controls(replay) {
  const { step, line, board } = replay;
  const atStart = !step && "This is the start.";
  const ahead = board.errors.find(({ number }) => number > step + 1);
  const mistake = ahead ?? board.errors[0];
  return h(
    "div",
    { class: "steps row" },
    button("Start", () => replay.go(0), { whyNot: atStart }),
    button("Back", () => replay.go(step - 1), { whyNot: atStart }),
    button("Next", () => replay.go(step + 1), {
      whyNot: step === line.length && "No more cards were played. Tap one to go on.",
    }),
    replay.isOwnLine
      ? button(board.played.length ? "As played" : "Clear", () => replay.abandon())
      : button("Next mistake", () => replay.rejoin(mistake.number - 1), {
          whyNot: !mistake && "No card cost a trick.",
        }),
  );
}

/** Each card leads to the position in which it was about to be played. @param {Replay} replay */
function record(replay) {
  const { played, errors } = replay.board;
  const cards = played.map((one, place) => {
    const mistake = errors.find(({ number }) => number === place + 1);
    const mark = mistake ? (mistake.decisive ? "??" : "?") : "";
    return button(inSymbols(one) + mark, () => replay.rejoin(place), {
      class: mistake && "costly",
      "aria-current": !replay.isOwnLine && place === replay.step && "true",
    });
  });
  const tricks = cards.flatMap((_, place) =>
    place % 4 ? [] : h("li", {}, cards.slice(place, place + 4)),
  );
  return [
    h("ol", { class: "record" }, tricks),
    small("? marks a card that cost a trick, and ?? the one that cost the contract."),
  ];
}
