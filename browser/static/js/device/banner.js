// Says how the site itself is doing. It lies over the page, so that no box moves as it comes and goes.

import { h, patch } from "../view/dom.js";
import { button } from "../view/elements.js";

/** @import {Child} from "../types.js" */

const root = /** @type {HTMLElement} */ (document.querySelector("#banner"));
/** @type {Promise<void> | null} */
let retried = null;

/** @param {Child} content */
function show(content) {
  if (!retried) patch(root, [content]);
}

/** @param {string | null} words @param {number} [share] */
export function showLoading(words, share) {
  const bar = h("progress", { "aria-label": "Loading", value: share });
  show(words && h("div", { class: "loading" }, bar, h("span", {}, `${words}…`)));
}

/** It ends when the player asks to try again. @param {string} words */
export function showFailure(words) {
  retried ??= new Promise((resolve) => {
    const retry = button("Try again", () => {
      retried = null;
      show(null);
      resolve();
    });
    show(h("div", { class: "error message", role: "alert" }, h("span", {}, words), retry));
  });
  return retried;
}

export function offerNewRelease() {
  show(
    h(
      "div",
      { class: "message", role: "status" },
      h("span", {}, "A new release is ready. Your work is kept."),
      button("Reload", () => location.reload()),
      button("Later", () => show(null)),
    ),
  );
}
