import { ByteMap } from "../bytemap/ByteMap";
import type { MapProps } from "../bytemap/map";
import { ScaleBar } from "../bytemap/ScaleBar";
import { Section } from "../pictures/Board";
import { describeChanges } from "../pictures/changes";
import { pictureKinds } from "../pictures/kinds";
import type { Layout } from "../protocol";
import { stepName } from "../state/place";
import { bytes, classes, counted, figure } from "../ui/format";
import type { Comparison } from "./comparison";
import type { Finding } from "./finding";
import { ItemTable, signed } from "./ItemTable";
import type { Drawn } from "./layouts";
import { both, letters, type Pair, sides } from "./pair";
import { Letter } from "./SidePane";

interface Props {
  comparison: Comparison;
  finding: Finding;
}

/** LayoutPair sets a layout of A beside one of B, with the difference in bytes. */
export function LayoutPair({ comparison, finding }: Props) {
  const { pair = [undefined, undefined], layouts, change, runs } = finding;
  const selected = new Set(
    sides.flatMap((side) => {
      const spots = comparison.apps[side].explorer.screen.value?.spots ?? [];
      return spots.flatMap((spot) => (spot.function === pair[side]?.function ? spot.key : []));
    }),
  );
  const onSelect = (item: string) => {
    for (const side of sides) {
      const drawn = pair[side];
      const module = drawn && runs[side].trace.modules?.[drawn.moduleIndex];
      if (!drawn || !module) continue;
      const selection = { function: drawn.function, step: stepName(module, drawn.step), item };
      comparison.apps[side].explorer.look({ module: drawn.moduleIndex, selection }, "adjust");
    }
  };
  const maps = both((side): MapProps | undefined =>
    layouts[side]?.fields?.length ? { layout: layouts[side], selected, onSelect } : undefined,
  );
  const largest = Math.max(...layouts.map((layout) => layout?.size ?? 0));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div class="frame layout-pair" tabIndex={0}>
      <header class="summary">
        <div class="summary-line">
          <h3 class="frame-size">{headline(layouts)}</h3>
          {change?.items?.length ? <p class="item-changes">From A to B: {describeChanges(change.items)}.</p> : null}
        </div>
      </header>
      <div class="bars">
        {sides.map((side) => (
          <>
            <Letter side={side} />
            <Picker {...{ comparison, finding, side }} />
            <span class="bar-size">{layouts[side] && facts(layouts[side])}</span>
            <div class="bar">
              <div style={{ width: `${(100 * (layouts[side]?.size ?? 0)) / (largest || 1)}%` }}>
                {maps[side] && <ScaleBar {...maps[side]} />}
              </div>
            </div>
          </>
        ))}
      </div>
      {largest > 0 && (
        <>
          <Section title="Field by field">
            <ItemTable {...{ comparison, layouts, selected, onSelect }} />
          </Section>
          <div class="maps">
            {sides.map((side) => (
              <Section key={side} title={`Bytes of ${letters[side]}`}>
                {maps[side] && <ByteMap {...maps[side]} />}
              </Section>
            ))}
          </div>
        </>
      )}
      {finding.pairs.length > 1 && (
        <Section title="All layouts" note={counted(finding.pairs.length, "pair")}>
          <AllPairs comparison={comparison} finding={finding} />
        </Section>
      )}
    </div>
  );
}

function headline([a, b]: Pair<Layout | undefined>): string {
  if (!a || !b) return `Only ${a ? "A" : "B"} has this layout`;
  if (a.size === b.size) return `Both are ${bytes(a.size)}`;
  return `B is ${bytes(Math.abs(b.size - a.size))} ${b.size < a.size ? "smaller" : "larger"}`;
}

function facts({ size, align, spills }: Layout): string {
  const lanes = spills?.values?.reduce((sum, value) => sum + (value.lanes?.length ?? 0), 0) ?? 0;
  return `${bytes(size)}, ${spills ? counted(lanes, "lane") : `align ${figure(align)}`}`;
}

const titleOf = (drawn: Drawn) => `${drawn.label}: ${pictureKinds[drawn.kind]?.noun}`;

/** A's choice brings its twin along, and B's sets any other beside it. */
function Picker({ comparison, finding: { drawn, pair }, side }: Props & { side: 0 | 1 }) {
  const pick = (name: string) => comparison.look({ layouts: side ? [pair?.[0]?.name ?? "", name] : [name] });
  return (
    <select
      aria-label={`Layout of ${letters[side]}`}
      value={pair?.[side]?.name ?? ""}
      onChange={({ currentTarget }) => pick(currentTarget.value)}
    >
      {!pair?.[side] && <option value="">none</option>}
      {drawn[side].map((each) => (
        <option key={each.name} value={each.name}>
          {titleOf(each)}
        </option>
      ))}
    </select>
  );
}

function AllPairs({ comparison, finding: { pairs, pair } }: Props) {
  return (
    <table class="fields all-pairs">
      <thead>
        <tr>
          <th>Layout</th>
          <th class="figure">A</th>
          <th class="figure">B</th>
          <th class="figure">Difference</th>
        </tr>
      </thead>
      <tbody>
        {pairs.map(([a, b]) => (
          <tr
            key={`${a?.name} ${b?.name}`}
            class={classes(a === pair?.[0] && b === pair?.[1] && "lit")}
            onClick={() => comparison.look({ layouts: [a?.name ?? "", b?.name ?? ""] })}
          >
            <th scope="row" class="name">
              <button type="button" class="row-name">
                {[...new Set([a, b].flatMap((each) => (each ? titleOf(each) : [])))].join(" and ")}
              </button>
            </th>
            <td class="figure">{a && figure(a.size)}</td>
            <td class="figure">{b && figure(b.size)}</td>
            <td class="figure">{signed((b?.size ?? 0) - (a?.size ?? 0))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
