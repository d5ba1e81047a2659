// All that the pages can ask. Aborting a request cancels its work.

import { get, post } from "./connection.js";

export { asProblem, Problem } from "./problem.js";

/** @import {Answer, Bidding, Catalogue, PlayedDeal, Position, Progress, Query, Reading, Study} from "./types.js" */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */

/** @returns {Promise<Catalogue>} */
export async function catalogue() {
  return JSON.parse(await (await get("catalogue")).text());
}

/**
 * @param {Query} query
 * @param {{seed?: string, run?: string, shorter?: string}} again For asking of the same deals as before, or of more.
 * @param {Watch} watch
 * @returns {Promise<Answer>}
 */
export function answer({ route, body, deals, upload }, { seed, run, shorter }, watch) {
  if (!upload) {
    const same = deals && { seed: deals.seed ?? seed, run };
    return post(
      `${route}?view=true${shorter ? `&shorter=${shorter}` : ""}`,
      { ...body, ...deals, ...same },
      watch,
    );
  }
  const given = Object.entries({ ...body, view: "true" }).filter(([, value]) => value);
  return post(`${route}?${new URLSearchParams(given)}`, new Blob([upload.content]), watch);
}

/** A set of boards as a file, and what it leaves out. @param {Query} query @param {Watch} watch */
export async function boardsFile(query, watch) {
  const { content = "", warnings } = await answer(query, {}, watch);
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return { file: new Blob([bytes]), warnings };
}

/** @param {object} body @param {AbortSignal} signal @returns {Promise<Reading>} */
export function explain(body, signal) {
  return post("explain", body, { signal });
}

/** @param {object} body @param {AbortSignal} signal @returns {Promise<Bidding>} */
export function bidding(body, signal) {
  return post("bidding", body, { signal });
}

/**
 * @param {object} setting @param {AbortSignal} signal
 * @returns {Promise<{where: string, words: string, usually: Record<string, string>, warnings: string[]}>}
 */
export function rarity(setting, signal) {
  return post("rarity", setting, { signal });
}

/**
 * @param {string | Blob} file @param {AbortSignal} [signal]
 * @returns {Promise<{study: Study, text: string}>}
 */
export function parseStudy(file, signal) {
  return post("study/parse", new Blob([file]), { signal });
}

/** @param {object} body @param {AbortSignal} signal @returns {Promise<Position>} */
export function position(body, signal) {
  return post("position", body, { signal });
}

/** @param {Study} study @param {string} [text] To keep, but for its name and why. @returns {Promise<{text: string}>} */
export function studyText(study, text) {
  return post("study/text", { study, text });
}

/** @param {string} id @param {number} number @returns {Promise<PlayedDeal>} */
export async function playedDeal(id, number) {
  return JSON.parse(await (await get(`results/${id}/deals/${number}`)).text());
}

/** @param {string} id @param {"csv" | "pbn"} format */
export function download(id, format) {
  return get(`results/${id}/${format === "csv" ? "spreadsheet" : format}`);
}
