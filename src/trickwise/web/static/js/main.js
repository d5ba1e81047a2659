// Chooses the page from the address, and keeps the screen and the address in step with its model.

import * as api from "./api.js";
import { homePage } from "./pages/home.js";
import { pageGroups } from "./pages/index.js";
import { openLink, readAddress, setMaker, writeAddress } from "./state/address.js";
import { changed, onChange } from "./state/changes.js";
import { followHands } from "./state/following.js";
import { enter, leave } from "./state/places.js";
import { modelOf } from "./state/tab.js";
import { focusOn, h, patch } from "./view/dom.js";
import { frame, setMenu } from "./view/frame.js";
import { errorMessage } from "./view/messages.js";
import { reveal } from "./view/outcome.js";
import { say } from "./view/toast.js";

/** @import {Model} from "./state/model.js" */
/** @import {Catalogue, Page, TextPage} from "./types.js" */

const root = /** @type {HTMLElement} */ (document.querySelector("#app"));

/** @param {Catalogue} catalogue */
function run(catalogue) {
  const groups = pageGroups(catalogue);
  const home = homePage(groups);
  /** @type {{page: Page | TextPage, model: Model | null, address: string}} */
  let shown;

  function visit() {
    const { id, link } = readAddress();
    const page = groups.flatMap(({ pages }) => pages).find((one) => one.id === id) ?? home;
    const model = "query" in page ? modelOf(page) : null;
    shown = { page, model, address: location.hash };
    document.title = page === home ? "Trickwise" : `${page.title} · Trickwise`;
    setMenu(false);
    say(link?.warning ?? "");
    if (!model) return;
    if (link) openLink(model, link);
    else followHands(model);
    model.catchUp();
  }

  function draw() {
    const { page, model, address } = shown;
    patch(root, frame(groups, page, model));
    // An address that has just been changed from outside is still to be visited.
    if (!model || location.hash !== address) return;
    writeAddress(model);
    shown.address = location.hash;
    if (model.wantsAttention) reveal();
    model.wantsAttention = false;
  }

  setMaker(catalogue);
  onChange(draw);
  enter();
  visit();
  addEventListener("resize", changed);
  // A browser shows only the first or last line of a box that wraps.
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(".wraps"))
      target.scrollIntoView({ block: "nearest" });
  });
  addEventListener("hashchange", () => {
    leave();
    const { top = 0, control = "" } = enter() ?? {};
    visit();
    queueMicrotask(() => document.querySelector("main")?.focus({ preventScroll: true }));
    focusOn(control);
    queueMicrotask(() => scrollTo(0, top));
  });
}

async function start() {
  try {
    run(await api.catalogue());
  } catch (error) {
    patch(root, h("main", {}, errorMessage(api.asProblem(error), start)));
  }
}

start();
