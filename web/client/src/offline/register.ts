import { signal } from "@preact/signals";
import { assetURL } from "../assets";
import { cachePrefix, releaseOf } from "./release";

export const isKeptOffline = signal(false);
/** Whether a reload would show another release than this tab's. */
export const isSuperseded = signal(false);

/** Browsers look for a new service worker when a page loads; a tab that stays open asks at most this often. */
const betweenChecks = 10 * 60_000;
const afterPicture = 1000;

/** Has the service worker keep this release, but not before the first picture, with which it would compete. */
export async function keepOffline(firstPicture: Promise<unknown>) {
  const site = new URL(".", location.href).href;
  const release = releaseOf(assetURL("app.js"), site);
  const cacheName = cachePrefix(site) + release;
  // The worker deletes no cache whose lock is held, and the browser frees a lock with its tab.
  navigator.locks.request(cacheName, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
  navigator.serviceWorker.onmessage = ({ data }) => {
    isKeptOffline.value = true;
    isSuperseded.value = data !== release;
  };
  await firstPicture;
  await new Promise((resolve) => setTimeout(resolve, afterPicture));
  const registration = await navigator.serviceWorker.register("offline.js");
  if (registration.active && (await caches.match(site, { cacheName }))) isKeptOffline.value = true;
  let checked = Date.now();
  addEventListener("focus", () => {
    if (Date.now() - checked < betweenChecks) return;
    checked = Date.now();
    registration.update().catch(() => {});
  });
}
