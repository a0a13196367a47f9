// The service worker. It keeps one build's files, all or none, and answers with them when the server does not.
const worker = /** @type {any} */ (self);
/** lay_out.mjs fills these in. */
const built = { version: "", files: [""] };
const prefix = `throng ${worker.registration.scope} `;
const cacheName = prefix + built.version;
const patience = 4000;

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

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await caches.match(address, { cacheName });
  if (!kept) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, patience));
  const fresh = await Promise.race([fetch(address, { cache: "no-cache" }).catch(() => {}), late]);
  return fresh?.ok && !fresh.redirected ? fresh : kept;
}
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
