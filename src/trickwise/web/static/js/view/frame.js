// The frame around every page: the navigation, the heading, and the two columns.

import { changed } from "../state/changes.js";
import { focusOn, h } from "./dom.js";
import { button } from "./elements.js";
import { form } from "./form.js";
import { outcome, peek } from "./outcome.js";
import { themeButton } from "./theme.js";
import { toast } from "./toast.js";

/** @import {Group} from "../pages/index.js" */
/** @import {Model} from "../state/model.js" */
/** @import {Page, TextPage} from "../types.js" */

const ICON = new URL("../../icon.svg", import.meta.url).href;

/** On a narrow screen, the navigation is behind a button. */
let isMenuOpen = false;

/** @param {boolean} isOpen */
export function setMenu(isOpen) {
  isMenuOpen = isOpen;
  changed();
}

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !isMenuOpen) return;
  setMenu(false);
  focusOn("Menu");
});

/** @param {Group[]} groups @param {Page | TextPage} page @param {Model | null} model */
export function frame(groups, page, model) {
  const logo = h("img", { src: ICON, alt: "", width: "26", height: "26" });
  const menu = { id: "menu", "aria-expanded": String(isMenuOpen), "aria-controls": "pages" };
  return [
    h(
      "header",
      {},
      h("a", { class: "brand", href: "#/" }, logo, "Trickwise"),
      button("Menu", () => setMenu(!isMenuOpen), menu),
      navigation(groups, page),
      themeButton(),
    ),
    h(
      "main",
      { key: page.id, class: page.id, tabindex: "-1" },
      h("h1", {}, page.title),
      h("p", { class: "intro" }, page.intro),
      "content" in page && page.content(),
      model &&
        h(
          "div",
          { class: "columns" },
          h("div", { class: "question" }, peek(model), form(model)),
          outcome(model),
        ),
      toast(),
    ),
  ];
}

/** @param {Group[]} groups @param {Page | TextPage} current */
function navigation(groups, current) {
  /** @param {Page | TextPage} page */
  const link = (page) =>
    h("a", { href: `#/${page.id}`, "aria-current": page === current && "page" }, page.title);
  return h(
    "nav",
    { id: "pages", class: isMenuOpen ? "pages open" : "pages", "aria-label": "Pages" },
    groups.map(({ name, pages }) =>
      h("div", { role: "group", "aria-label": name }, h("span", {}, name), pages.map(link)),
    ),
  );
}
