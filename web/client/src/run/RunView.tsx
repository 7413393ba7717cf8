import { useLayoutEffect } from "preact/hooks";
import { Comparison } from "../result/Comparison";
import { useApp } from "../state/app";
import { stepLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { classes, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Message } from "../ui/Message";
import { Arguments } from "./Arguments";
import { invocationOf, runnableOf } from "./invocation";
import { Outcome } from "./Outcome";
import type { Runnable } from "./protocol";

/** Typing an argument or holding an arrow key starts no run until a pause this long. */
const pause = 150;

export function RunView({ screen }: { screen: Screen }) {
  const { explorer } = useApp();
  const runnable = runnableOf(screen.runnables, explorer.view.value);
  return runnable ? (
    <Trial screen={screen} runnable={runnable} />
  ) : (
    <div class="empty">
      <p>There is no function to run at this step.</p>
    </div>
  );
}

/** Only IR can be interpreted, so no verdict may seem to be about machine code. */
function NotRun({ screen: { module, step }, instead }: { screen: Screen; instead: number }) {
  if (module.steps[step]?.level === "ir") return null;
  const which = instead > 0 ? `as ${stepLabel(module, instead)} left it` : "of the input";
  return (
    <div class="not-run">
      <Message
        severity="notice"
        title="Machine code is not run."
        message={`This is the IR ${which}, so it says nothing about ${stepLabel(module, step)}.`}
      />
    </div>
  );
}

function Trial({ screen, runnable }: { screen: Screen; runnable: Runnable }) {
  const { explorer, runner } = useApp();
  const { run, moduleIndex: module } = screen;
  const lastIR = Math.max(
    screen.module.steps.findLastIndex(({ level }) => level === "ir"),
    0,
  );
  const [from, step] = [Math.min(screen.from, lastIR), Math.min(screen.step, lastIR)];
  const invocation = invocationOf(runnable, explorer.view.value.invocation);
  const query = { module, from, to: step, ...invocation };
  const key = JSON.stringify(query);
  const start = () => void runner.start({ run, query, runnable });
  useLayoutEffect(() => {
    const timer = setTimeout(start, pause);
    return () => {
      clearTimeout(timer);
      runner.reset();
    };
  }, [run, key]);

  const [state, finished] = [runner.state.value, runner.finished.value];
  const isCurrent = finished?.run === run && JSON.stringify(finished.query) === key;
  const isHalted = state.kind === "cancelled" || state.kind === "failed";
  return (
    <div class="trial">
      <div class="toolbar">
        <Comparison screen={screen} />
        {state.kind === "running" && (
          <span class="under-way">
            <progress aria-label="Running" />
            <button type="button" onClick={() => runner.cancel()}>
              Cancel
            </button>
          </span>
        )}
        <button type="button" class="start" onClick={start}>
          <Icon name="play" /> Run
        </button>
      </div>
      <div class="trial-body">
        <NotRun screen={screen} instead={lastIR} />
        <Arguments runnables={screen.runnables} runnable={runnable} invocation={invocation} onEnter={start} />
        <div role="status">
          {!isCurrent && state.kind === "cancelled" && <Message severity="notice" message="The run was cancelled." />}
          {state.kind === "failed" && (
            <Message severity="error" title="The run failed." message={sentence(state.message)} />
          )}
        </div>
        <div class={classes("outcome", !isCurrent && "outdated")} aria-busy={!isCurrent && !isHalted}>
          {finished && (isCurrent || !isHalted) && <Outcome trial={finished} />}
        </div>
      </div>
    </div>
  );
}
