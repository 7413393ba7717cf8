import { useApp } from "../state/app";
import { isFunction, unitLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { Counts } from "../ui/Counts";
import { counted, figure } from "../ui/format";

const mostNamed = 2;

/** DiffFooter sums up the diff, and says where else the compared steps changed something. */
export function DiffFooter({ screen, hunks, hunk }: { screen: Screen; hunks: number[]; hunk?: number }) {
  const { explorer } = useApp();
  const { diff, module, from, step, unit } = screen;
  const changed = module.steps.slice(from + 1, step + 1).flatMap((each) => each.changes ?? []);
  const others = [...new Set(changed.map((change) => change.unit))]
    .filter((name) => name !== unit.name)
    .sort((a, b) => Number(isFunction(b)) - Number(isFunction(a)));
  return (
    <footer class="diff-footer">
      {diff && step === 0 && <span>{counted(diff.rows?.length ?? 0, "line")}</span>}
      {diff && step > 0 && hunks.length === 0 && <strong>No change here</strong>}
      {diff && hunks.length > 0 && (
        <>
          <Counts {...diff} />
          <span class="hunks">
            {hunk === undefined
              ? `in ${counted(hunks.length, "place")}`
              : `place ${hunks.indexOf(hunk) + 1} of ${figure(hunks.length)}`}
          </span>
        </>
      )}
      {diff?.hidden ? <span class="tag warning">filters hide {counted(diff.hidden, "change")}</span> : null}
      {others.length > 0 && (
        <span class="elsewhere">
          <span>{hunks.length ? "Also changed:" : "Changed:"}</span>
          {others.slice(0, mostNamed).map((name) => (
            <button
              key={name}
              type="button"
              class="link"
              title={unitLabel(module, name)}
              onClick={() => explorer.look({ unit: name, view: "diff" })}
            >
              {unitLabel(module, name)}
            </button>
          ))}
          {others.length > mostNamed && <span>and {figure(others.length - mostNamed)} more</span>}
        </span>
      )}
    </footer>
  );
}
