// The service worker. It keeps one whole version of the site, to be played with no network.
// site/files.py puts `VERSION`, which is that version's folder, and its `FILES` before this script.

/* global VERSION, FILES */

/** How long a network that is slow, but not known to be down, may hold up the page. */
const PATIENCE_MS = 3000;

const worker = /** @type {any} */ (self); // TypeScript takes this for a page's script.
const home = new URL(".", location.href).href;
const files = FILES.map((name) => home + name);
/** Another copy of the site, in another folder, has caches of its own. */
const ours = `cheat ${home} `;
const cacheName = ours + VERSION;

/** If any of this fails, the version before stays in use. */
async function install() {
  const page = await fetch(home, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(VERSION)) throw new Error("The site has changed.");
  const cache = await caches.open(cacheName);
  await cache.addAll(files);
  await cache.put(home, page);
  await worker.skipWaiting();
}

async function deleteOtherVersions() {
  for (const name of await caches.keys())
    if (name.startsWith(ours) && name !== cacheName) await caches.delete(name);
}

/** The page names its version, so asking the network first brings an update in at once. */
async function newestPage() {
  const asked = fetch(home, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  const page = await asked.catch(() => Response.error());
  return page.ok ? page : kept(home);
}

/** @param {string} url */
async function kept(url) {
  return (await caches.match(url, { cacheName, ignoreVary: true })) ?? fetch(url);
}

addEventListener("install", (/** @type {any} */ event) => {
  // Where a browser has routes, it does not even wake this worker for a database's requests.
  const database = [{ urlPattern: "*://*:*/*.json?*" }, { requestMethod: "POST" }];
  event.addRoutes?.(database.map((condition) => ({ condition, source: "network" })));
  event.waitUntil(install());
});

addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(deleteOtherVersions()));

addEventListener("fetch", (/** @type {any} */ event) => {
  const [url] = event.request.url.split(/[?#]/);
  if (url === home || url === `${home}index.html`) event.respondWith(newestPage());
  else if (files.includes(url)) event.respondWith(kept(url));
});
