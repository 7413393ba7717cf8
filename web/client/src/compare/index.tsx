import { useLayoutEffect } from "preact/hooks";
import { ExportComparison } from "../export/Export";
import { AppContext, useApp } from "../state/app";
import { classes } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Message } from "../ui/Message";
import { Splitter } from "../ui/Splitter";
import { Tabs } from "../ui/Tabs";
import { CodeDiff } from "./CodeDiff";
import { type Comparison, comparisonOf } from "./comparison";
import type { Finding } from "./finding";
import { LayoutPair } from "./LayoutPair";
import { sides } from "./pair";
import { SidePane } from "./SidePane";
import { StepTable } from "./StepTable";
import { Verdict } from "./Verdict";

/** CompareBar stands in the top bar in place of the controls that each side now has for itself. */
export function CompareBar() {
  const app = useApp();
  const comparison = comparisonOf(app);
  return (
    <div class="compare-bar">
      <button
        type="button"
        class="quiet leave"
        title="Step through A by itself (1). B is kept."
        onClick={() => app.explorer.look({ view: undefined })}
      >
        <Icon name="left" /> Explore A
      </button>
      <button type="button" class="quiet swap" title="Let A and B change places" onClick={() => comparison.swap()}>
        Swap
      </button>
      <button
        type="button"
        class="quiet end"
        title="End the comparison. A text of B's own is kept as a draft."
        onClick={() => comparison.close()}
      >
        Close B
      </button>
    </div>
  );
}

export function ComparePage() {
  const comparison = comparisonOf(useApp());
  useLayoutEffect(() => comparison.watch(), [comparison]);
  const finding = comparison.finding.value;
  const trouble = comparison.trouble.value;
  const isStale = comparison.apps.some(({ explorer }) => explorer.stale.value);
  return (
    <div class="bench">
      <main class={classes("compare", isStale && "stale")} aria-busy={comparison.busy.value}>
        {sides.map((side) => (
          <AppContext.Provider key={side} value={comparison.apps[side]}>
            <SidePane comparison={comparison} side={side} />
          </AppContext.Provider>
        ))}
        <Splitter pane="side-a" label="Width of A" orientation="vertical" least={30} most={70} />
        <Splitter pane="findings" label="Height of the comparison" orientation="horizontal" most={80} />
        <section class="findings" aria-label="Comparison">
          {trouble && <Message severity="error" title="The runs could not be compared." message={trouble} />}
          {finding ? (
            <Findings comparison={comparison} finding={finding} />
          ) : (
            !comparison.busy.value && <p class="empty">There is nothing to compare until both A and B have a result.</p>
          )}
        </section>
      </main>
    </div>
  );
}

function Findings(props: { comparison: Comparison; finding: Finding }) {
  const { comparison, finding } = props;
  return (
    <>
      <Verdict {...props} />
      <StepTable {...props} />
      <div class="pane compared">
        <header class="pane-head">
          <Tabs<Finding["view"]>
            label="What to compare"
            prefix="compare"
            panel="compare-view"
            names={finding.pair ? ["layouts", "code"] : ["code"]}
            current={finding.view}
            titleOf={(view) => (view === "code" ? "Code" : "Layouts")}
            onPick={(view) => comparison.look({ view })}
          />
          <label class="check" title="Whether debug info and other metadata count as differences">
            <input
              type="checkbox"
              checked={finding.readers[0].hasMetadata}
              onChange={({ currentTarget }) => comparison.look({ metadata: currentTarget.checked }, "adjust")}
            />
            Count metadata
          </label>
          <ExportComparison apps={comparison.apps} hasPicture={finding.view !== "code"} />
        </header>
        <div id="compare-view" class="view" role="tabpanel" aria-labelledby={`compare-${finding.view}`}>
          {finding.view === "code" ? <CodeDiff {...props} /> : <LayoutPair {...props} />}
        </div>
      </div>
    </>
  );
}
