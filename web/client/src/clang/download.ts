import type { Progress } from "../engine/messages";
import type { Kit, Manifest, Packed } from "./messages";

/** The site's service worker leaves caches of such names alone. */
const cachePrefix = "passlens-clang-";

/** Fetches clang, or takes it from the browser's cache. Progress counts the bytes that come over the network. */
export async function fetchKit(manifest: Manifest, onProgress: (progress: Progress) => void): Promise<Kit> {
  const { version, program, headers } = manifest;
  const cacheName = cachePrefix + version;
  // A page that is not served over HTTPS has no Cache Storage, and a private window may refuse it.
  const cache = await self.caches?.open(cacheName).catch(() => undefined);
  const progress = { done: 0, total: program.bytes + headers.bytes };

  const inflated = async ({ name, bytes }: Packed) => {
    const url = new URL(`../../clang/${version}/${name}`, import.meta.url);
    let packed = await (await cache?.match(url))?.blob();
    if (packed) {
      progress.done += bytes;
    } else {
      onProgress(progress);
      packed = await fetchBlob(url, (count) => {
        progress.done += count;
        onProgress(progress);
      });
      // With no room to keep it, clang still runs.
      await cache?.put(url, new Response(packed)).catch(() => {});
    }
    const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
  };

  const [code, archive] = await Promise.all([inflated(program), inflated(headers)]);
  try {
    const [module, blob] = await Promise.all([WebAssembly.compileStreaming(code), archive.blob()]);
    const names = cache ? await caches.keys() : [];
    for (const name of names) if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
    return { program: module, headers: blob };
  } catch {
    if (cache) await caches.delete(cacheName);
    throw new Error("its files are damaged, or this browser has too little memory for them");
  }
}

async function fetchBlob(url: URL, onBytes: (count: number) => void): Promise<Blob> {
  // The HTTP cache would hold a second copy, and a damaged one for ever.
  const response = await fetch(url, { cache: self.caches ? "no-store" : "default" }).catch(() => {
    throw new Error("the site cannot be reached");
  });
  if (!response.ok || !response.body) throw new Error(`the site answered ${response.status} for ${url.pathname}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob().catch(() => {
    throw new Error("the connection broke");
  });
}
