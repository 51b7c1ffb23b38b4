/**
 * The service worker. canfield_site/assets/service_worker.py puts `site` ahead of it.
 *
 * A day begins with its copy of the game page, which asks the server whether it may stay (see page/first-request.js).
 * For all other pages the server is asked first. No answer of the server's is stored but static files. Those have their
 * version in their address, so versions cannot mix.
 */

const worker = /** @type {any} */ (self);
/** @type {{cache: string, pages: Record<string, string>, stamp: string, headers: Record<string, string>, files: string[], icon: string}} */
const site = worker.site;

/** A line that is up in name only may never fail. */
const PATIENCE_MS = 8000;
/** What a proxy answers for a server that is away. */
const GATEWAY_ERRORS = [502, 503, 504];
/** Where a day begins. These show without waiting for the server. */
const OPENINGS = ["/", "/?today"].map((address) => worker.location.origin + address);

/** Whether the server has turned this worker's copy down. WebKit does not let a worker tell the reload that follows. */
let isOutdated = false;

async function keepFiles() {
  const cache = await caches.open(site.cache);
  await cache.addAll(site.files);
  await worker.skipWaiting();
}

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith("canfield-") && name !== site.cache);
  // A tab from before the upgrade may still ask for modules of its own version.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  // An earlier worker may have had the browser fetch each page ahead of it.
  await worker.registration.navigationPreload?.disable();
  await worker.clients.claim();
}

/**
 * @param {Promise<Response>} fromServer
 * @returns {Promise<Response | null>} null if the server is away
 */
async function unlessAway(fromServer) {
  /** @type {Promise<null>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fromServer.catch(() => null), tooLate]);
  return response && !GATEWAY_ERRORS.includes(response.status) ? response : null;
}

/** @param {Request} request */
async function page(request) {
  const html = site.pages[new URL(request.url).pathname];
  if (!html) return fetch(request).catch(() => Response.redirect("/#needs-connection"));
  const { headers, stamp } = site;
  const mayShowCopy = OPENINGS.includes(request.url) && request.cache === "default" && !isOutdated;
  if (mayShowCopy) return new Response(html.replace("<html", `<html data-copy="${stamp}"`), { headers });
  return (await unlessAway(fetch(request))) ?? new Response(html, { headers });
}

/** @param {Request} request the copy's first */
async function checkCopy(request) {
  const response = await fetch(request);
  isOutdated ||= response.status !== 200;
  return response;
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { ignoreVary: true }).catch(() => null)) ?? fetch(request);
}

/** @param {{title: string, body: string, link: string, tag: string}} push from game/push/way.py */
function notify({ title, body, link, tag }) {
  return worker.registration.showNotification(title, { body, tag, icon: site.icon, data: link });
}

/**
 * A tab that shows something else is left alone, since it may hold a game.
 * @param {Notification} notification
 */
async function follow(notification) {
  notification.close();
  const url = new URL(notification.data, worker.location.origin).href;
  const tabs = await worker.clients.matchAll({ type: "window" });
  const there = tabs.find((/** @type {any} */ tab) => tab.url === url);
  await (there ? there.focus() : worker.clients.openWindow(url));
}

worker.addEventListener("push", (/** @type {any} */ event) => event.waitUntil(notify(event.data.json())));
worker.addEventListener("notificationclick", (/** @type {any} */ event) => event.waitUntil(follow(event.notification)));
worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { headers, method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(page(event.request));
  else if (headers.has("Canfield-Copy")) event.respondWith(checkCopy(event.request));
  else if (/^\/(static|i18n)\//.test(new URL(url).pathname)) event.respondWith(file(event.request));
});
