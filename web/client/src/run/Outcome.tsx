import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { stepLabel, unitLabel } from "../state/place";
import { classes, counted, figure, mebibytes } from "../ui/format";
import { Icon, type IconName } from "../ui/Icon";
import { Ending, Output } from "./Execution";
import type { Execution, Interpretation } from "./protocol";
import { changeOf, firstDifference, opcodeCounts, outputOf, verdictOf } from "./report";
import type { Trial } from "./runner";

const verdictIcons: Record<Interpretation["verdict"], IconName> = {
  same: "check",
  different: "error",
  undefined: "warning",
  unknown: "notice",
};

/** Outcome sets what the function did at two steps side by side. At the input there is only one. */
export function Outcome({ trial }: { trial: Trial & Interpretation }) {
  const { before, after, verdict, budget, query, runnable } = trial;
  const module = trial.run.trace.modules?.[query.module];
  const outputs = useMemo(() => [before, after].map(outputOf), [before, after]);
  if (!module) return null;
  const isPair = query.from !== query.to;
  const sides = isPair ? [before, after] : [after];
  const { title, detail } = verdictOf(trial);
  const differingLine = firstDifference(outputs[0] ?? "", outputs[1] ?? "");
  const bufferOf = (side: Execution, param: number) => side.buffers?.find((each) => each.param === param)?.contents;
  const buffers = [...new Set(sides.flatMap((side) => side.buffers?.map((each) => each.param) ?? []))];
  const hasStarted = sides.some((side) => side.ending !== "not-started");
  const lowered = before.loweredBy ?? after.loweredBy;
  const loweredSides = !isPair
    ? "the code"
    : before.loweredBy && after.loweredBy
      ? "both sides"
      : `the ${before.loweredBy ? "earlier" : "later"} side`;
  const opcodes = opcodeCounts(before, after);
  const most = Math.max(1, ...opcodes.flatMap(({ counts }) => counts));

  const row = (
    name: string,
    head: ComponentChildren,
    cell: (side: Execution, index: number) => ComponentChildren,
    differs = false,
  ) => (
    <tr class={classes(name, differs && "differs")}>
      <th scope="row">
        {head}
        {differs && (
          <span class="unequal" role="img" aria-label="differs">
            {" "}
            ≠
          </span>
        )}
      </th>
      {sides.map((side, index) => (
        <td>{cell(side, index)}</td>
      ))}
    </tr>
  );
  const count = (of: (side: Execution) => number) => (side: Execution, index: number) => (
    <>
      <b>{figure(of(side))}</b>{" "}
      {index > 0 && verdict === "same" && <span class="change">{changeOf(of(before), of(side))}</span>}
    </>
  );
  const isEndingOther =
    before.ending !== after.ending || before.result !== after.result || before.status !== after.status;
  return (
    <>
      {isPair && (
        <p class={`run-verdict ${verdict}`} role="status">
          <Icon name={verdictIcons[verdict]} />
          <span>
            <strong>{title}.</strong> {detail}
          </span>
        </p>
      )}
      {lowered && (
        <p class="lowered hint">
          A coroutine can run only once it is lowered, so {loweredSides} first went through <code>{lowered}</code>.
        </p>
      )}
      <table class="executions" style={{ "--digits": figure(most).length }}>
        <thead>
          <tr>
            <td />
            {(isPair ? [query.from, query.to] : [query.to]).map((step, index) => (
              <th scope="col">
                {isPair && <span class="hint">{index ? "After" : "Before"}: </span>}
                {stepLabel(module, step)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row(
            "ending",
            "Result",
            (side) => (
              <Ending execution={side} labelOf={(name) => unitLabel(module, name)} />
            ),
            isEndingOther,
          )}
          {outputs.some(Boolean) &&
            row(
              "output",
              "Output",
              (_, index) => <Output text={outputs[index] ?? ""} differingLine={differingLine} />,
              Boolean(differingLine),
            )}
          {buffers.map((param) =>
            row(
              "buffer",
              <code>{runnable.params?.[param]?.name}</code>,
              (side) => <Output text={bufferOf(side, param) ?? ""} />,
              bufferOf(before, param) !== bufferOf(after, param),
            ),
          )}
          {sides.some((side) => side.allocations) &&
            row(
              "total",
              "Allocations",
              count((side) => side.allocations),
            )}
          {hasStarted &&
            row(
              "total instructions",
              "Instructions",
              count((side) => side.instructions),
            )}
          {opcodes.map(({ opcode, counts }) =>
            row("opcode", <code>{opcode}</code>, (_, index) => (
              <span class="tally">
                <span>{counts[index] ? figure(counts[index]) : "·"}</span>
                <span class="tally-bar" style={{ scale: `${(counts[index] ?? 0) / most} 1` }} />
              </span>
            )),
          )}
        </tbody>
      </table>
      <p class="budget hint">
        A run may take {counted(budget.steps, "step")}, {mebibytes(budget.memory)} of memory and{" "}
        {mebibytes(budget.output)} of output.
      </p>
    </>
  );
}
