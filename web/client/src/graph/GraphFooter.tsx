import type { Status } from "../protocol";
import { useApp } from "../state/app";
import { stepLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { counted, figure } from "../ui/format";
import { namerOf } from "./overlays";
import type { Placement } from "./placements";
import type { Chart } from "./surveyor";

interface Props {
  screen: Screen;
  chart: Chart;
  /** Those of the selection. */
  placements: Placement[];
}

const listed = new Intl.ListFormat("en-GB");

/** GraphFooter says how to read the overlay, and sums up the graph. */
export function GraphFooter(props: Props) {
  const { blocks, edges, omitted } = props.chart.graph;
  return (
    <footer class="graph-footer">
      <p class="graph-legend" aria-live="polite">
        <Legend {...props} />
      </p>
      <p class="totals">
        {omitted ? (
          <span class="tag warning">
            {figure(omitted)} of {counted(omitted + blocks.length, "block")} left out
          </span>
        ) : (
          <>
            <Total noun="block" all={blocks} />
            <Total noun="edge" all={edges} />
          </>
        )}
      </p>
    </footer>
  );
}

function Total({ noun, all }: { noun: string; all: { status: Status }[] }) {
  const count = (status: Status) => all.filter((each) => each.status === status).length;
  return (
    <span class="counts">
      {counted(all.length - count("removed"), noun)}
      {count("added") > 0 && <span class="added">+{count("added")}</span>}
      {count("removed") > 0 && <span class="removed">−{count("removed")}</span>}
    </span>
  );
}

function Legend({ screen, chart, placements }: Props) {
  const { explorer } = useApp();
  const { graph } = chart;
  const { overlay } = screen.view;
  if (overlay === "frontiers" && placements.length > 0) return <Explanation {...{ screen, chart, placements }} />;
  if (overlay === "frontiers") {
    const subject = chart.placements.length
      ? "Point at a block, or select a phi or its variable."
      : "Point at a block to see its own.";
    return <>DF is where paths from a block first meet paths that avoid it. {subject}</>;
  }
  if (overlay === "dominators")
    return <>A bold arrow comes from a block's idom: the last block that is on every path to it.</>;
  if (overlay === "loops") {
    return (
      <>
        {graph.loops?.length
          ? "Loops are shaded, inner ones more. A bold arrow is a back edge."
          : "There is no loop here."}
      </>
    );
  }
  if (overlay === "live")
    return <>A value is live where it may still be read. Select one to see the edges that carry it.</>;
  if (placements.length > 0) {
    return (
      <button type="button" class="link" onClick={() => explorer.look({ overlay: "frontiers" }, "adjust")}>
        Show why the phis stand where they do
      </button>
    );
  }
  if (graph.omitted)
    return <>Too large to draw whole. These are the blocks nearest to the selection or the first change.</>;
  return <>Drag or scroll to pan; pinch or Ctrl-scroll to zoom.</>;
}

const mostExplained = 3;

/** Tells the placements in the order in which one leads to the next, from the stores on. */
function Explanation({ screen, chart: { graph }, placements }: Props) {
  const [first] = placements;
  if (!first) return null;
  const name = namerOf(graph);
  const isDrawn = (id: number) => graph.blocks.some((block) => block.id === id);
  const names = (ids: number[]) =>
    listed.formatToParts(ids.map(name)).map(({ type, value }) => (type === "element" ? <code>{value}</code> : value));
  const phis = new Set(placements.map(({ phi }) => phi));
  const isIterated = ({ causes }: Placement) => Number(causes.some((id) => phis.has(id)));
  const told = placements.toSorted((a, b) => isIterated(a) - isIterated(b));
  const canTell =
    told.length <= mostExplained && told.every(({ block, causes }) => isDrawn(block) && causes.some(isDrawn));
  return (
    <span class="explanation">
      {first.step !== screen.step && `As ${stepLabel(screen.module, first.step)} found it: `}
      {canTell ? (
        told.map((placement) => (
          <>
            {isIterated(placement) ? (
              "A phi counts as a store, so it is also"
            ) : (
              <>
                <code>{placement.variableName}</code> is
              </>
            )}{" "}
            set in {names(placement.causes.filter(isDrawn))}, whose frontier has {names([placement.block])}.{" "}
          </>
        ))
      ) : (
        <>
          Each bold arrow leads from where <code>{first.variableName}</code> is set to a phi in that block's frontier.
        </>
      )}
    </span>
  );
}
