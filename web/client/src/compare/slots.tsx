import { useApp } from "../state/app";
import { lazy } from "../ui/lazy";

export const ComparePage = lazy(async () => (await import(".")).ComparePage);
export const CompareBar = lazy(async () => (await import(".")).CompareBar);

/** CompareButton begins a comparison, or goes back to the one that there is. */
export function CompareButton() {
  const { explorer, go, guest } = useApp();
  const hasSecond = Boolean(explorer.view.value.compare);
  if (explorer.logFile.value || guest) return null;
  return (
    <button
      type="button"
      class="tab compare-button"
      title={
        hasSecond ? "Back to the comparison with B (6)" : "Set a copy of this run beside it, to change and compare (6)"
      }
      onClick={() => go.compareRuns()}
    >
      Compare {hasSecond && <span class="tag accent">B</span>}
    </button>
  );
}
