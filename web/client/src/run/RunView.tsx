import { useLayoutEffect } from "preact/hooks";
import { Comparison } from "../result/Comparison";
import { useApp } from "../state/app";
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

function Trial({ screen, runnable }: { screen: Screen; runnable: Runnable }) {
  const { explorer, runner } = useApp();
  const { run, moduleIndex: module, from, step } = screen;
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
