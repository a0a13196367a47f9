// The service worker keeps one build's files, all or none, and answers with them until the server has another.
const worker = /** @type {any} */ (self);
/** lay_out.mjs fills these in. */
const built = { version: "", files: [""] };
const prefix = `throng ${worker.registration.scope} `;
const cacheName = prefix + built.version;
const patience = 2000;

worker.oninstall = (/** @type {any} */ event) => {
  const requests = built.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)).then(() => worker.skipWaiting()));
};

async function takeOver() {
  for (const old of await caches.keys()) {
    if (old.startsWith(prefix) && old !== cacheName) await caches.delete(old);
  }
  await worker.clients.claim();
}
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());

/** The server has another build, which this worker's successor is on its way to keep. */
let isOutdated = false;

/** @param {Request} request */
async function answer(request) {
  if (request.mode === "navigate") {
    const served = await fetch(location.href, { cache: "no-cache", signal: AbortSignal.timeout(patience) })
      .then((response) => (response.ok ? response.text() : built.version))
      .catch(() => built.version);
    isOutdated = !served.includes(built.version);
  }
  if (isOutdated) return fetch(new Request(request, { cache: "no-cache" }));
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  return (await caches.match(address, { cacheName })) ?? fetch(request);
}
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
