import { type Box, centreOf, type Plan, type Point } from "./plan";
import type { Size } from "./shape";

/** Camera says where the plan's origin is in the view, and at what scale the plan is drawn. */
export interface Camera extends Point {
  scale: number;
}

/** View is the window on a plan. With large type on the page, the graph opens larger too. */
type View = Size & { typeScale?: number };

const leastScale = 0.02;
const mostScale = 3;
/** A graph opens no smaller than this, even if it then does not fit. */
const readableScale = 0.62;
const margin = 20;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export function panned(camera: Camera, x: number, y: number): Camera {
  return { ...camera, x: camera.x + x, y: camera.y + y };
}

/** What is at the given point of the view stays there. */
export function zoomed(camera: Camera, factor: number, at: Point): Camera {
  const scale = clamp(camera.scale * factor, leastScale, mostScale);
  const ratio = scale / camera.scale;
  return { scale, x: at.x - (at.x - camera.x) * ratio, y: at.y - (at.y - camera.y) * ratio };
}

export function fitted(bounds: Box, view: View): Camera {
  const room = Math.min((view.width - 2 * margin) / bounds.width, (view.height - 2 * margin) / bounds.height);
  const scale = clamp(room, leastScale, view.typeScale ?? 1);
  const centre = centreOf(bounds);
  return { scale, x: view.width / 2 - centre.x * scale, y: view.height / 2 - centre.y * scale };
}

/** The whole graph if it can be read so, or else the part around one block. */
export function opening(bounds: Box, subject: Box, view: View): Camera {
  const { typeScale = 1 } = view;
  const whole = fitted(bounds, view);
  if (whole.scale >= readableScale * typeScale) return whole;
  const scale = clamp((view.width - 2 * margin) / bounds.width, 0.75 * typeScale, 0.9 * typeScale);
  const along = (room: number, start: number, length: number, wanted: number) =>
    length * scale <= room - 2 * margin
      ? room / 2 - (start + length / 2) * scale
      : clamp(room / 2 - wanted * scale, room - margin - (start + length) * scale, margin - start * scale);
  const top = subject.y + Math.min(subject.height / 2, view.height / 3);
  return {
    scale,
    x: along(view.width, bounds.x, bounds.width, centreOf(subject).x),
    y: along(view.height, bounds.y, bounds.height, top),
  };
}

/** The part of the plan that is in view. */
export function sightOf({ x, y, scale }: Camera, view: Size): Box {
  return { x: -x / scale, y: -y / scale, width: view.width / scale, height: view.height / scale };
}

/** Moves as little as brings a box into view; of one too large, its start. */
export function revealing(camera: Camera, box: Box, view: Size): Camera {
  const { scale } = camera;
  const along = (at: number, room: number, start: number, length: number) =>
    Math.max(Math.min(at, room - margin - (start + length) * scale), margin - start * scale);
  return {
    scale,
    x: along(camera.x, view.width, box.x, box.width),
    y: along(camera.y, view.height, box.y, box.height),
  };
}

/** After a new layout, keeps in place that one of the blocks which is nearest to the middle of the view. */
export function anchored(camera: Camera, view: Size, before: Plan, after: Plan, blocks: number[]): Camera | null {
  const middle = centreOf(sightOf(camera, view));
  const distance = (box: Box) => Math.hypot(centreOf(box).x - middle.x, centreOf(box).y - middle.y);
  const [nearest] = blocks
    .flatMap((id) => {
      const [was, is] = [before.slots.get(id), after.slots.get(id)];
      return was && is ? [{ was, is }] : [];
    })
    .sort((a, b) => distance(a.was) - distance(b.was));
  if (!nearest) return null;
  const { was, is } = nearest;
  return panned(camera, (was.x - is.x) * camera.scale, (was.y - is.y) * camera.scale);
}
