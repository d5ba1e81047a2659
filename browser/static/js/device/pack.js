// Fetches the one large file, which holds Python and all that it imports, and keeps it.

import { packBytes, release } from "./release.js";

const PACK = new URL("../../python.pack", import.meta.url);
const UNZIPPED = `${PACK}.unzipped`;
// The service worker keeps the other files of the release under the same name.
const CACHE = `trickwise ${new URL("../../..", import.meta.url)} ${release}`;
const STALLED_MS = 30_000;

/** A page that is not secure has no caches, and a private one may be refused them. */
async function openCache() {
  return globalThis.caches?.open(CACHE).catch(() => undefined);
}

/** The pack, unzipped. It is kept that way too, to start sooner. @param {(share: number) => void} onProgress */
export async function loadPack(onProgress) {
  const cache = await openCache();
  const kept = await cache
    ?.match(UNZIPPED)
    .then((found) => found?.blob())
    .catch(() => undefined);
  if (kept) return kept;
  const pack = await download(onProgress, cache ? "no-store" : "default");
  const stream = pack.stream().pipeThrough(new DecompressionStream("gzip"));
  const unzipped = await new Response(stream).blob().catch((error) => {
    throw new Error(`Failed to fetch a whole pack: ${error}`);
  });
  // If there is no room for them, the pack is downloaded again next time.
  cache?.put(PACK, new Response(pack)).catch(() => {});
  cache?.put(UNZIPPED, new Response(unzipped)).catch(() => {});
  return unzipped;
}

/** @param {(share: number) => void} onProgress @param {RequestCache} cache */
async function download(onProgress, cache) {
  const [stalled, parts] = [new AbortController(), /** @type {BlobPart[]} */ ([])];
  let [size, timer] = [0, 0];
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALLED_MS);
    onProgress(size / packBytes);
  };
  try {
    expectMore();
    const response = await fetch(PACK, { signal: stalled.signal, cache });
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      size += part.value.length;
      expectMore();
    }
    if (size !== packBytes) throw new Error(`status ${response.status}, ${size} bytes`);
    return new Blob(parts);
  } catch (error) {
    throw new Error(`Failed to fetch the pack: ${error}`);
  } finally {
    clearTimeout(timer);
  }
}
