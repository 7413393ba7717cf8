import { useApp } from "../state/app";
import { counted, figure, mebibytes } from "../ui/format";

/** LogBar stands in for the pipeline and the target, which a log has settled, and says how much of it is read. */
export function LogBar() {
  const { explorer } = useApp();
  const reading = explorer.reading.value;
  const state = reading?.state.value ?? "ended";
  const trace = explorer.latest.value?.trace;
  const steps = (trace?.modules ?? []).reduce((sum, module) => sum + module.steps.length - 1, 0);
  const found = `${counted(steps, "step")} from ${counted(trace?.log?.dumps ?? 0, "dump")}`;
  const [done, total] = [reading?.bytesRead.value ?? 0, reading?.file.size ?? 0];
  const share = `${figure(Math.floor(done / 2 ** 20))} of ${mebibytes(total)}`;
  return (
    <div class="log-bar">
      <span class="tag">imported log</span>
      {state === "reading" && <progress aria-label="Bytes of the log read" value={done} max={total} />}
      {reading && state !== "ended" && (
        <button type="button" onClick={() => (state === "reading" ? reading.cancel() : reading.resume())}>
          {state === "reading" ? "Cancel" : "Read the rest"}
        </button>
      )}
      <p aria-live={state === "reading" ? "off" : "polite"}>
        {state === "reading" && `${share} · ${found}`}
        {state === "cancelled" && `Cancelled at ${share} · ${found} so far`}
        {state === "ended" && `${found}. The pipeline and the target are those of the compiler that wrote it.`}
      </p>
    </div>
  );
}
