import { Directory, File } from "@bjorn3/browser_wasi_shim";

const block = 512;

/** The files of a tar archive whose names fit its plain header. They share the archive's bytes. */
export function untar(archive: ArrayBuffer): Directory {
  const root = new Directory([]);
  const decoder = new TextDecoder();
  const field = (at: number, length: number) => decoder.decode(new Uint8Array(archive, at, length)).split("\0", 1)[0];
  for (let at = 0; at + block <= archive.byteLength; ) {
    const path = field(at, 100);
    if (!path) break;
    const size = Number.parseInt(field(at + 124, 12) ?? "", 8);
    if (field(at + 156, 1) === "0") addFile(root, path, new Uint8Array(archive, at + block, size));
    at += block + Math.ceil(size / block) * block;
  }
  return root;
}

/** The names on the way from the root to a path. */
export function fromRoot(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts;
}

/** Adds a file that cannot be written, and the folders on its way. */
export function addFile(root: Directory, path: string, data: Uint8Array) {
  const parts = fromRoot(path);
  const name = parts.pop() ?? "";
  let folder = root;
  for (const part of parts) {
    const found = folder.contents.get(part);
    const next = found instanceof Directory ? found : new Directory([]);
    folder.contents.set(part, next);
    folder = next;
  }
  // The constructor would copy the data.
  folder.contents.set(name, Object.assign(new File([], { readonly: true }), { data }));
}
