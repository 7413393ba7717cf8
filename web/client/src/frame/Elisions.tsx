import type { Ref, StepElision } from "../protocol";
import { useApp } from "../state/app";
import { stepName, unitLabel } from "../state/place";
import { type Screen, selectedIds } from "../state/screen";
import { classes } from "../ui/format";
import { LineLink, Sentence } from "../why/Sentence";

/** Elisions says, for each call of a coroutine, whether its frame stays off the heap and why. */
export function Elisions({ screen }: { screen: Screen }) {
  return (
    <ul class="elisions">
      {screen.elisions.map((elision) => (
        <Call key={elision} elision={elision} screen={screen} />
      ))}
    </ul>
  );
}

function Call({ elision, screen: { module, story } }: { elision: StepElision; screen: Screen }) {
  const { go } = useApp();
  const { step, elided, call, blocker, lines } = elision;
  const show = (value: Ref) =>
    go.selectValue(value, [step - 1, step], { unit: value.function, view: "diff", step: stepName(module, step) });
  return (
    <li class={classes("elision", selectedIds(story, step - 1, call.function).has(call.id) && "lit")}>
      <strong class={elided ? "verdict elided" : "verdict"}>{elided ? "Elided" : "On the heap"}</strong>
      <div>
        <p>
          <code>{unitLabel(module, elision.coroutine)}</code> called in <code>{unitLabel(module, elision.caller)}</code>
          {lines?.[0] && (
            <>
              , <LineLink line={lines[0]}>input line {lines[0]}</LineLink>
            </>
          )}
        </p>
        <p>
          <Sentence phrases={elision.why.sentence} />
        </p>
        <p class="links">
          <button type="button" class="link" onClick={() => show(call)}>
            Show the call at {module.steps[step]?.pass}
          </button>
          {blocker && (
            <button type="button" class="link blocker" onClick={() => show(blocker)}>
              Show the instruction that blocks it
            </button>
          )}
        </p>
      </div>
    </li>
  );
}
