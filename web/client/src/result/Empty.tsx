import { useApp } from "../state/app";

const openMenu = (name: string) => () => document.querySelector<HTMLElement>(`.${name} > button`)?.click();

/** Empty stands in for a view when there is no result, and offers the way on. */
export function Empty() {
  const { explorer, go, guest } = useApp();
  const latest = explorer.latest.value;
  if (!latest || explorer.halt.value || (!latest.trace.error && (explorer.computing.value || latest.reading)))
    return null;
  const failure = latest.trace.error;
  if (failure) {
    const line = failure.in === "input" && !latest.clang && !explorer.logFile.value && failure.line;
    return (
      <div class="empty">
        <p>Nothing to show: {latest.clang?.trouble?.message ?? `the ${failure.in} has an error`}.</p>
        {line && (
          <button type="button" onClick={() => go.revealLine(line, failure.column ?? 1)}>
            Go to line {line}
          </button>
        )}
      </div>
    );
  }
  return (
    <div class="empty">
      <p>Paste LLVM IR, source code or a log of passes as the input, or drop a file on the page.</p>
      {!guest && (
        <p class="ways-on">
          <button type="button" onClick={openMenu("examples")}>
            Pick an example
          </button>
          <button type="button" onClick={openMenu("lessons")}>
            Take a lesson
          </button>
          <button type="button" onClick={openMenu("open")}>
            Open a file
          </button>
        </p>
      )}
    </div>
  );
}
