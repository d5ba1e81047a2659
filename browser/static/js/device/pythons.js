// Starts the two Pythons, and again if one stops. One only reads what is typed, so that dealing or
// counting in the other never holds up a keystroke.

import { showFailure, showLoading } from "./banner.js";
import { downloadPack, forgetPack } from "./pack.js";
import { Python } from "./python.js";
import { inPlainWords } from "./troubles.js";

const READING = /^(explain|bidding|study\/)/;

/** @type {Map<"reader" | "worker", Promise<Python>>} */
const pythons = new Map();
/** @type {Promise<Blob> | undefined} */
let pack;
let starting = 0;
let retries = 0;

/** The reader goes first, since a player types before asking. */
export async function startPythons() {
  await running("reader");
  await running("worker");
}

/** @param {string} route */
export function pythonFor(route) {
  return running(READING.test(route) ? "reader" : "worker");
}

/** @param {"reader" | "worker"} role @returns {Promise<Python>} */
async function running(role) {
  const latest = pythons.get(role) ?? start();
  pythons.set(role, latest);
  const python = await latest;
  if (!python.hasStopped) return python;
  if (pythons.get(role) === latest) pythons.delete(role);
  return running(role);
}

/** It never fails: it says what is wrong, and waits to be told to try again. */
async function start() {
  starting += 1;
  for (;;) {
    const attempt = retries;
    try {
      pack ??= downloadPack((share) => showLoading("Downloading Trickwise", share));
      const downloaded = await pack;
      showLoading("Starting Trickwise");
      const python = new Python();
      await python.start(downloaded);
      starting -= 1;
      if (!starting) showLoading(null);
      return python;
    } catch (error) {
      if (attempt < retries) continue; // the other failed first, and the player has answered
      pack = undefined;
      if (/damaged/.test(String(error))) await forgetPack();
      await showFailure(inPlainWords(error));
      retries = attempt + 1;
    }
  }
}
