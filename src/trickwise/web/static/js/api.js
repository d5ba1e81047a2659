// All talk with the server. Aborting a request closes its connection, which cancels its work.

/** @import {Answer, Bidding, Catalogue, PlayedDeal, Progress, Query, Reading, Study} from "./types.js" */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */

const UNREACHABLE =
  "The server is not answering. Start it again with “trickwise serve”; what you typed is still here.";

export class Problem extends Error {
  /**
   * @param {{error: string, field?: string | null, reason?: string, text?: string,
   *   position?: number, status?: number}} body
   */
  constructor(body) {
    super(body.error);
    this.body = body;
  }

  /** Whether the deals or the result that were asked of are no longer kept. */
  get isGone() {
    return this.body.status === 410;
  }

  /** Whether asking the same again could go better. */
  get mayPass() {
    const { status = 422 } = this.body;
    return status === 410 || status === 429 || status >= 500;
  }
}

/** Anything else is a fault in the page, and is thrown on. @param {unknown} error */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/** @returns {Promise<Catalogue>} */
export async function catalogue() {
  return JSON.parse(await (await get("catalogue")).text());
}

/**
 * @param {Query} query
 * @param {{seed?: string, run?: string}} again For asking of the same deals as before.
 * @param {Watch} watch
 * @returns {Promise<Answer>}
 */
export function answer({ route, body, deals, upload }, { seed, run }, watch) {
  if (!upload) {
    const same = deals && { seed: deals.seed ?? seed, run };
    return post(`${route}?view=true`, { ...body, ...deals, ...same }, watch);
  }
  const given = Object.entries({ ...body, view: "true" }).filter(([, value]) => value);
  return post(`${route}?${new URLSearchParams(given)}`, new Blob([upload.content]), watch);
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
 * @returns {Promise<{where: string, words: string, warnings: string[]}>}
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

/** @param {Study} study @returns {Promise<{text: string}>} */
export function studyText(study) {
  return post("study/text", { study });
}

/** @param {string} id @param {number} number @returns {Promise<PlayedDeal>} */
export async function playedDeal(id, number) {
  return JSON.parse(await (await get(`results/${id}/deals/${number}`)).text());
}

/** @param {string} id @param {"csv" | "pbn"} format */
export function download(id, format) {
  return get(`results/${id}/${format === "csv" ? "spreadsheet" : format}`);
}

/** @returns {never} */
function unreachable() {
  throw new Problem({ error: UNREACHABLE, status: 503 });
}

/** @param {string} path */
async function get(path) {
  const response = await fetch(`api/${path}`).catch(unreachable);
  if (response.ok) return response.blob().catch(unreachable);
  throw new Problem({ status: response.status, ...(await response.json().catch(unreachable)) });
}

/** @param {string} path @param {object | Blob} body @param {Watch} [watch] */
async function post(path, body, { signal, onProgress } = {}) {
  const raw = body instanceof Blob;
  const response = await fetch(`api/${path}`, {
    method: "POST",
    signal,
    headers: {
      Accept: "application/x-ndjson",
      "Content-Type": raw ? "text/plain" : "application/json",
    },
    body: raw ? body : JSON.stringify(body),
  }).catch(unreachable);
  for await (const message of messages(response)) {
    if (message.error) throw new Problem({ status: response.status, ...message });
    if (!message.progress) return message;
    onProgress?.(message.progress);
  }
  return unreachable();
}

/** Each line's JSON. A connection that breaks may leave half a line. @param {Response} response */
async function* messages(response) {
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const line of lines) yield JSON.parse(line);
    }
    if (rest) yield JSON.parse(rest);
  } catch {
    unreachable();
  }
}
