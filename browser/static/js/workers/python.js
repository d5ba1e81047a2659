// Trickwise's own Python, under Pyodide. `trickwise/api/pausing.py` is what it calls.

import { boot } from "./booting.js";
import { serve } from "./serving.js";

/** @import {Asked, Brought, Bytes, Stage} from "../device/layout.js" */

const CANCELLED = {
  status: 503,
  content: new TextEncoder().encode('{"error": "The work was stopped."}'),
  media_type: "application/json",
};

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** A `Device`, and its `Request`s by their tokens. @type {any} */
let device;
const requests = new Map();

/** @param {{pack: Blob, cores: number, imports: string}} given */
async function start({ pack, cores, imports }) {
  pyodide = await boot(pack);
  // Nothing that is imported becomes garbage, so looking for it would only take time.
  device = pyodide.runPython(`
import gc
gc.disable()
from trickwise.api.pausing import Device
${imports}
gc.freeze()
gc.enable()
Device(${cores})`);
}

/**
 * @param {{token: string, asked: Asked, brought?: Brought}} given
 * @param {(stage: Stage) => void} note
 */
function step({ token, asked, brought }, note) {
  if (isRevoked(token)) return CANCELLED;
  if (brought && "performed" in brought) {
    const { performed, seconds } = brought;
    withBytes(performed, (...all) => requests.get(token).bring_tasks(seconds, ...all));
  } else if (brought) {
    const { answers, wereSolved, seconds } = brought;
    withBytes([answers, wereSolved], (...both) => requests.get(token).bring(...both, seconds));
  } else {
    const enough = asked.body.slice(0, device.most_bytes + 1); // to be refused
    const body = new Uint8Array(new FileReaderSync().readAsArrayBuffer(enough));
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
