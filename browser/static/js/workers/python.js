// Trickwise's own Python, under Pyodide. `trickwise/api/pausing.py` is what it calls.

import createPyodideModule from "../pyodide/pyodide.asm.js";
import { loadPyodide } from "../pyodide/pyodide.js";
import { serve } from "./serving.js";
import { unpack } from "./unpacking.js";

/** @import {Asked, Brought, Bytes, Stage} from "../device/layout.js" */

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** A `Device`, and its `Request`s by their tokens. @type {any} */
let device;
const requests = new Map();

/** @param {Blob} pack */
async function start(pack) {
  const files = await unpack(pack);
  /** @param {string} name */
  const take = (name) => {
    const content = /** @type {Bytes} */ (files.get(name));
    files.delete(name);
    return content;
  };
  const runtime = take("pyodide.wasm");
  const stdLibURL = URL.createObjectURL(new Blob([take("stdlib.zip")]));
  const empty = URL.createObjectURL(new Blob());
  const started = new Promise((resolve, reject) => {
    // Pyodide fetches its runtime by name, and hangs if that cannot be started. So it is given an
    // empty file to fetch, and here the real one takes its place.
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instantiated = WebAssembly.instantiate(runtime, imports);
      instantiated.catch(reject);
      return instantiated;
    };
    loadPyodide({
      indexURL: `${empty}#`,
      stdLibURL,
      createPyodideModule,
      lockFileContents: new TextDecoder().decode(take("lock.json")),
      fsInit: async (FS, { sitePackages }) => {
        for (const [name, content] of files) {
          const path = `${sitePackages}/${name}`;
          FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          FS.writeFile(path, content, { canOwn: true });
        }
      },
    }).then(resolve, reject);
  });
  pyodide = await started;
  URL.revokeObjectURL(stdLibURL);
  pyodide.pyimport("trickwise.api.pausing");
}

/**
 * @param {{token: string, asked: Asked, brought?: Brought}} given
 * @param {(stage: Stage) => void} note
 */
function step({ token, asked, brought }, note) {
  if (isRevoked(token)) return { status: 503, content: new Uint8Array(), media_type: "" };
  if (brought) {
    const { answers, wereSolved, seconds } = brought;
    withBytes([answers, wereSolved], (...both) => requests.get(token).bring(...both, seconds));
  } else {
    const body = new Uint8Array(new FileReaderSync().readAsArrayBuffer(asked.body));
    device ??= pyodide.pyimport("trickwise.api.pausing").Device(asked.cores);
    withBytes([body], (bytes) => requests.set(token, device.ask(asked.route, bytes)));
  }
  /** @param {string} stage @param {number} done @param {number} total */
  const report = (stage, done, total) => {
    if (stage) note({ stage, done: Number(done), total: Number(total) });
    return isRevoked(token);
  };
  const outcome = requests.get(token).step(report);
  try {
    return outcome.toJs({ dict_converter: Object.fromEntries });
  } finally {
    outcome.destroy();
  }
}

/** Lends `use` these arrays as Python's `bytes`. @param {Bytes[]} arrays @param {(...bytes: unknown[]) => void} use */
function withBytes(arrays, use) {
  const views = arrays.map((array) => pyodide.toPy(array));
  const copies = views.map((view) => view.tobytes());
  use(...copies);
  for (const proxy of [...views, ...copies]) proxy.destroy();
}

/** @param {string} token */
function isRevoked(token) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", token, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** @param {string} token */
function close(token) {
  requests.get(token)?.destroy();
  requests.delete(token);
}

serve({ start, step, close });
