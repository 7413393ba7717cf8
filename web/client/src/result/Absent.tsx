import { useApp } from "../state/app";
import type { Screen } from "../state/screen";

export function Absent({ screen: { unit, module, step, tab } }: { screen: Screen }) {
  const { go } = useApp();
  const isLater = unit.first > step;
  const cause = isLater ? unit.first : unit.last + 1;
  return (
    <div class="empty">
      <p>
        <code>{unit.label}</code> {isLater ? "does not exist yet at this step." : "no longer exists at this step."}
      </p>
      <button type="button" onClick={() => go.goToStep(cause, { view: tab })}>
        Go to {module.steps[cause]?.pass}, which {isLater ? "makes" : "erases"} it
      </button>
    </div>
  );
}
