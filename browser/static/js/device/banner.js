// Says how the site itself is doing. It lies over the page, so that no box moves as it comes and goes.

import { h, patch } from "../view/dom.js";
import { button } from "../view/elements.js";

/** @import {Child} from "../types.js" */

const root = /** @type {HTMLElement} */ (document.querySelector("#banner"));
/** The most pressing of these is shown. @type {Record<"offer" | "failure" | "loading", Child>} */
const notes = { offer: null, failure: null, loading: null };
/** @type {Promise<void> | undefined} */
let retried;

/** @param {Partial<typeof notes>} changes */
function show(changes) {
  const { offer, failure, loading } = Object.assign(notes, changes);
  patch(root, offer || failure || loading);
}

/** @param {string | null} words @param {number} [share] */
export function showLoading(words, share) {
  const bar = h("progress", { "aria-label": "Loading", value: share });
  show({ loading: words && h("div", { class: "loading" }, bar, h("span", {}, `${words}…`)) });
}

/** It ends when the player asks to try again. @param {string} words */
export function showFailure(words) {
  retried ??= new Promise((resolve) => {
    const retry = button("Try again", () => {
      retried = undefined;
      show({ failure: null });
      resolve();
    });
    const attributes = { class: "error message", role: "alert" };
    show({ failure: h("div", attributes, h("span", {}, words), retry) });
  });
  return retried;
}

export function offerNewRelease() {
  const offer = h(
    "div",
    { class: "message", role: "status" },
    h("span", {}, "A new release is ready. Your work is kept."),
    button("Reload", () => location.reload()),
    button("Later", () => show({ offer: null })),
  );
  show({ offer });
}
