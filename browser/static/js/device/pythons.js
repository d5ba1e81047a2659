// Starts the two Pythons, and again if one stops. One only reads what is typed, so that dealing or
// counting in the other never holds up a keystroke.

import { showFailure, showLoading } from "./banner.js";
import { CORES } from "./engines.js";
import { loadPack } from "./pack.js";
import { Python } from "./python.js";
import { inPlainWords } from "./troubles.js";

const READING = /^(explain|bidding|study\/)/;
const IMPORTS = { reader: "from trickwise import explain", worker: "from trickwise import Run" };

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
  const latest = pythons.get(role) ?? start(role);
  pythons.set(role, latest);
  const python = await latest;
  if (!python.hasStopped) return python;
  if (pythons.get(role) === latest) pythons.delete(role);
  return running(role);
}

/**
 * It never fails: it says what is wrong, and waits to be told to try again.
 * @param {"reader" | "worker"} role
 */
async function start(role) {
  starting += 1;
  if (role === "worker" && CORES < 4) await running("reader"); // or each would slow the other
  for (;;) {
    const attempt = retries;
    const python = new Python(); // its script loads while the pack does
    try {
      pack ??= loadPack((share) => showLoading("Downloading", 0.7 * share));
      const loaded = await pack;
      showLoading("Starting", role === "reader" ? 0.8 : 0.9);
      await python.start(loaded, IMPORTS[role]);
      starting -= 1;
      if (!starting) showLoading(null);
      return python;
    } catch (error) {
      python.stop();
      if (attempt < retries) continue; // the other failed first, and the player has answered
      pack = undefined;
      await showFailure(inPlainWords(error));
      retries = attempt + 1;
    }
  }
}
