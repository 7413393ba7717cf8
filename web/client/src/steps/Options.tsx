import { numberOption, withNumberOption } from "../pipeline/entries";
import type { PassInfo } from "../protocol";
import { useApp } from "../state/app";
import { type Place, stepName } from "../state/place";

/** Options lets a pass's numbers be changed where its work is seen; the pipeline's text follows. */
export function Options({ pass, place: { module, step } }: { pass: PassInfo; place: Place }) {
  const { explorer } = useApp();
  const entries = explorer.entries.value;
  const { title = "", stage = 0 } = module.steps[step] ?? {};
  if (!entries || explorer.stale.value) return null;
  const set = (option: string, field: HTMLInputElement) => {
    if (!field.reportValidity()) return;
    explorer.look({ step: stepName(module, step) }, "adjust");
    explorer.setEntries(withNumberOption(entries, stage, option, field.value ? field.valueAsNumber : undefined));
  };
  return (
    <>
      {pass.options
        ?.filter(({ number }) => number)
        .map(({ name, purpose }) => (
          <label key={`${step} ${name}`} class="pass-option" title={purpose}>
            {name}
            <input
              type="number"
              min={0}
              max={2 ** 31 - 1}
              placeholder="default"
              value={numberOption(title, name) ?? ""}
              onChange={(event) => set(name, event.currentTarget)}
            />
          </label>
        ))}
    </>
  );
}
