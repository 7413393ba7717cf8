import type { Ref, StepElision } from "../protocol";
import { lineWord } from "../source/wording";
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

const againstClang = { agrees: "= Clang's own remark agrees.", differs: "≠ Clang's own remark differs." };

function Call({ elision, screen }: { elision: StepElision; screen: Screen }) {
  const { explorer } = useApp();
  const { run, story } = screen;
  const { step, elided, call, blocker, lines, clang, coroutine } = elision;
  // The calls in a program have modules of their own.
  const index = run.trace.start === "coroutines" ? (elision.module ?? 0) : screen.moduleIndex;
  const module = run.trace.modules?.[index] ?? screen.module;
  const show = async (value: Ref) => {
    const found = await explorer.ask(run, "follow", { module: index, value, step });
    const place = { module: index || undefined, unit: value.function, view: "diff", step: stepName(module, step) };
    if (found) explorer.look({ ...place, selection: found.selector });
  };
  const frame = run.trace.modules?.findIndex(({ subject, caller }) => subject === coroutine && !caller) ?? -1;
  const showFrame = () => explorer.look({ module: frame, unit: coroutine, step: undefined, selection: undefined });
  const isLit = index === screen.moduleIndex && selectedIds(story, step - 1, call.function).has(call.id);
  return (
    <li class={classes("elision", isLit && "lit")}>
      <strong class={elided ? "verdict elided" : "verdict"}>{elided ? "Elided" : "On the heap"}</strong>
      <div>
        <p>
          <code>{unitLabel(module, coroutine)}</code> called in <code>{unitLabel(module, elision.caller)}</code>
          {lines?.[0] && (
            <>
              ,{" "}
              <LineLink line={lines[0]}>
                {lineWord(run.trace)} {lines[0]}
              </LineLink>
            </>
          )}
        </p>
        <p>
          <Sentence phrases={elision.why.sentence} />
        </p>
        <p class="links">
          {clang && <span class={classes("against-clang", clang)}>{againstClang[clang]}</span>}
          <button type="button" class="link" onClick={() => show(call)}>
            Show the call at {module.steps[step]?.pass}
          </button>
          {blocker && (
            <button type="button" class="link blocker" onClick={() => show(blocker)}>
              Show the instruction that blocks it
            </button>
          )}
          {frame >= 0 && frame !== screen.moduleIndex && (
            <button type="button" class="link" onClick={showFrame}>
              Show the frame
            </button>
          )}
        </p>
      </div>
    </li>
  );
}
