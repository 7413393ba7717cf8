import { InputPane } from "../editor/InputPane";
import { JobSummary } from "../guest/JobSummary";
import { PipelineField } from "../pipeline/PipelineField";
import type { Module } from "../protocol";
import { RunStatus } from "../result/RunStatus";
import { Alert } from "../shell/Alert";
import { ExamplesMenu } from "../shell/ExamplesMenu";
import { OpenMenu } from "../shell/OpenMenu";
import { useApp } from "../state/app";
import { unitLabel } from "../state/place";
import { TargetPicker } from "../target/TargetPicker";
import { classes } from "../ui/format";
import type { Comparison } from "./comparison";
import { letters } from "./pair";

export function Letter({ side }: { side: 0 | 1 }) {
  return <b class="letter">{letters[side]}</b>;
}

/** SidePane has the input, the pipeline and the target of one run. */
export function SidePane({ comparison, side }: { comparison: Comparison; side: 0 | 1 }) {
  const { explorer, workspace, guest } = useApp();
  const isShared = side === 1 && comparison.isShared.value;
  const isFixed = guest?.isEditable === false;

  // The page opens a dropped file as A, and must be told that this one is no longer held over it.
  const drop = (event: DragEvent) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (side === 0 || files.length === 0 || isFixed) return;
    event.preventDefault();
    event.stopPropagation();
    dispatchEvent(new DragEvent("dragleave"));
    void workspace.openFiles(files);
  };
  return (
    <section
      class={classes("side", `side-${letters[side].toLowerCase()}`, isShared && "shared")}
      aria-label={`Run ${letters[side]}`}
      onDrop={drop}
    >
      <div class="side-head">
        <Letter side={side} />
        {!guest && <ExamplesMenu />}
        {!guest && <OpenMenu />}
        {side === 1 && (
          <label class="check" title="B follows every edit of A's text, and differs only in how it is compiled">
            <input
              type="checkbox"
              checked={isShared}
              disabled={isFixed}
              onChange={({ currentTarget }) => comparison.setShared(currentTarget.checked)}
            />
            Same input as A
          </label>
        )}
        <Modules comparison={comparison} side={side} />
      </div>
      <div class="side-head">
        {explorer.isLog.value ? (
          <p class="side-log">The steps are those of a real compiler's log.</p>
        ) : isFixed ? (
          <JobSummary />
        ) : (
          <>
            <PipelineField id={side ? "pipeline-b" : undefined} />
            <TargetPicker />
          </>
        )}
      </div>
      {side === 1 && <Alert />}
      <InputPane />
      {isShared && <p class="empty">B compiles the text of A.</p>}
      <RunStatus />
    </section>
  );
}

/** The modules of a program all have its name, and are told apart by their functions. */
function labelOf(module: Module): string {
  return module.subject ? unitLabel(module, module.subject) + (module.caller ? ", as a caller" : "") : module.name;
}

/** A's choice takes B along, if B has a module of that name. */
function Modules({ comparison, side }: { comparison: Comparison; side: 0 | 1 }) {
  const { explorer } = useApp();
  const modules = explorer.screen.value?.run.trace.modules ?? [];
  const labels = modules.map(labelOf);
  const pick = (module: number) => {
    explorer.look({ module, selection: undefined });
    const other = comparison.apps[1].explorer;
    const twin = other.screen.value?.run.trace.modules?.findIndex((each) => labelOf(each) === labels[module]) ?? -1;
    if (side === 0 && twin >= 0) other.look({ module: twin, selection: undefined });
  };
  return modules.length > 1 ? (
    <select
      aria-label={`Module of ${letters[side]}`}
      value={explorer.place.value?.moduleIndex}
      onChange={({ currentTarget }) => pick(currentTarget.selectedIndex)}
    >
      {modules.map((module, index) => (
        <option key={module} value={index}>
          {labels[index]}
        </option>
      ))}
    </select>
  ) : null;
}
