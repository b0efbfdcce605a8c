// Keeps the pages' own files, so that the scorekeeper reloads while the Wi-Fi is down. It never
// keeps an answer of the API.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
const KEPT = /^\/(assets\/.*|openapi\.json|matches\/[^/]+\/score)$/;

/** @param {Request} request */
async function freshOrKept(request) {
  const cache = await caches.open("pages");
  try {
    const response = await fetch(request);
    if (response.ok) await cache.put(request, response.clone());
    return response;
  } catch {
    // Every answer says that it varies by `Origin`, which a script's request has and a kept one lacks.
    return (await cache.match(request, { ignoreVary: true })) ?? Response.error();
  }
}

/** @param {string} url */
const isKept = (url) => KEPT.test(new URL(url).pathname);

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  if (isKept(event.request.url)) event.respondWith(freshOrKept(event.request));
});

// On a first visit the page loads its files before this worker runs, so it sends their addresses
// here to have them cached.
worker.addEventListener("message", (event) => {
  const urls = /** @type {string[]} */ (event.data).filter(isKept);
  event.waitUntil(Promise.all(urls.map((url) => freshOrKept(new Request(url)))));
});
