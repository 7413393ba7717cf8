import { Colouring } from "../code/Colouring";
import { tokenizerAt } from "../code/languages";
import { PlainDiff } from "../diff/PlainDiff";
import type { Comparison } from "./comparison";
import type { Finding } from "./finding";
import { both, letters, sides } from "./pair";
import { rowLabel } from "./steps";
import { labelOf } from "./Verdict";

/** CodeDiff sets one unit of A beside the same of B, after the steps of a row. */
export function CodeDiff({ comparison, finding }: { comparison: Comparison; finding: Finding }) {
  const { readers, rows, row, unit, diff, differing } = finding;
  const current = rows[row];
  const reached = current?.reached ?? [0, 0];
  const [before, after] = both((side) => tokenizerAt(readers[side].module, reached[side], unit?.[side] ?? ""));

  if (!unit || !current) return <p class="empty">Neither run has any code.</p>;
  const all = sides.flatMap((side) =>
    readers[side].module.units.flatMap(({ name }) => (readers[side].has(name, reached[side]) ? name : [])),
  );
  const groups = { Differ: differing, Same: [...new Set(all)].filter((name) => !differing.includes(name)) };
  const lacking = sides.find((side) => !readers[side].has(unit[side], reached[side]));
  return (
    <Colouring before={before} after={after}>
      <PlainDiff rows={diff} label={`Code of ${labelOf(finding, unit[0])} in A and in B`}>
        <select
          aria-label="Function"
          value={unit[0]}
          onChange={({ currentTarget }) => comparison.look({ unit: currentTarget.value })}
        >
          {Object.entries(groups).map(
            ([title, names]) =>
              names.length > 0 && (
                <optgroup key={title} label={title}>
                  {names.map((name) => (
                    <option key={name} value={name}>
                      {labelOf(finding, name)}
                    </option>
                  ))}
                </optgroup>
              ),
          )}
        </select>
        <span class="diff-caption">
          {row === 0 ? "in the input" : `after ${rowLabel(current)}`}
          {lacking === undefined ? ", from A (−) to B (+)" : `; ${letters[lacking]} does not have it`}
          {unit[0] !== unit[1] && `, where it is ${labelOf(finding, unit[1])}`}
        </span>
      </PlainDiff>
    </Colouring>
  );
}
