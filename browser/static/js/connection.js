// How a request is answered on the site: by Python and the engine, on this device.

import { answer } from "./device/answering.js";
import { noteAnswer, workOffline } from "./device/offline.js";
import { startPythons } from "./device/pythons.js";
import { catalogue } from "./device/release.js";
import { Problem } from "./problem.js";

/** @import {Watch} from "./api.js" */

startPythons().then(workOffline);

/** @param {string} path */
export async function get(path) {
  // The catalogue is made with the site, so that the forms need not wait for Python.
  if (path === "catalogue") return new Blob([JSON.stringify(catalogue)]);
  return ask(path, new Blob(), {});
}

/** @param {string} path @param {object | Blob} body @param {Watch} [watch] */
export async function post(path, body, watch = {}) {
  const sent = body instanceof Blob ? body : new Blob([JSON.stringify(body)]);
  const answered = JSON.parse(await (await ask(path, sent, watch)).text());
  if (answered.view) noteAnswer();
  return answered;
}

/** @param {string} path @param {Blob} body @param {Watch} watch */
async function ask(path, body, watch) {
  const { status, content, media_type } = await answer(path, body, watch);
  const reply = new Blob([content], { type: media_type });
  if (status === 200) return reply;
  throw new Problem({ status, ...JSON.parse(await reply.text()) });
}
