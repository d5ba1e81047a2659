// Starts Pyodide from the pack, copying as little of it as may be.
//
// An unzipped pack has one line of JSON, with each file's name and size, and then the files: the
// runtime, the standard library, the lock file, and all that goes in site-packages.

import createPyodideModule from "../pyodide/pyodide.asm.js";
import { loadPyodide } from "../pyodide/pyodide.js";

const LONGEST_INDEX = 1 << 17;

/** @param {Blob} pack @returns {Promise<import("pyodide").PyodideAPI>} */
export async function boot(pack) {
  const [line] = (await pack.slice(0, LONGEST_INDEX).text()).split("\n", 1);
  /** @type {[string, number][]} */
  const index = JSON.parse(line);
  let end = line.length + 1;
  const [runtime, standard, lock] = index.splice(0, 3).map(([name, size]) => {
    end += size;
    return pack.slice(end - size, end, name.endsWith(".wasm") ? "application/wasm" : "");
  });
  const packages = pack.slice(end).arrayBuffer();
  const lockFileContents = await lock.text();

  return new Promise((resolve, reject) => {
    // Pyodide would only log a runtime that cannot be started, and then hang.
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instantiated = instantiateStreaming(source, imports);
      instantiated.catch(reject);
      return instantiated;
    };
    loadPyodide({
      indexURL: `${URL.createObjectURL(runtime)}#`, // the name that it adds to this is ignored
      stdLibURL: URL.createObjectURL(standard),
      createPyodideModule,
      lockFileContents,
      fsInit: async (FS, { sitePackages }) => {
        const bytes = new Uint8Array(await packages);
        let start = 0;
        for (const [name, size] of index) {
          const path = `${sitePackages}/${name}`;
          FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          FS.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
          start += size;
        }
      },
    }).then(resolve, reject);
  });
}
