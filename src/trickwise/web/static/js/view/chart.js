// Draws the server's Plotly figures. Plotly is large, so it is loaded with the first chart.

import { changed } from "../state/changes.js";
import { fitted, plainText } from "./chart-fit.js";
import { h } from "./dom.js";
import { button } from "./elements.js";
import { notice } from "./messages.js";
import { isDark } from "./theme.js";

/** @import {Figure} from "../types.js" */
/**
 * @typedef {object} Plotly
 * @property {(element: Element, data: object[], layout: object, config: object) => Promise<void>} newPlot
 * @property {(element: Element) => void} purge
 * @property {{hover: (element: Element, event: Event, subplot: string) => void}} Fx
 */

const PLOTLY = new URL("../../plotly.min.js", import.meta.url).href;

/** @type {"absent" | "loading" | "failed" | Plotly} */
let plotly = "absent";
/** What each chart was last drawn from. @type {Map<HTMLElement, {figure: Figure, look: string}>} */
const drawn = new Map();

/** @param {Figure} figure */
export function chart(figure) {
  if (plotly === "absent") load();
  if (plotly === "failed")
    return notice("The chart could not be loaded.", button("Try again", load));
  const title = plainText(figure.layout.meta.title);
  const paint = (/** @type {HTMLElement} */ element) => draw(element, figure);
  return h(
    "figure",
    {},
    h("figcaption", {}, title),
    h(
      "div",
      { class: "scroller", tabindex: "0", role: "img", "aria-label": title },
      h("div", { class: "chart", paint }),
    ),
  );
}

function load() {
  const settle = () => {
    plotly = Reflect.get(window, "Plotly") ?? "failed";
    changed();
  };
  const script = document.createElement("script");
  document.head.append(Object.assign(script, { src: PLOTLY, onload: settle, onerror: settle }));
  plotly = "loading";
  changed();
}

/** @param {HTMLElement} element @param {Figure} figure */
function draw(element, figure) {
  if (typeof plotly === "string") return;
  const [width, dark, last] = [
    element.parentElement?.clientWidth ?? 0,
    isDark(),
    drawn.get(element),
  ];
  const look = `${width} ${dark}`;
  if (last?.figure === figure && last.look === look) return;
  drawn.set(element, { figure, look });
  for (const old of drawn.keys()) {
    if (old.isConnected) continue;
    plotly.purge(old);
    drawn.delete(old);
  }
  const { data, layout } = fitted(figure, width, dark);
  layout.font.color = getComputedStyle(element).color;
  element.style.height = `${layout.height}px`;
  element.addEventListener("click", showValue, { capture: true });
  plotly.newPlot(element, data, layout, { displayModeBar: false });
}

/** A finger cannot hover, so a tap does it. @param {MouseEvent} event */
function showValue(event) {
  const element = /** @type {HTMLElement} */ (event.currentTarget);
  if (typeof plotly === "string") return;
  if (drawn.get(element)?.figure.layout.xaxis) plotly.Fx.hover(element, event, "xy");
  else event.stopPropagation(); // a ribbon shows its value as it is touched, and a click hides it
}
