// Draws an SVG icon as a square PNG: node icon.js SVG PNG PIXELS BACKGROUND

import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { Resvg } from "@resvg/resvg-js";

const [svg, png, pixels, background] = process.argv.slice(2);
const icon = new Resvg(readFileSync(svg), {
  background,
  fitTo: { mode: "width", value: Number(pixels) },
  font: { loadSystemFonts: false },
});
writeFileSync(png, icon.render().asPng());
