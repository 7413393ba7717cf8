import type { Remark } from "../protocol";
import { useApp } from "../state/app";
import { neighbourStep, unitLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { usePaged } from "../ui/paged";
import { Sentence } from "./Sentence";

const kinds: Record<Remark["kind"], string> = { applied: "done", missed: "declined", fact: "found" };

/** Remarks lists what the step's pass decided. */
export function Remarks({ screen }: { screen: Screen }) {
  const { go } = useApp();
  const { remarks, module, step, unit, picture } = screen;
  const { shown, more } = usePaged(remarks);
  if (remarks.length === 0) {
    if (screen.isImported && step > 0) return <p class="hint">A log has no remarks: it shows only what a pass did.</p>;
    const opening = neighbourStep(module, 0, 1)
      ? "Press → to see what the first pass does."
      : "No pass changed anything.";
    return <p class="hint">{step === 0 ? opening : `${module.steps[step]?.pass} made no remarks.`}</p>;
  }
  const isElsewhere = (remark: Remark) =>
    remark.function && remark.function !== unit.name && remark.function !== picture?.function;
  return (
    <>
      <ul class="remarks">
        {shown.map((remark, index) => {
          const subject = remark.values?.[0];
          return (
            <li key={index}>
              <span class={`remark-kind ${remark.kind}`}>{kinds[remark.kind]}</span>
              <p>
                {isElsewhere(remark) && <span class="hint">In {unitLabel(module, remark.function ?? "")}: </span>}
                <Sentence phrases={remark.sentence} />
              </p>
              {subject && (
                <button
                  type="button"
                  class="link follow"
                  onClick={() =>
                    go.selectValue(subject, [step - 1, step], isElsewhere(remark) ? { unit: subject.function } : {})
                  }
                >
                  Follow
                </button>
              )}
            </li>
          );
        })}
      </ul>
      {more}
    </>
  );
}
