// A pack is gzipped. It has one line of JSON, with each file's name and size, and then the files.

/** @import {Bytes} from "../device/layout.js" */

/** @param {Blob} pack @returns {Promise<Map<string, Bytes>>} */
export async function unpack(pack) {
  const stream = pack.stream().pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(stream).arrayBuffer().catch((error) => {
    throw error instanceof RangeError ? error : new Error("Failed to fetch: the pack is damaged");
  });
  const [bytes, files] = [new Uint8Array(buffer), new Map()];
  let start = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    files.set(name, bytes.subarray(start, start + size));
    start += size;
  }
  return files;
}
