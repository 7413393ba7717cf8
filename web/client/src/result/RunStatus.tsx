import type { Progress } from "../engine/messages";
import { hintOf } from "../pipeline/hint";
import { useApp } from "../state/app";
import { megabytes, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";

/** An embedded page and a report have none. */
const shareButton = () => document.querySelector<HTMLElement>(".share > button");

/** RunStatus floats over the result, so that its coming and going moves nothing. */
export function RunStatus() {
  const { explorer, description } = useApp();
  const halt = explorer.halt.value;
  const earlier = explorer.stale.value ? " This is the last good result." : "";
  const failure = explorer.latest.value?.trace.error;
  // The editor keeps its error in sight; the pipeline field shows its own only while it is in use.
  const trouble =
    failure?.in === "pipeline"
      ? [`in the pipeline: ${failure.message}`, hintOf(failure, description.passes)]
          .flatMap((part) => (part ? sentence(part) : []))
          .join(" ")
      : failure &&
        earlier &&
        (explorer.latest.value?.clang?.trouble ? sentence(failure.message) : "The input has an error.");
  return (
    <div class="run-status" role="status">
      {halt ? (
        <p key="halt" class={`toast ${halt.kind}`}>
          <Icon name={halt.kind === "crashed" ? "error" : "notice"} />
          <span>
            {halt.kind === "crashed"
              ? `${sentence(`the engine stopped and was restarted: ${halt.message}`)} Your text is kept.`
              : "The run was cancelled."}
            {earlier}
          </span>
          {halt.kind === "crashed" && shareButton() && (
            <button type="button" onClick={() => shareButton()?.click()}>
              Copy a link that reproduces it
            </button>
          )}
          <button type="button" onClick={() => explorer.runNow()}>
            Run again
          </button>
        </p>
      ) : (
        trouble && (
          <p key="outdated" class="toast outdated">
            <Icon name="warning" />
            <span>
              {trouble}
              {earlier}
            </span>
          </p>
        )
      )}
      {explorer.isSlow.value && explorer.reading.value?.state.value !== "reading" && <Working />}
    </div>
  );
}

function Working() {
  const { explorer } = useApp();
  const progress = explorer.progress.value;
  const isCounted = progress && (!progress.clang || progress.clang === "fetching");
  return (
    <p class="toast working">
      <progress
        aria-label={progress?.clang ? "Bytes of clang fetched" : "Steps done"}
        {...(isCounted && { value: progress.done, max: progress.total })}
        key={!isCounted}
      />
      <span>{progress ? wordsFor(progress) : "Working…"}</span>
      <button type="button" onClick={() => explorer.cancel()}>
        Cancel
      </button>
    </p>
  );
}

function wordsFor({ done, total, clang }: Progress): string {
  if (clang === "fetching") return `Fetching clang, once: ${Math.floor(done / 1e6)} of ${megabytes(total)}`;
  if (clang) return clang === "starting" ? "Starting clang…" : "clang is compiling…";
  return `${done} of ${total} steps`;
}
