// Serves the site from the browser's own store. A build takes over only when each of its files has
// come and matches its hash. A tab of an earlier build goes on getting that build's files.

import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute, setCatchHandler } from "workbox-routing";

const { edition, files } = self.BUILD; // offline.py writes this above the script
const precache = new PrecacheController();
precache.addToCacheList(files);
const keys = precache.getURLsToCacheKeys();
const { cacheName } = precache.strategy;
const EDITIONS = `${cacheName} editions`; // the `keys` of each build that has been in use

// The browser installs whenever it finds a new build, but only a page knows if now is a good time.
const greeted = new Promise((resolve) => addEventListener("message", ({ data }) => resolve(data)));

addEventListener("install", (event) =>
  event.waitUntil(greeted.then(({ copies }) => store(event, copies)).then(() => skipWaiting())),
);

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("message", (event) => event.waitUntil(report(event)));

// A page hands over its `copies` of Python's files, so that they are not downloaded again.
async function store(event, copies = []) {
  const cache = await caches.open(cacheName);
  for (const copy of copies) {
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await copy.arrayBuffer()));
    const integrity = `sha256-${btoa(String.fromCharCode(...hash))}`;
    const file = files.find((one) => one.integrity === integrity);
    if (file) await cache.put(precache.getCacheKeyForURL(file.url), new Response(copy));
  }
  // Workbox stores the rest only for an event of this type, even if it is to fill a gap.
  await precache.install({ type: "install", waitUntil: (work) => event.waitUntil(work) });
}

async function takeOver() {
  const editions = await caches.open(EDITIONS);
  await editions.put(`?${edition}`, new Response(JSON.stringify(Object.fromEntries(keys))));
  await clients.claim();
}

async function isWhole() {
  const stored = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  return [...keys.values()].every((key) => stored.has(key));
}

// Another site on this host name may have emptied the store, so it is checked each time.
async function report(event) {
  const { source, data } = event;
  const tabs = await clients.matchAll();
  if (!tabs.some(({ id }) => id === source.id)) return;
  if (data.copies && !(await isWhole())) await store(event, data.copies).catch(() => null);
  if (tabs.length === 1 && data.edition === edition) await dropEarlierBuilds(event);
  source.postMessage({ edition, isWhole: await isWhole() });
}

// Only once, or it would also drop what has come of the next build.
async function dropEarlierBuilds(event) {
  const editions = await caches.open(EDITIONS);
  const earlier = (await editions.keys()).filter(({ url }) => !url.endsWith(edition));
  if (!earlier.length || registration.installing || registration.waiting) return;
  await precache.activate(event);
  await Promise.all(earlier.map((request) => editions.delete(request)));
}

// Scripts and styles keep their names, so a page asks for them with its edition as the query.
registerRoute(
  ({ url, request }) =>
    request.mode !== "navigate" &&
    /^\?[\da-f]{10}$/.test(url.search) &&
    url.search !== `?${edition}`,
  async ({ url, request }) => {
    const itsKeys = await (await caches.match(url.search, { cacheName: EDITIONS }))?.json();
    const key = itsKeys?.[url.origin + url.pathname];
    return (key && (await caches.match(key, { cacheName }))) ?? fetch(request);
  },
);

registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/.*/] }));

// An earlier build's pictures and Python have their hashes in their names.
registerRoute(
  ({ request }) => request.mode !== "navigate",
  async ({ request }) =>
    (await caches.match(request, { cacheName, ignoreSearch: true })) ?? fetch(request),
);

// A page that has gone from the store, and has changed on the host, is shown as it now is.
setCatchHandler(({ request }) => (request.mode === "navigate" ? fetch(request) : Response.error()));
