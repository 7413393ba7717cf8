import { useRef } from "preact/hooks";
import { type Camera, panned, zoomed } from "./camera";
import type { Point } from "./plan";
import { lineHeight } from "./shape";

/** A press that moves less than this, in pixels, is a click. */
const slack = 4;

/** Handlers by which dragging and the wheel pan, and pinching or the wheel with Ctrl zooms. */
export function useGestures(move: (change: (camera: Camera) => Camera) => void) {
  const pointers = useRef(new Map<number, Point>()).current;
  const pointIn = (event: MouseEvent): Point => {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const release = (event: PointerEvent) => void pointers.delete(event.pointerId);
  return {
    onPointerDown(event: PointerEvent) {
      if (event.isPrimary) pointers.clear();
      if (event.button <= 1) pointers.set(event.pointerId, pointIn(event));
    },
    onPointerMove(event: PointerEvent) {
      const surface = event.currentTarget as Element;
      const [was, now] = [pointers.get(event.pointerId), pointIn(event)];
      if (!was || !event.buttons) return;
      if (!surface.hasPointerCapture(event.pointerId) && distance(was, now) < slack) return;
      // With the pointer captured, the click that ends a drag goes to the surface and selects nothing.
      surface.setPointerCapture(event.pointerId);
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      pointers.set(event.pointerId, now);
      if (other) move((camera) => pinched(camera, other, was, now));
      else move((camera) => panned(camera, now.x - was.x, now.y - was.y));
    },
    onPointerUp: release,
    onPointerCancel: release,
    onWheel(event: WheelEvent) {
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : lineHeight;
      const [x, y, at] = [event.deltaX * unit, event.deltaY * unit, pointIn(event)];
      // A touchpad's pinch comes as many small turns, and a mouse's notch as one large one.
      const factor = Math.exp(-Math.min(Math.max(y, -25), 25) / 100);
      if (event.ctrlKey || event.metaKey) move((camera) => zoomed(camera, factor, at));
      else move((camera) => (event.shiftKey && !x ? panned(camera, -y, 0) : panned(camera, -x, -y)));
    },
  };
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** One finger rests while the other moves. */
function pinched(camera: Camera, resting: Point, was: Point, now: Point): Camera {
  const middle = { x: (resting.x + was.x) / 2, y: (resting.y + was.y) / 2 };
  const factor = Math.max(distance(resting, now), 1) / Math.max(distance(resting, was), 1);
  return panned(zoomed(camera, factor, middle), (now.x - was.x) / 2, (now.y - was.y) / 2);
}
