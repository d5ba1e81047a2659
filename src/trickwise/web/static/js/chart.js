// Draws the server's Plotly figures. Plotly is large, so it is loaded with the first chart.

import { h } from "./dom.js";

/** @type {Promise<any> | null} */
let loading = null;
/** @type {Map<HTMLElement, any>} */
const drawn = new Map();

function plotly() {
  loading ??= new Promise((resolve, reject) => {
    const load = () => resolve(/** @type {any} */ (window).Plotly);
    document.head.append(h("script", { src: "plotly.min.js", load, error: reject }));
  });
  return loading;
}

/** @param {HTMLElement} element @param {any} figure */
async function draw(element, figure) {
  const Plotly = await plotly().catch(() => {
    loading = null;
  });
  for (const old of drawn.keys()) {
    if (old.isConnected) continue;
    Plotly?.purge(old);
    drawn.delete(old);
  }
  if (!Plotly || !element.isConnected) return;
  drawn.set(element, figure);
  const { data, layout } = structuredClone(figure);
  layout.font.color = getComputedStyle(element).color;
  // Dragging a chart should scroll the page, above all on a phone.
  Plotly.react(
    element,
    data,
    { ...layout, dragmode: false },
    { responsive: true, displayModeBar: false },
  );
}

/** @param {any} figure */
export function chart(figure) {
  const label = figure.layout.title.text.replaceAll("<br>", " ");
  const style = { height: `${figure.layout.height ?? 400}px` };
  const element = h("div", { class: "chart", role: "img", "aria-label": label, style });
  draw(element, figure);
  return element;
}

/** For when the colours have changed. */
export function redrawCharts() {
  for (const [element, figure] of drawn) draw(element, figure);
}
