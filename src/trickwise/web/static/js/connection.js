// How a request reaches the server. Aborting one closes its connection, which cancels its work.
// The site has its own file in this one's place, which answers on the device.

import { Problem } from "./problem.js";

/** @import {Watch} from "./api.js" */

const UNREACHABLE =
  "The server is not answering. Start it again with “trickwise serve”; what you typed is still here.";

/** @returns {never} */
function unreachable() {
  throw new Problem({ error: UNREACHABLE, status: 503 });
}

/** @param {string} path */
export async function get(path) {
  const response = await fetch(`api/${path}`).catch(unreachable);
  if (response.ok) return response.blob().catch(unreachable);
  throw new Problem({ status: response.status, ...(await response.json().catch(unreachable)) });
}

/** @param {string} path @param {object | Blob} body @param {Watch} [watch] */
export async function post(path, body, { signal, onProgress } = {}) {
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
