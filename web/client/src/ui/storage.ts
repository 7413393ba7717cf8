// A browser may block its local storage. What is written then lasts only as long as its writer keeps it.

export function readStorage(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Undefined for what is missing, or is not JSON. */
export function readStoredJSON(key: string): unknown {
  try {
    return JSON.parse(readStorage(key) ?? "");
  } catch {
    return undefined;
  }
}

/** Without a value, the key is removed. */
export function writeStorage(key: string, value?: string) {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {}
}
