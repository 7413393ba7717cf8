import { unitLabel, unitNamed } from "../state/place";
import { figure } from "../ui/format";
import type { Comparison } from "./comparison";
import type { Finding } from "./finding";
import { letters, sides } from "./pair";
import { rowLabel } from "./steps";

const mostNamed = 3;

export function labelOf({ readers: [a, b] }: Finding, unit: string): string {
  return unitLabel((unitNamed(a.module, unit) ? a : b).module, unit);
}

/** Verdict says where two runs part, in what, and whether they meet again. */
export function Verdict({ comparison, finding }: { comparison: Comparison; finding: Finding }) {
  const { rows, runs, diverges, converges, actsOtherwise, firstDiffering } = finding;
  const rowLink = (index: number, text = rows[index] && rowLabel(rows[index])) => (
    <button type="button" class="link" onClick={() => comparison.goToRow(index, { unit: undefined })}>
      {text}
    </button>
  );
  const hasModules = runs.some(({ trace }) => (trace.modules?.length ?? 0) > 1);
  const stopped = sides.flatMap((side) => {
    const { error } = runs[side].trace;
    return error ? ` ${letters[side]} stopped with an error${error.pass ? ` in ${error.pass}` : ""}.` : [];
  });
  return (
    <p class="verdict-line" role="status">
      <b class="sign" aria-hidden="true">
        {diverges < 0 ? "=" : "≠"}
      </b>
      {diverges < 0 ? (
        <span>
          <strong>A and B have the same code after every step{hasModules && " of these two modules"}.</strong> {stopped}
          <span class="hint"> Change the input, the pipeline or the target of either.</span>
        </span>
      ) : (
        <span>
          <strong>A and B diverge at {rowLink(diverges, diverges === 0 ? "the input" : undefined)}</strong>, in{" "}
          {firstDiffering.slice(0, mostNamed).map((unit, index) => (
            <>
              {index > 0 && ", "}
              <button type="button" class="link unit" onClick={() => comparison.goToRow(diverges, { unit })}>
                <code>{labelOf(finding, unit)}</code>
              </button>
            </>
          ))}
          {firstDiffering.length > mostNamed && ` and ${figure(firstDiffering.length - mostNamed)} more`}.
          {actsOtherwise > 0 && (
            <>
              {" "}
              The passes first change different numbers of lines at{" "}
              <span class="unbroken">{rowLink(actsOtherwise)}.</span>
            </>
          )}
          {converges > 0 && <> From {rowLink(converges)} on they are the same.</>}
          {stopped}
        </span>
      )}
    </p>
  );
}
