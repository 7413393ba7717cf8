import { changesFunction } from "../log/steps";
import { useApp } from "../state/app";
import { stepIndex, stepLabel, stepName } from "../state/place";
import type { Screen } from "../state/screen";

export function Comparison({ screen: { module, step, from, view, unit, isImported } }: { screen: Screen }) {
  const { explorer } = useApp();
  if (step === 0) return <span class="comparison">The input, as it was read</span>;
  const isPinned = stepIndex(module, view.from) === from;
  return (
    <span class="comparison">
      <select
        aria-label="Compare with"
        title="The step to compare with"
        value={isPinned ? from : -1}
        onChange={(event) => explorer.look({ from: stepName(module, Number(event.currentTarget.value)) })}
      >
        <option value={-1}>step before</option>
        {module.steps.slice(0, step).map(
          (each, index) =>
            (!isImported || index === 0 || (isPinned && index === from) || changesFunction(each, unit.name)) && (
              <option key={`${each.pass} ${each.occurrence}`} value={index}>
                {stepLabel(module, index)}
              </option>
            ),
        )}
      </select>
      <span aria-hidden="true">→</span>
      <strong>{stepLabel(module, step)}</strong>
    </span>
  );
}
