// Keeps one release of the site whole, so that it opens with no connection.
//
// A release's files are in a folder of its own, and the page that names them is inside this script.
// So the page changes only once every file that it needs has been kept. The build puts `RELEASE`
// above this text.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `trickwise ${scope} `;
const CACHE = PREFIX + RELEASE.name;
const FOLDER = `${scope}${RELEASE.name}/`;
const CHARTS = "plotly.min.js";

/** A file that is not what the build made fails its check. @param {string[]} names */
async function keep(names) {
  const cache = await caches.open(CACHE);
  await Promise.all(
    names.map(async (name) => {
      if (await cache.match(FOLDER + name)) return;
      await cache.add(new Request(FOLDER + name, { integrity: RELEASE.digests[name] }));
    }),
  );
}

/** An older release stays until no tab can be using it. */
async function dropOlderReleases() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (tabs.filter(({ url }) => url.startsWith(scope)).length > 1 || installing || waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

worker.addEventListener("install", (event) => {
  const isUpdate = Boolean(worker.registration.active);
  const names = Object.keys(RELEASE.digests).filter((name) => isUpdate || name !== CHARTS);
  event.waitUntil(keep(names).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// The page says when the charts are wanted. Whatever else the browser has let go is fetched again.
worker.addEventListener("message", (event) => {
  if (event.data !== RELEASE.name) return;
  event.waitUntil(keep(Object.keys(RELEASE.digests)).then(dropOlderReleases));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET" || !address.startsWith(scope)) return;
  if (address === scope || address === `${scope}index.html`) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(RELEASE.page, { headers }));
  } else {
    const kept = caches.match(address, { ignoreVary: true }).catch(() => undefined);
    event.respondWith(kept.then((found) => found ?? fetch(request)));
  }
});
