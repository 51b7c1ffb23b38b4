/**
 * The service worker. canfield_site/assets/service_worker.py puts `site` ahead of it.
 *
 * The server is asked for every page, so an upgrade shows at the next visit, and no answer of the server's is stored
 * but static files. Those have their version in their address, so versions cannot mix.
 */

const worker = /** @type {any} */ (self);
/** @type {{cache: string, pages: Record<string, string>, headers: Record<string, string>, files: string[], icon: string}} */
const site = worker.site;

/** A line that is up in name only may never fail. */
const PATIENCE_MS = 8000;
/** What a proxy answers for a server that is away. */
const GATEWAY_ERRORS = [502, 503, 504];
/** Where a day begins. These show without waiting for the server. */
const OPENINGS = ["/", "/?today"].map((address) => worker.location.origin + address);

/** Whether the server has another game page than this worker. */
let isOutdated = false;
/** @type {Map<string, Promise<boolean>>} by tab, for as long as it is not known whether its page may stay */
const checks = new Map();

async function keepFiles() {
  const cache = await caches.open(site.cache);
  await cache.addAll(site.files);
  await worker.skipWaiting();
}

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith("canfield-") && name !== site.cache);
  // A tab from before the upgrade may still ask for modules of its own version.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.registration.navigationPreload?.enable();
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

/**
 * Has the tab load its page again if the server's is another, or is one for this visit alone.
 * @param {Promise<Response>} fromServer
 * @param {string} tab
 * @param {string} url
 * @returns {Promise<boolean>} whether the copy stays
 */
async function checkCopy(fromServer, tab, url) {
  const response = await unlessAway(fromServer);
  const html = await response?.text().catch(() => undefined);
  if (html === undefined || (html === site.pages["/"] && !response?.headers.get("Cache-Control")?.includes("no-store"))) return true;
  isOutdated = true;
  const client = await worker.clients.get(tab);
  return !(await client?.navigate(url).catch(() => null));
}

/** @param {{request: Request, resultingClientId: string, preloadResponse?: Promise<Response | undefined>, waitUntil: Function}} event */
async function page(event) {
  const { request, resultingClientId: tab } = event;
  const html = site.pages[new URL(request.url).pathname];
  const fromServer = Promise.resolve(event.preloadResponse).then((response) => response ?? fetch(request));
  if (!html) return fromServer.catch(() => Response.redirect("/#needs-connection"));
  const copy = new Response(html, { headers: site.headers });
  const isReload = request.cache !== "default";
  if (!OPENINGS.includes(request.url) || isOutdated || isReload || !tab) return (await unlessAway(fromServer)) ?? copy;
  const check = checkCopy(fromServer, tab, request.url).finally(() => checks.delete(tab));
  checks.set(tab, check);
  event.waitUntil(check);
  return copy;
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
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  const check = checks.get(event.clientId);
  if (mode === "navigate") event.respondWith(page(event));
  else if (/^\/(static|i18n)\//.test(new URL(url).pathname)) event.respondWith(file(event.request));
  // The server's page may bring a new cookie or a message, which what is personal must follow.
  else if (check) event.respondWith(check.then((stays) => (stays ? fetch(event.request) : Response.error())));
});
