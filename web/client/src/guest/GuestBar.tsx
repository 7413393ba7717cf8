import type { ComponentChildren } from "preact";
import { assetURL } from "../assets";
import { LogBar } from "../log/slots";
import { PipelineField } from "../pipeline/PipelineField";
import { useApp } from "../state/app";
import { TargetPicker } from "../target/TargetPicker";
import { classes } from "../ui/format";
import { JobSummary } from "./JobSummary";

/** GuestBar says what was run, or lets that be changed, and ends in the actions that it is given. */
export function GuestBar({ children }: { children: ComponentChildren }) {
  const { workspace, description, explorer, go, guest } = useApp();
  const isComparing = explorer.isComparing.value;
  return (
    <header class={classes("top-bar guest-bar", !guest?.isEditable && "read-only")}>
      <h1 class="brand" title={`passlens, which models LLVM ${description.llvm}`}>
        <img src={assetURL("icon.svg")} alt="passlens" />
      </h1>
      {!workspace.brokenLink.value && !isComparing && <Job />}
      <div class="top-end">
        {explorer.view.value.compare && (
          <button
            type="button"
            class="quiet switch-comparison"
            onClick={() => (isComparing ? explorer.look({ view: undefined }) : go.compareRuns())}
          >
            {isComparing ? "Explore A" : "Compare with B"}
          </button>
        )}
        {children}
      </div>
    </header>
  );
}

function Job() {
  const { explorer, guest } = useApp();
  if (explorer.isLog.value) return <LogBar />;
  if (guest?.isEditable) {
    return (
      <>
        <PipelineField />
        <TargetPicker />
      </>
    );
  }
  return <JobSummary />;
}
