// Has the service worker keep the site, once the page no longer needs the connection for itself.

import { offerNewRelease } from "./banner.js";
import { release } from "./release.js";

const CHARTS_MS = 10_000; // they are kept after the first answer, or after this long without one

let onAnswer = () => {};
/** @type {Promise<void>} */
const firstAnswer = new Promise((resolve) => {
  onAnswer = resolve;
});

export function noteAnswer() {
  onAnswer();
}

// A page that is not secure has none.
const { serviceWorker } = navigator;
let isControlled = Boolean(serviceWorker?.controller);
serviceWorker?.addEventListener("controllerchange", () => {
  if (isControlled) offerNewRelease();
  isControlled = true;
});

export async function workOffline() {
  if (!serviceWorker) return;
  try {
    await serviceWorker.register("service-worker.js");
    await Promise.race([firstAnswer, new Promise((resolve) => setTimeout(resolve, CHARTS_MS))]);
    (await serviceWorker.ready).active?.postMessage(release);
  } catch (error) {
    console.warn("Trickwise will not work offline:", error);
  }
}
