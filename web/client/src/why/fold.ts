import { useEffect, useState } from "preact/hooks";
import type { LinkState } from "../protocol";

const small = matchMedia("(width < 760px), (height < 500px)");

/** Whether the Why panel is only its head. On a small screen it opens for each selection, unless a lesson has its room. */
export function useFold(selection: LinkState["selection"], hasLesson: boolean): [boolean, (isFolded: boolean) => void] {
  const [isSmall, setSmall] = useState(small.matches);
  const [picked, pick] = useState<{ isFolded: boolean; subject?: string }>();
  const subject = JSON.stringify(selection);
  useEffect(() => {
    const listening = new AbortController();
    small.addEventListener("change", ({ matches }) => setSmall(matches), listening);
    return () => listening.abort();
  }, []);
  const holds = picked && (!isSmall || picked.subject === subject);
  return [holds ? picked.isFolded : isSmall && (!selection || hasLesson), (isFolded) => pick({ isFolded, subject })];
}
