import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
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
  /** scrollTo for a sheet that is about to be drawn. The strip must be within reach. */
  openAt(strip: number): void;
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
  const [, setTurn] = useState(0);
  const last = useRef({ drawnBlock: 0, frame: 0, hasJumped: false }).current;
  const height = type.height ? size.height / type.height : 0;
  const firstBlock = () => Math.max(Math.floor(top.current / block) - 1, 0);
  const redraw = () => setTurn((turn) => turn + 1);
  const moveTo = (strip: number) => {
    const isJump = Math.abs(strip - top.current) > height;
    last.hasJumped ||= isJump;
    top.current = strip;
    return isJump || firstBlock() !== last.drawnBlock;
  };
  const follow = () => !last.frame && scroller.current !== null && moveTo(scroller.current.scrollTop / type.height);
  const scrollTo = (strip: number) => {
    cancelAnimationFrame(last.frame);
    last.frame = 0;
    scroller.current?.scrollTo({ top: strip * type.height });
    if (follow()) redraw();
  };
  // After a jump every strip is new, so those out of sight wait until the others are painted.
  useEffect(() => {
    if (!last.hasJumped) return;
    last.hasJumped = false;
    redraw();
  });
  return {
    scroller,
    probe,
    across: type.width ? Math.floor((size.width * probeText.length) / type.width) : 0,
    height,
    top,
    get drawn() {
      last.drawnBlock = firstBlock();
      if (last.hasJumped) return { first: Math.floor(top.current), count: Math.ceil(height) + 1 };
      return { first: last.drawnBlock * block, count: Math.ceil(height) + 3 * block };
    },
    pixels: (strips) => `${strips * type.height}px`,
    // A scroll event is part of a frame's task, which has the layout and the painting to do.
    onScroll: () => follow() && setTimeout(redraw),
    scrollTo,
    openAt(strip) {
      if (strip === top.current) return;
      moveTo(strip);
      // To scroll lays the page out, which is left to the frame that must do so anyway.
      cancelAnimationFrame(last.frame);
      last.frame = requestAnimationFrame(() => scrollTo(strip));
    },
  };
}
