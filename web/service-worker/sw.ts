/** Serves one version of the site, whole, from a cache. A new version waits until the visitor takes it. */

/** Filled in by build/offline.ts. `entry` is the script that this version's index.html loads. */
declare const SITE: { version: string; entry: string; files: string[] };

const worker = self as unknown as ServiceWorkerGlobalScope;
const { scope } = worker.registration;
// Caches are shared by a whole host, which may have other copies of the site under other paths.
const PREFIX = `shashki ${scope} `;
const CACHE = PREFIX + SITE.version;
const PAGE = "index.html";

/** A file of this version. It fails while the host has only part of it, and the browser tries again later. */
async function download(file: string): Promise<Response> {
  // Files under assets/ are named after their contents, so any copy will do.
  const immutable = file.startsWith("assets/");
  const kept = immutable && (await caches.match(file));
  if (kept) return kept;
  const response = await fetch(file, { cache: immutable ? "default" : "reload" });
  const isPage = response.headers.get("content-type")?.includes("text/html") ?? false;
  if (!response.ok || (isPage && file !== PAGE)) throw new Error(`${file} is missing`);
  if (file !== PAGE) return response;
  const html = await response.text();
  if (!html.includes(SITE.entry)) throw new Error(`${PAGE} belongs to another version`);
  // Made anew, because a response that was redirected cannot answer a navigation.
  return new Response(html, { headers: response.headers });
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all(SITE.files.map(async (file) => cache.put(file, await download(file))));
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname === scope ? PAGE : origin + pathname;
  return (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.data === "take over" && worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(respond(event.request));
});
