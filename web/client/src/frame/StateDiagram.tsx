import { classes } from "../ui/format";
import type { States } from "./states";

const pitch = 84;
const radius = 15;
const mostArrows = 40;

/** The states in a row. An arrow to a later state arches above it, one back to an earlier state below. */
export function StateDiagram({ states: { suspends, selected, onSelect } }: { states: States }) {
  const edges = suspends.flatMap((suspend, from) => (suspend.next ?? []).map((to) => ({ from, to })));
  // Where any co_await may be ready at once, each state leads to all later ones: too many arrows to tell apart.
  const isTangled = edges.length > mostArrows;
  const reach = (direction: number) =>
    Math.max(
      0,
      ...edges
        .filter(({ from, to }) => to !== from + 1 && Math.sign(to - from || -1) === direction)
        .map(({ from, to }) => rise(to - from)),
    );
  const [above, below] = [reach(1) + radius + 4, reach(-1) + radius + 4];
  const width = (suspends.length - 1) * pitch + 2 * radius + 8;
  return (
    <>
      <div class="table-scroller">
        <svg
          class="machine"
          style={{ width: `${width / 13}rem`, height: `${(above + below) / 13}rem` }}
          viewBox={`${-radius - 4} ${-above} ${width} ${above + below}`}
          aria-hidden="true"
        >
          <marker
            id="arrow"
            viewBox="0 0 8 8"
            refX="7"
            refY="4"
            markerWidth="8"
            markerHeight="8"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 1l7 3-7 3z" />
          </marker>
          {edges
            .filter(({ from, to }) => !isTangled || to <= from + 1 || from === selected)
            .map(({ from, to }) => (
              <path
                key={`${from} ${to}`}
                class={classes("edge", to > from + 1 && "skip", from === selected && "picked")}
                d={arrow(from, to)}
                marker-end="url(#arrow)"
              />
            ))}
          {suspends.map((suspend, index) => (
            <g
              key={suspend.name}
              class={classes("state", index === selected && "lit")}
              transform={`translate(${index * pitch})`}
              onPointerUp={() => onSelect(index)}
            >
              <circle r={radius} />
              {suspend.final && <circle r={radius - 3} />}
              <text>{suspend.name}</text>
            </g>
          ))}
        </svg>
      </div>
      {isTangled && <p class="hint">Arrows that skip states are drawn for the selected state only.</p>}
    </>
  );
}

function rise(distance: number): number {
  return distance === 0 ? 16 : 20 * Math.log2(Math.abs(distance) + 1) - 8;
}

function arrow(from: number, to: number): string {
  const [start, end] = [from * pitch, to * pitch];
  if (to === from + 1) return `M${start + radius} 0H${end - radius - 1}`;
  const side = to > from ? -1 : 1;
  const edge = side * (radius - 1);
  // A cubic curve gets three quarters of the way to its control points.
  const peak = edge + (side * rise(to - from) * 4) / 3;
  if (to === from) return `M${start + 6} ${edge}C${start + 18} ${peak} ${start - 18} ${peak} ${start - 6} ${edge}`;
  const lean = -side * 6;
  return `M${start + lean} ${edge}C${start + 2 * lean} ${peak} ${end - 2 * lean} ${peak} ${end - lean} ${edge}`;
}
