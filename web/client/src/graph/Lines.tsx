import { classes } from "../ui/format";
import { arcBetween } from "./arcs";
import type { Marks } from "./overlays";
import type { Loop } from "./protocol";
import type { Scene } from "./scene";
import { edgeKey, labelOf } from "./shape";

export function Edges({ scene, marks, loops }: { scene: Scene; marks: Marks; loops: Loop[] }) {
  return (
    <svg class="graph-lines" aria-hidden="true">
      {loops.map((loop) => (
        <LoopArea key={loop.header} loop={loop} scene={scene} />
      ))}
      {scene.routes.map(({ edge, path, head }) => (
        <g key={edgeKey(edge)} class={classes("edge", edge.status, marks.stressed.has(edgeKey(edge)) && "stressed")}>
          <path class="stem" d={path} />
          <path class="head" d={head} />
        </g>
      ))}
      {scene.routes.map(
        ({ edge, label }) =>
          labelOf(edge) && (
            <text key={`label ${edgeKey(edge)}`} class={`edge-label ${edge.status}`} x={label.x} y={label.y}>
              <title>{edge.labels?.join(", ")}</title>
              {labelOf(edge)}
            </text>
          ),
      )}
    </svg>
  );
}

/** A loop's blocks and edges, widened into one area. A rectangle around them would take in other blocks too. */
function LoopArea({ loop, scene }: { loop: Loop; scene: Scene }) {
  const members = new Set(loop.blocks);
  const inside = scene.routes.filter(
    ({ edge }) => edge.status !== "removed" && members.has(edge.from) && members.has(edge.to),
  );
  return (
    <g class="loop-area" stroke-width={Math.max(34 - 10 * loop.depth, 6)}>
      {loop.blocks.map((id) => (
        <rect key={id} {...scene.boxes.get(id)} />
      ))}
      <path d={inside.map((route) => route.path).join("")} />
    </g>
  );
}

export function Arcs({ scene, marks }: { scene: Scene; marks: Marks }) {
  const blocks = [...scene.boxes.values()];
  return (
    <svg class="graph-lines" aria-hidden="true">
      {marks.arcs.map((arc) => {
        const [from, to] = [scene.boxes.get(arc.from), scene.boxes.get(arc.to)];
        if (!from || !to) return null;
        const { path, head } = arcBetween(from, to, blocks);
        return (
          <g key={edgeKey(arc)} class="edge arc">
            <path class="stem" d={path} />
            <path class="head" d={head} />
          </g>
        );
      })}
    </svg>
  );
}
