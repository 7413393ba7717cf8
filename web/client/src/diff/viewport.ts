import type { RefObject } from "preact";
import { useRef, useState } from "preact/hooks";
import { useSize } from "../ui/size";

/** Viewport is the scrolled window on a sheet, measured in strips and characters. */
export interface Viewport {
  scroller: RefObject<HTMLElement | null>;
  /** An unseen element that holds probeText, by which the type is measured. */
  probe: RefObject<HTMLElement | null>;
  /** Characters across; 0 until it is measured. */
  across: number;
  height: number;
  top: { current: number };
  /** The strips to draw: those in sight and some around them. */
  drawn: { first: number; count: number };
  pixels(strips: number): string;
  onScroll(): void;
  scrollTo(strip: number): void;
}

export const probeText = "0".repeat(100);

/** Strips are drawn in blocks of this many, so most scroll events need no drawing. */
const block = 8;

export function useViewport(): Viewport {
  const scroller = useRef<HTMLElement>(null);
  const probe = useRef<HTMLElement>(null);
  const size = useSize(scroller);
  const type = useSize(probe);
  const top = useRef(0);
  const [firstBlock, setFirstBlock] = useState(0);
  const height = type.height ? size.height / type.height : 0;
  const onScroll = () => {
    top.current = (scroller.current?.scrollTop ?? 0) / type.height;
    setFirstBlock(Math.max(Math.floor(top.current / block) - 1, 0));
  };
  return {
    scroller,
    probe,
    across: type.width ? Math.floor((size.width * probeText.length) / type.width) : 0,
    height,
    top,
    drawn: { first: firstBlock * block, count: Math.ceil(height) + 3 * block },
    pixels: (strips) => `${strips * type.height}px`,
    onScroll,
    scrollTo(strip) {
      scroller.current?.scrollTo({ top: strip * type.height });
      onScroll();
    },
  };
}
