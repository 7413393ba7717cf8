import { useEffect, useState } from "preact/hooks";
import { megabytes } from "../ui/format";
import { fetchManifest } from "./clang";

/** What clang costs to fetch, in words; null if the site has none, and undefined until that is known. */
export function useClangSize(): string | null | undefined {
  const [size, setSize] = useState<string | null>();
  useEffect(() => {
    fetchManifest().then(
      (manifest) => setSize(manifest && megabytes(manifest.program.bytes + manifest.headers.bytes)),
      () => {}, // A run says so.
    );
  }, []);
  return size;
}
