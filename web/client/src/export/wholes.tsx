import { Colouring } from "../code/Colouring";
import { tokenizerAt } from "../code/languages";
import { BlockBox } from "../graph/BlockBox";
import { Arcs, Edges } from "../graph/Lines";
import { marksOf, namerOf } from "../graph/overlays";
import { selectedPlacements } from "../graph/placements";
import { type Scene, stopsOf } from "../graph/scene";
import type { Chart } from "../graph/surveyor";
import type { Contents } from "../module/contents";
import { ModuleRow } from "../module/RowViews";
import type { Row } from "../module/rows";
import { selectionIn } from "../module/selection";
import { type Screen, selectedIds } from "../state/screen";

/** The graph at full size, with the code of every block. */
export function WholeGraph({ screen, chart, scene }: { screen: Screen; chart: Chart; scene: Scene }) {
  const { module, story, from, step, unit } = screen;
  const { graph } = chart;
  const { overlay } = screen.view;
  const idsAt = (index: number) => selectedIds(story, index, unit.name);
  const selected = new Set([...idsAt(from), ...idsAt(step)]);
  const stops = stopsOf(graph.blocks).filter((stop) => selected.has(stop.id));
  const focus = overlay === "dominators" || overlay === "frontiers" ? stops[0]?.block.id : undefined;
  const placements = selectedPlacements(chart.placements ?? [], idsAt);
  const marks = marksOf(graph, overlay, { block: focus, selected, placements });
  const nameOf = overlay === "live" ? namerOf(graph) : undefined;

  const { x, y, width, height } = scene.bounds;
  return (
    <div class="whole-graph" style={{ width: `${width}px`, height: `${height}px` }}>
      <div class="graph-plane" data-overlay={overlay} style={{ left: `${-x}px`, top: `${-y}px` }}>
        <Edges scene={scene} marks={marks} loops={overlay === "loops" ? (graph.loops ?? []) : []} />
        <Colouring before={tokenizerAt(module, from, unit.name)} after={tokenizerAt(module, step, unit.name)}>
          {graph.blocks.map((block) => {
            const box = scene.boxes.get(block.id);
            const selectedRow = stops.find((stop) => stop.block === block)?.row;
            return (
              box && <BlockBox key={block.id} {...{ block, box, marks, selected, selectedRow, nameOf }} showsCode />
            );
          })}
        </Colouring>
        <Arcs scene={scene} marks={marks} />
      </div>
    </div>
  );
}

interface ModuleProps {
  screen: Screen;
  contents: Contents;
  rows: Row[];
  showsWords: boolean;
}

export function WholeModule({ screen, contents, rows, showsWords }: ModuleProps) {
  const selection = selectionIn(contents, screen);
  return (
    <div class="module-list">
      <div class="sheet" style={{ "--digits": String(contents.module.bound).length }}>
        {rows.map((row, at) => (
          <ModuleRow key={at} {...{ row, contents, at, selection, showsWords }} hasCursor={false} />
        ))}
      </div>
    </div>
  );
}
