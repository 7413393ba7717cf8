import { useEffect, useState } from "preact/hooks";
import type { App } from "../state/app";

/** Opens a file that is dropped anywhere on the page, and reports whether one is held over it. */
export function useDrop({ workspace, guest }: App): boolean {
  const [isDropping, setDropping] = useState(false);
  useEffect(() => {
    if (guest && !guest.isEditable) return;
    const listening = new AbortController();
    const over = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDropping(true);
    };
    const drop = (event: DragEvent) => {
      setDropping(false);
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      void workspace.openFiles(files);
    };
    addEventListener("dragover", over, listening);
    addEventListener("dragleave", (event) => event.relatedTarget || setDropping(false), listening);
    addEventListener("drop", drop, listening);
    return () => listening.abort();
  }, [workspace, guest]);
  return isDropping;
}
