// The first page, which says what each of the others is for.

import { h } from "../view/dom.js";
import { card } from "../view/elements.js";

/** @import {TextPage} from "../types.js" */
/** @import {Group} from "./index.js" */

/** @param {Group[]} groups @returns {TextPage} */
export function homePage(groups) {
  /** @param {Group} group */
  const groupCard = ({ purpose, pages }) =>
    card(
      h("h2", {}, purpose),
      pages.map(({ id, title, intro }) =>
        h("a", { href: `#/${id}` }, h("strong", {}, title), h("span", {}, intro)),
      ),
    );
  return {
    id: "home",
    title: "What would you like to know?",
    intro:
      "Trickwise deals hands to fit an auction, scores them as experts would play them, and counts exact odds.",
    content: () => h("div", { class: "groups" }, groups.map(groupCard)),
  };
}
