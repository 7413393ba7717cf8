/** The caches of one site begin with this. Several sites may share an origin, under different paths. */
export function cachePrefix(site: string): string {
  return `passlens-release ${site} `;
}

/** A release is named by the hash in the path of its files, as in assets/HASH/app.js. */
export function releaseOf(url: string, site: string): string | undefined {
  return url.startsWith(site) ? /^assets\/([0-9a-f]{12})\//.exec(url.slice(site.length))?.[1] : undefined;
}
