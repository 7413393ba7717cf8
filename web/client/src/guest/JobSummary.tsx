import { levelOf } from "../clang/languages";
import { useApp } from "../state/app";

/** JobSummary stands in place of the pipeline and the target where they cannot be changed. */
export function JobSummary() {
  const { explorer } = useApp();
  const { triple, cpu, level } = explorer.target.value ?? {};
  const view = explorer.view.value;
  const { source } = view;
  const pipeline = explorer.latest.value?.trace.pipeline || view.pipeline;
  return (
    <p class="job">
      {source && <span class="tag">{["clang", `-${levelOf(view)}`, source.flags].filter(Boolean).join(" ")}</span>}
      {triple && <span class="tag">{[cpu || triple, level && `-${level}`].filter(Boolean).join(" ")}</span>}
      <code title={pipeline}>{pipeline}</code>
    </p>
  );
}
