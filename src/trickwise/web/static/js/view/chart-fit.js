// Fits a figure to the room that it has, so that no label is cut off or printed over another.

/** @import {Figure} from "../types.js" */

// In pixels.
const LETTER = 7.5;
const LINE = 17;
const BESIDE_PLOT = 80;
const USUAL_HEIGHT = 340;

const MOST_ROWS = 60; // bars that may be laid on their side
const DARK_HEAT = [
  [0, "#22313a"],
  [0.35, "#2f77ab"],
  [1, "#d5ecfb"],
];

/** The title is left out, for the page to set. @param {Figure} figure @param {number} width @param {boolean} isDark */
export function fitted(figure, width, isDark) {
  const fit = structuredClone(figure);
  const { data, layout } = fit;
  Object.assign(layout, {
    title: undefined,
    width: Math.max(width, layout.meta.least_width),
    height: layout.height ?? USUAL_HEIGHT,
    margin: { l: 4, r: 14, b: 24, t: 24 },
    // Dragging a chart should scroll the page, above all on a phone.
    dragmode: false,
  });
  if (isDark && data[0]?.type === "heatmap") data[0].colorscale = DARK_HEAT;
  if (layout.xaxis)
    layout.xaxis.title.text = wrapped(layout.xaxis.title.text, width - 2 * BESIDE_PLOT);
  if (layout.yaxis) layout.yaxis.title.standoff = 10;
  if (layout.xaxis?.tickvals && data.length) fitLabels(fit, width - BESIDE_PLOT);
  return fit;
}

/** Plotly's texts are escaped, and hold a few tags. @param {string} text */
export function plainText(text) {
  const bare = text.replace(/<\/?i>/g, "");
  return bare.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

/** Labels stand level if they can. If not, numbers are thinned and names are turned. @param {Figure} figure @param {number} room */
function fitLabels(figure, room) {
  const { data, layout } = figure;
  const isBars = data[0].type === "bar";
  /** @type {string[]} */
  const names = data[0].customdata;
  /** @type {string[]} */
  const labels = isBars ? names : layout.xaxis.ticktext;
  const letters = labels.flatMap((label) =>
    label.split("<br>").map((line) => plainText(line).length),
  );
  const widest = LETTER * (letters.reduce((most, one) => Math.max(most, one), 0) + 1);
  const isSeries = names.every((name) => /^-?\d{1,3}$/.test(name));
  const isLevel = widest * labels.length <= room || isSeries;
  layout.hovermode = "x";
  if (!isLevel && isBars && labels.length <= MOST_ROWS) return layOnSide(figure, labels);
  const step = Math.ceil(((isLevel ? widest : LINE) * labels.length) / room);
  const tickvals = [...labels.keys()].filter((index) => index % step === 0);
  const ticktext = tickvals.map((i) => (isLevel ? labels[i] : labels[i].replace("<br>", " · ")));
  Object.assign(layout.xaxis, { tickvals, ticktext, tickangle: isLevel ? 0 : -90 });
  if (!isLevel) layout.height += widest;
}

/** @param {Figure} figure @param {string[]} labels */
function layOnSide({ data, layout }, labels) {
  for (const trace of data) {
    Object.assign(trace, {
      orientation: "h",
      x: trace.y,
      y: trace.x,
      error_x: trace.error_y,
      error_y: undefined,
      hovertemplate: trace.hovertemplate.replace("%{y", "%{x"),
    });
  }
  const rows = {
    tickvals: [...labels.keys()],
    ticktext: labels,
    range: [labels.length - 0.5, -0.5],
  };
  Object.assign(layout, {
    xaxis: layout.yaxis,
    yaxis: { ...layout.xaxis, ...rows, ticklabelstandoff: 4 },
    hovermode: "y",
    height: 100 + labels.length * (LINE + 4 * data.length),
  });
  layout.xaxis.title.text = wrapped(layout.xaxis.title.text, 2 * BESIDE_PLOT);
}

/** @param {string} text @param {number} room */
function wrapped(text, room) {
  const letters = Math.max(Math.floor(room / LETTER), 10);
  return text.match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S+`, "g"))?.join("<br>") ?? "";
}
