import { useApp } from "../state/app";
import { fileNameFor } from "../state/title";
import { figure } from "../ui/format";
import { LineLink } from "../why/Sentence";

/** StepOrigin says where in the log a step is dumped, and offers it as an input if that dump is a whole module. */
export function StepOrigin() {
  const { explorer, workspace } = useApp();
  const screen = explorer.screen.value;
  const step = screen?.module.steps[screen.step];
  if (!screen || !step) return null;
  const adopt = async () => {
    const query = { module: screen.moduleIndex, from: screen.step, to: screen.step };
    const source = await explorer.ask(screen.run, "excerpt", query);
    if (source) workspace.openText(source, fileNameFor(screen.step ? `after-${step.pass}` : step.pass));
  };
  return (
    <>
      {step.whole && (
        <button
          type="button"
          class="adopt"
          title="Run passlens's own passes on the module as it is here"
          onClick={adopt}
        >
          Use this step as the input
        </button>
      )}
      <p class="purpose">
        {screen.run.clang && "Run by the clang in the page, which has no cost model for x86 or GPUs. "}
        {step.line ? (
          <>
            Dumped on <LineLink line={step.line}>line {figure(step.line)}</LineLink>.{" "}
          </>
        ) : null}
        {!step.whole && step.level === "ir" && (
          <>
            With <code>-print-module-scope</code>, this step could be an input.
          </>
        )}
      </p>
    </>
  );
}
