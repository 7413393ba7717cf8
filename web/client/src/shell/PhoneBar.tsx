import { useApp } from "../state/app";
import { Icon } from "../ui/Icon";

/** A phone has room for the input or the result, not both, and no arrow keys. */
export function PhoneBar() {
  const { explorer, go } = useApp();
  const hasError = explorer.latest.value?.trace.error?.in === "input";
  const stepBy = (direction: 1 | -1) => {
    go.half.value = "result";
    go.stepBy(direction);
  };
  return (
    <div class="halves">
      {(["input", "result"] as const).map((half) => (
        <button
          key={half}
          type="button"
          class="tab"
          aria-pressed={go.half.value === half}
          onClick={() => {
            go.half.value = half;
          }}
        >
          {half === "input" ? "Input" : "Result"}
          {half === "input" && hasError && <Icon name="error" />}
        </button>
      ))}
      <button type="button" class="quiet" title="Previous step" onClick={() => stepBy(-1)}>
        <Icon name="left" />
      </button>
      <button type="button" class="quiet step-on" title="Next step" onClick={() => stepBy(1)}>
        Step <Icon name="right" />
      </button>
    </div>
  );
}
