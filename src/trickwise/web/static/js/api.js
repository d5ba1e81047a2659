// Talks to the server. Aborting a request closes its connection, which cancels its work.

/** @typedef {{stage: string, done: number, total: number, seconds_left: number | null}} Progress */
/** @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Watch */

const UNREACHABLE =
  "The server is not answering. Start it again with “trickwise serve”; what you typed is still here.";

export class Problem extends Error {
  /** @param {{error: string, field?: string, reason?: string, text?: string, position?: number, status?: number}} body */
  constructor(body) {
    super(body.error);
    this.body = body;
  }
}

/** @param {unknown} error @returns {Problem} */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  if (error instanceof TypeError) return new Problem({ error: UNREACHABLE });
  throw error;
}

/**
 * @param {string} path
 * @param {object | Blob} body
 * @param {Watch} [watch]
 * @returns {Promise<any>}
 */
export async function post(path, body, { signal, onProgress } = {}) {
  const raw = body instanceof Blob;
  const response = await fetch(`api/${path}${path.includes("?") ? "&" : "?"}view=true`, {
    method: "POST",
    signal,
    headers: {
      Accept: "application/x-ndjson",
      "Content-Type": raw ? "text/plain" : "application/json",
    },
    body: raw ? body : JSON.stringify(body),
  });
  for await (const message of messages(response)) {
    if (message.error) throw new Problem({ status: response.status, ...message });
    if (!message.progress) return message;
    onProgress?.(message.progress);
  }
  throw new Problem({ error: UNREACHABLE });
}

/** @param {Response} response */
async function* messages(response) {
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
  if (rest) yield JSON.parse(rest);
}

/** @param {string} path */
export async function get(path) {
  const response = await fetch(`api/${path}`);
  if (!response.ok) throw new Problem({ status: response.status, ...(await response.json()) });
  return response;
}

/** Asks one thing at a time: a newer question silences the one before it. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * @param {string} path
   * @param {object | Blob} body
   * @param {Watch["onProgress"]} [onProgress]
   * @returns {Promise<{answer?: any, problem?: Problem} | null>} Null if it was overtaken.
   */
  async ask(path, body, onProgress) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      const answer = await post(path, body, { signal, onProgress });
      return signal.aborted ? null : { answer };
    } catch (error) {
      return signal.aborted ? null : { problem: asProblem(error) };
    }
  }
}
