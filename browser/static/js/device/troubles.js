// Plain words for what can go wrong on a device.

import { Problem } from "../problem.js";

const NO_MEMORY = "This device has too little free memory. Close other tabs or apps.";
const NO_DOWNLOAD =
  "Part of Trickwise could not be downloaded. Check your connection, or reload the page.";
const TOO_OLD = "This browser is too old to run Trickwise. Update it, or use another.";
const CRASHED =
  "Trickwise stopped in the middle of its work, perhaps for lack of memory. What you typed is still here.";

/** Each browser has its own wording. @param {unknown} error */
export function inPlainWords(error) {
  const said = String(error);
  console.warn("Trickwise:", said);
  if (/memory|allocat/i.test(said)) return NO_MEMORY;
  if (/fetch|network|load failed|importing a module|imported module/i.test(said))
    return NO_DOWNLOAD;
  return /CompileError|SyntaxError/.test(said) ? TOO_OLD : CRASHED;
}

/** @param {unknown} error */
export function stopped(error) {
  return new Problem({ error: inPlainWords(error), status: 503 });
}
