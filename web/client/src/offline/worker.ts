// The service worker. Pages come from the server while it answers, and else from the cache of this worker's release.
// A page names its release in the path of all that it loads, so two releases cannot mix.
import { cachePrefix, releaseOf } from "./release";

/** web/offline.go writes this in front of the script. */
declare const manifest: { release: string; pages: string[]; assets: string[] };

/** What is used of the worker's scope, whose types cannot be loaded together with a page's. */
interface Scope {
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void>; matchAll(): Promise<{ postMessage(release: string): void }[]> };
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
}

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as Scope;
const site = scope.registration.scope;
const cacheName = cachePrefix(site) + manifest.release;
/** Every page of passlens has this, and no other program's. */
const signature = '<meta name="application-name" content="passlens"';
/** After this many milliseconds, a server that has not answered counts as absent. */
const patience = 4000;

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const release = releaseOf(request.url, site);
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (release) event.respondWith(asset(request, release));
  else if (manifest.pages.some((name) => site + name === address)) event.respondWith(page(event, address));
});

/** All of a release is stored, or the worker before this one stays. */
async function install() {
  const folder = `assets/${manifest.release}/`;
  const cache = await caches.open(cacheName);
  await cache.addAll(manifest.assets.map((name) => site + folder + name));
  for (const name of manifest.pages) {
    const response = await fetch(site + name, { cache: "no-cache" });
    const text = await response.text();
    const isOfAnother = text.includes(signature) && !text.includes(folder);
    if (!response.ok || isOfAnother) throw new Error(`the server has not release ${manifest.release} of /${name}`);
    // A browser refuses a page from the cache if the server had redirected to it.
    await cache.put(site + name, new Response(text, { headers: response.headers }));
  }
  await scope.skipWaiting();
}

async function activate() {
  await scope.clients.claim();
  await deleteUnused();
  for (const tab of await scope.clients.matchAll()) tab.postMessage(manifest.release);
}

async function asset(request: Request, release: string): Promise<Response> {
  return (await caches.match(request, { cacheName: cachePrefix(site) + release, ignoreVary: true })) ?? fetch(request);
}

async function page(event: WorkerEvent, address: string): Promise<Response> {
  const asked = fetch(event.request);
  if (address === site) event.waitUntil(asked.then((response) => tidy(response.clone())).catch(() => {}));
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, patience));
  const answer = await Promise.race([asked.catch(() => undefined), late]);
  if (answer && answer.status < 500) return answer;
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? asked;
}

/** If the address is now another program's, as a port of localhost soon is, the worker leaves. */
async function tidy(home: Response) {
  const isGone = (home.ok || home.status === 404) && !(await home.text()).includes(signature);
  if (isGone) await scope.registration.unregister();
  await deleteUnused(isGone);
}

/** A tab holds a lock for as long as it may ask for the files of its release. */
async function deleteUnused(includingOwn = false) {
  const [names, { held = [] }] = await Promise.all([caches.keys(), navigator.locks.query()]);
  // The cache of the next worker has no tab yet.
  if (scope.registration.installing || scope.registration.waiting) return;
  for (const name of names) {
    const isInUse = (name === cacheName && !includingOwn) || held.some((lock) => lock.name === name);
    if (name.startsWith(cachePrefix(site)) && !isInUse) await caches.delete(name);
  }
}
