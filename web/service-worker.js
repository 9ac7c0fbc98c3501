// Keeps one whole version of the game for use offline.
//
// All of a version's code lies in a folder named after its hash, and `index.html` names that folder,
// so a page can never load parts of two. A newer version takes over once the older one's tabs are closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// `scripts/web` fills these in.
const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ");

// Other copies of the game may share this site, each under its own path.
const PREFIX = `ur ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;
const PATIENCE_MILLISECONDS = 2500;

async function install() {
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(VERSION)) {
    throw new Error("the host is part way through an update");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put("./", page);
}

async function removeOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {RequestInfo} request */
function kept(request) {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

/** The host's page, which may be of a newer version; or ours if the host does not answer. */
async function newestPage() {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const fresh = await fetch("./", { cache: "no-cache", signal }).catch(() => undefined);
  return (fresh?.ok ? fresh : await kept("./")) ?? fresh ?? Response.error();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(removeOlderVersions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "").slice(worker.registration.scope.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(newestPage());
  } else if (FILES.includes(path)) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
});
