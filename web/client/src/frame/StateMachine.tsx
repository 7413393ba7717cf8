import type { Entry, Suspend } from "../protocol";
import { useApp } from "../state/app";
import { type StepPicture, stepName, unitLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { classes } from "../ui/format";
import { LineLink } from "../why/Sentence";

/** States are a coroutine's suspend points, and which of them is selected. */
export interface States {
  suspends: Suspend[];
  selected: number;
  onSelect(index: number): void;
}

const actions: Record<Entry["action"], string> = {
  resume: "Resume enters",
  destroy: "Destroy enters",
  cleanup: "Cleanup enters",
};

export function StateMachine({ screen, picture, states }: { screen: Screen; picture: StepPicture; states: States }) {
  const { suspends } = states;
  const used = (Object.keys(actions) as Entry["action"][]).filter((action) =>
    suspends.some((suspend) => suspend.entries?.some((entry) => entry.action === action)),
  );
  const hasIndex = suspends.some((suspend) => suspend.index !== undefined);
  return (
    <div class="table-scroller">
      <Diagram states={states} />
      <table class="states">
        <thead>
          <tr>
            <th>State</th>
            {hasIndex && <th class="figure">Index</th>}
            <th>Suspends on</th>
            {used.map((action) => (
              <th key={action}>{actions[action]}</th>
            ))}
            <th>Next</th>
          </tr>
        </thead>
        <tbody>
          {suspends.map((suspend, index) => (
            <tr key={suspend.name} class={classes(index === states.selected && "lit")}>
              <th scope="row">
                <button
                  type="button"
                  class="row-name"
                  aria-pressed={index === states.selected}
                  onClick={() => states.onSelect(index)}
                >
                  {suspend.name}
                </button>{" "}
                {suspend.final && <span class="tag">final</span>}
              </th>
              {hasIndex && (
                <td
                  class="figure"
                  title={
                    suspend.index === undefined
                      ? "No index is stored: a null resume pointer marks this state"
                      : undefined
                  }
                >
                  {suspend.index ?? "none"}
                </td>
              )}
              <td>
                {suspend.lines?.[0] && (
                  <LineLink line={suspend.lines[0]} source={suspend.source}>
                    line {suspend.source?.line ?? suspend.lines[0]}
                  </LineLink>
                )}
              </td>
              {used.map((action) => (
                <td key={action}>
                  {suspend.entries
                    ?.filter((entry) => entry.action === action)
                    .map((entry) => (
                      <EntryLink key={entry} entry={entry} screen={screen} picture={picture} />
                    ))}
                </td>
              ))}
              <td class="next">{suspend.next?.map((next) => suspends[next]?.name).join(", ")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function EntryLink({
  entry: { block, label },
  screen,
  picture,
}: {
  entry: Entry;
  screen: Screen;
  picture: StepPicture;
}) {
  const { go } = useApp();
  const { module } = screen;
  // The parts are named after the coroutine, and a C++ name is too long to say in every row.
  const stem = picture.function.replace(/"$/, "");
  const part = block.function.startsWith(stem) ? block.function.slice(stem.length).replace(/"$/, "") : "";
  const show = () =>
    go.selectValue(block, [picture.step], {
      unit: block.function,
      view: "diff",
      step: stepName(module, picture.step),
    });
  return (
    <button
      type="button"
      class="link entry"
      title={`Show ${label} in ${unitLabel(module, block.function)}`}
      onClick={show}
    >
      <span class="part">{part || unitLabel(module, block.function)}</span> {label}
    </button>
  );
}

const pitch = 72;
const radius = 15;

/** The states in a row. An arrow to a later state arches above it, one back to an earlier state below. */
function Diagram({ states: { suspends, selected, onSelect } }: { states: States }) {
  const edges = suspends.flatMap((suspend, from) => (suspend.next ?? []).map((to) => ({ from, to })));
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
    <svg
      class="machine"
      width={width}
      height={above + below}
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
      {edges.map(({ from, to }) => (
        <path
          key={`${from} ${to}`}
          class={classes("edge", from === selected && "picked")}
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
  );
}

function rise(distance: number): number {
  return 16 + 7 * Math.sqrt(Math.max(Math.abs(distance) - 1, 0));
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
