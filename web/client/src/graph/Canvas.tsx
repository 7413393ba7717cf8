import { useMemo, useRef, useState } from "preact/hooks";
import { useApp } from "../state/app";
import { type Screen, selectedIds } from "../state/screen";
import { classes } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { typeScale, useSize } from "../ui/size";
import { BlockBox } from "./BlockBox";
import { fitted, opening, panned, sightOf, zoomed } from "./camera";
import { useCamera } from "./framing";
import { GraphTable } from "./GraphTable";
import { useGestures } from "./gestures";
import { Arcs, Edges } from "./Lines";
import { marksOf, namerOf } from "./overlays";
import type { Placement } from "./placements";
import { overlaps } from "./plan";
import { boxOfStop, type Stop, sceneOf, stopsOf } from "./scene";
import type { Chart } from "./surveyor";

/** Below this scale code cannot be read, and only the blocks' names are drawn. */
const leastCodeScale = 0.3;
const zoomStep = 1.25;
const panKeys: Record<string, [number, number]> = {
  ArrowLeft: [80, 0],
  ArrowRight: [-80, 0],
  ArrowUp: [0, 80],
  ArrowDown: [0, -80],
};

export function Canvas({ screen, chart, placements }: { screen: Screen; chart: Chart; placements: Placement[] }) {
  const { go } = useApp();
  const { story, from, step, unit } = screen;
  const { graph, plan } = chart;
  const { overlay } = screen.view;
  const showsLive = overlay === "live";
  const surface = useRef<HTMLElement>(null);
  const size = useSize(surface);
  const view = useMemo(() => ({ ...size, typeScale: typeScale() }), [size]);
  const [pointed, setPointed] = useState<number>();
  const cursor = useRef<Stop | undefined>(undefined);

  const scene = useMemo(() => sceneOf({ graph, plan }, showsLive), [graph, plan, showsLive]);
  const stops = useMemo(() => stopsOf(graph.blocks), [graph]);
  const nameOf = useMemo(() => (showsLive ? namerOf(graph) : undefined), [graph, showsLive]);
  const selected = useMemo(
    () => new Set([...selectedIds(story, from, unit.name), ...selectedIds(story, step, unit.name)]),
    [story, from, step, unit.name],
  );
  const selectedStops = useMemo(() => stops.filter((stop) => selected.has(stop.id)), [stops, selected]);
  // A selection can be on several lines; the one that counts is that which was last gone to.
  const current = selectedStops.find((stop) => stop.id === cursor.current?.id) ?? selectedStops[0];
  const focus = overlay === "dominators" || overlay === "frontiers" ? (pointed ?? current?.block.id) : undefined;
  const marks = useMemo(
    () => marksOf(graph, overlay, { block: focus, selected, placements }),
    [graph, overlay, focus, selected, placements],
  );

  const currentBox = current && scene.boxes.get(current.block.id);
  const selection = currentBox && { block: current.block.id, box: boxOfStop(current, currentBox, showsLive) };

  const [camera, move] = useCamera({ screen, chart, scene, view, selection });
  const gestures = useGestures(move);
  const zoom = (factor: number) => move((old) => zoomed(old, factor, { x: view.width / 2, y: view.height / 2 }));
  const sight = sightOf(camera, view);
  const edges = useMemo(
    () => <Edges scene={scene} marks={marks} loops={overlay === "loops" ? (graph.loops ?? []) : []} />,
    [scene, marks],
  );

  const arcs = useMemo(() => <Arcs scene={scene} marks={marks} />, [scene, marks]);

  const table = useMemo(() => <GraphTable graph={graph} overlay={overlay} label={unit.label} />, [graph, overlay]);

  const select = (id: number) => go.selectValue({ function: unit.name, id }, [step, from]);
  const idAt = (target: EventTarget | null, name: string) =>
    Number(target instanceof Element && target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`)) || undefined;
  const onClick = ({ target }: MouseEvent) => {
    const id = idAt(target, "ref") ?? idAt(target, "id");
    cursor.current = stops.find((stop) => stop.id === idAt(target, "id"));
    if (id) void select(id);
    const box = scene.boxes.get(idAt(target, "block") ?? 0);
    if (box && camera.scale < leastCodeScale) move(() => opening(box, box, view));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const pan = panKeys[event.key];
    if (!pan || (!event.shiftKey && pan[0])) return;
    event.preventDefault();
    if (event.shiftKey) return move((old) => panned(old, ...pan));
    const here = cursor.current && selected.size && stops.includes(cursor.current) ? cursor.current : current;
    const isInSight = (stop: Stop) => overlaps(scene.boxes.get(stop.block.id) ?? scene.bounds, sight);
    const next = here ? stops[stops.indexOf(here) - Math.sign(pan[1])] : stops.find(isInSight);
    if (!next) return;
    cursor.current = next;
    void select(next.id);
  };

  return (
    <div class="graph-body">
      <section
        class={classes("graph-surface", camera.scale < leastCodeScale && "far")}
        ref={surface}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys pan it and select its lines
        tabIndex={0}
        aria-label={`Control-flow graph of ${unit.label}`}
        {...gestures}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onPointerOver={({ target }) => setPointed(idAt(target, "block"))}
        onPointerLeave={() => setPointed(undefined)}
      >
        <div
          class="graph-plane"
          data-overlay={overlay}
          style={{
            transform: `translate(${Math.round(camera.x)}px, ${Math.round(camera.y)}px) scale(${camera.scale})`,
            "--hair": camera.scale < leastCodeScale ? `${Math.ceil(1 / camera.scale)}px` : undefined,
          }}
        >
          {edges}
          {graph.blocks.map((block) => {
            const box = scene.boxes.get(block.id);
            const stop = current?.block === block ? current : selectedStops.find((each) => each.block === block);
            return (
              box && (
                <BlockBox
                  key={block.id}
                  {...{ block, box, marks, selected, nameOf }}
                  selectedRow={stop?.row}
                  showsCode={camera.scale >= leastCodeScale && overlaps(box, sight)}
                />
              )
            );
          })}
          {arcs}
        </div>
      </section>
      {table}
      <div class="zoom">
        <IconButton
          icon="plus"
          class="zoom-in"
          title="Zoom in (+, or Ctrl and the wheel)"
          onClick={() => zoom(zoomStep)}
        />
        <button type="button" class="quiet zoom-level" title="Full size" onClick={() => zoom(1 / camera.scale)}>
          {Math.round(camera.scale * 100)}%
        </button>
        <IconButton icon="minus" class="zoom-out" title="Zoom out (−)" onClick={() => zoom(1 / zoomStep)} />
        <IconButton
          icon="fit"
          class="zoom-fit"
          title="Fit the graph (0)"
          onClick={() => move(() => fitted(scene.bounds, view))}
        />
      </div>
    </div>
  );
}
