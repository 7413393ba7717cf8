import { useEffect, useRef } from "preact/hooks";
import { useApp } from "../state/app";
import type { Scene } from "./model";

/** The explorer keeps its scroll and zoom while stepping. A new scene has them set afresh, once it is on screen. */
export function useFraming(staging: { scene: Scene }) {
  const isBusy = useApp().explorer.busy.value;
  const framed = useRef<unknown>(null);
  useEffect(() => {
    if (isBusy || framed.current === staging) return;
    framed.current = staging;
    frame(staging.scene);
  }, [staging, isBusy]);
}

function frame({ section: title, select }: Scene) {
  document.querySelector<HTMLElement>(".zoom-fit")?.click();
  const headings = [...document.querySelectorAll(".view .frame-section h3")];
  const section = headings.find((each) => each.textContent?.toLowerCase() === title?.toLowerCase())?.closest("details");
  if (section) {
    section.open = true;
    section.scrollIntoView({ block: "start" });
    return;
  }
  document.querySelector(".view .frame")?.scrollTo(0, 0);
  if (select)
    document.querySelector(".view .frame .lit:not(.scale .lit, .advice)")?.scrollIntoView({ block: "nearest" });
}
