// Chooses the page from the address.

import { readAddress } from "./address.js";
import { asProblem, get } from "./api.js";
import { redrawCharts } from "./chart.js";
import { fill, h } from "./dom.js";
import { errorMessage } from "./messages.js";
import { advanced } from "./pages/advanced.js";
import { contracts } from "./pages/contracts.js";
import { decide } from "./pages/decide.js";
import { helpPage } from "./pages/help.js";
import { leads } from "./pages/leads.js";
import { lessonsPage } from "./pages/lessons.js";
import { oddsPage } from "./pages/odds.js";
import { poker } from "./pages/poker.js";
import { solve } from "./pages/solve.js";
import { recall, remember } from "./storage.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const nav = /** @type {HTMLElement} */ (document.querySelector("nav"));

/** @param {import("./page.js").Page[]} pages */
function show(pages) {
  const address = readAddress();
  const page = pages.find(({ id }) => id === address.page) ?? pages[0];
  fill(
    nav,
    pages.map(({ id, title }) =>
      h("a", { href: `#/${id}`, "aria-current": id === page.id && "page" }, title),
    ),
  );
  document.title = `${page.title} · Trickwise`;
  fill(main, page.open(address.values));
}

function offerThemes() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const { style } = document.documentElement;
  style.colorScheme = recall("theme") ?? "";
  dark.addEventListener("change", redrawCharts);
  document.querySelector("#theme")?.addEventListener("click", () => {
    const isDark = style.colorScheme ? style.colorScheme === "dark" : dark.matches;
    style.colorScheme = isDark ? "light" : "dark";
    remember("theme", style.colorScheme);
    redrawCharts();
  });
}

offerThemes();
try {
  const catalogue = await (await get("catalogue")).json();
  const pages = [
    contracts,
    leads,
    advanced,
    decide,
    lessonsPage(catalogue),
    oddsPage(catalogue),
    solve,
    poker,
    helpPage(catalogue),
  ];
  show(pages);
  addEventListener("hashchange", () => {
    show(pages);
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
} catch (error) {
  fill(main, errorMessage(asProblem(error)));
}
