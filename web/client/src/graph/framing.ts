import { useRef, useState } from "preact/hooks";
import type { Screen } from "../state/screen";
import { anchored, type Camera, fitted, opening, revealing, sightOf } from "./camera";
import { type Box, overlaps } from "./plan";
import type { Scene } from "./scene";
import type { Size } from "./shape";
import type { Chart } from "./surveyor";

interface Shot {
  screen: Screen;
  chart: Chart;
  scene: Scene;
  view: Size;

  /** The selected line, and its block. */
  selection?: { block: number; box: Box };
}

/** The camera. It stays where the user put it, except to keep the graph or a new selection in sight. */
export function useCamera(shot: Shot): [Camera, (change: (camera: Camera) => Camera) => void] {
  const held = useRef<{ shot: Shot; camera: Camera; isMoved: boolean } | null>(null);
  const [, setRevision] = useState(0);
  const last = held.current;
  // Decided while rendering, so that a new layout is never drawn through the old camera.
  const kept = last && carried(last.camera, last.shot, shot, last.isMoved);
  const camera = kept ?? openingCamera(shot);
  held.current = { shot, camera, isMoved: Boolean(kept && last?.isMoved) };
  const move = (change: (camera: Camera) => Camera) => {
    if (held.current) held.current = { ...held.current, camera: change(held.current.camera), isMoved: true };
    setRevision((revision) => revision + 1);
  };
  return [camera, move];
}

function openingCamera({ chart: { graph }, scene, view, selection }: Shot): Camera {
  const first = graph.blocks.find((block) => block.status !== "same") ?? graph.blocks[0];
  return opening(scene.bounds, selection?.box ?? scene.boxes.get(first?.id ?? 0) ?? scene.bounds, view);
}

/** The camera for the next shot, or null if that has too little in common with the last. */
function carried(camera: Camera, last: Shot, shot: Shot, isMoved: boolean): Camera | null {
  const { screen, chart, scene, view, selection } = shot;
  const isResized = view.width !== last.view.width || Math.abs(view.height - last.view.height) > 80;
  if (screen.unit.name !== last.screen.unit.name || last.view.width === 0 || (isResized && !isMoved)) return null;
  if (chart === last.chart) return camera;

  let next: Camera | null = camera;
  if (chart.plan !== last.chart.plan) {
    const isOtherPicture =
      screen.run.text !== last.screen.run.text ||
      chart.isPacked !== last.chart.isPacked ||
      screen.view.overlay !== last.screen.view.overlay;
    if (isOtherPicture && !isMoved) return null;
    const wasFitted = JSON.stringify(camera) === JSON.stringify(fitted(last.scene.bounds, last.view));
    if (wasFitted && isMoved && !chart.graph.omitted) return fitted(scene.bounds, view);
    const same = chart.graph.blocks.filter((block) => block.status === "same").map((block) => block.id);
    const anchors = [selection ? [selection.block] : [], same, [...scene.boxes.keys()]];
    next = anchors.reduce<Camera | null>(
      (found, ids) => found ?? anchored(camera, view, last.chart.plan, chart.plan, ids),
      null,
    );
  }
  if (!next) return null;
  const isNewSelection = JSON.stringify(screen.view.selection) !== JSON.stringify(last.screen.view.selection);
  const sight = sightOf(next, view);
  if (selection && isNewSelection) {
    // A line that is partly in sight was most likely clicked, and must stay under the pointer.
    if (!overlaps({ ...selection.box, y: selection.box.y + selection.box.height / 2, height: 0 }, sight))
      return revealing(next, selection.box, view);
  }
  return [...scene.boxes.values()].some((box) => overlaps(box, sight)) ? next : fitted(scene.bounds, view);
}
