// The cards that cost tricks, each with a link to its position.

import { linkTo } from "../../state/address.js";
import { h } from "../../view/dom.js";
import { card, small, suited } from "../../view/elements.js";
import { inSymbols } from "./felt.js";

/** @import {Model} from "../../state/model.js" */
/** @import {Mistake, ReviewedBoard} from "../../types.js" */

const MOST_LISTED = 500;

/** @param {Mistake} mistake */
export function costOf({ cost, decisive }) {
  return `${cost === 1 ? "a trick" : `${cost} tricks`}${decisive ? ", and the contract" : ""}`;
}

/** @param {ReviewedBoard[]} boards @param {Model} model */
export function costlyCards(boards, model) {
  const all = boards.flatMap((board, index) => board.errors.map((one) => ({ one, board, index })));
  const items = all.slice(0, MOST_LISTED).map(({ one, board, index }) => {
    const place = { board: String(index + 1), line: "", step: String(one.number - 1) };
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      model.edit(place);
      document.querySelector("#board")?.scrollIntoView();
    };
    // A link with the whole of a long text in it, for every card, would take too much memory.
    const href =
      model.question.text?.length > 5000
        ? "#/play"
        : linkTo(model.page, { ...model.question, ...place });
    const where = boards.length > 1 ? `Board ${board.board} ${board.room ?? ""}`.trim() : "";
    const name = `${where ? `${where}, trick` : "Trick"} ${one.trick}`;
    const words = suited(`: ${one.player}'s ${inSymbols(one.card)} cost ${costOf(one)}.`);
    return h(
      "li",
      {},
      h("a", { href, onclick }, name),
      h(one.decisive ? "strong" : "span", {}, words),
    );
  });
  return (
    all.length > 0 &&
    card(
      h("h2", {}, "Cards that cost tricks"),
      h("ul", { class: "costly-cards" }, items),
      all.length > MOST_LISTED &&
        small(`These are the first ${MOST_LISTED}. The CSV has them all.`),
    )
  );
}
