import { numberOption, withNumberOption } from "../pipeline/entries";
import type { PassInfo } from "../protocol";
import { useApp } from "../state/app";
import { type Place, stepName } from "../state/place";
import { NumberField } from "../ui/NumberField";

/** Options lets a pass's numbers be changed where its work is seen; the pipeline's text follows. */
export function Options({ pass, place: { module, step } }: { pass: PassInfo; place: Place }) {
  const { explorer } = useApp();
  const entries = explorer.entries.value;
  const { title = "", stage = 0 } = module.steps[step] ?? {};
  if (!entries || explorer.stale.value) return null;
  const set = (option: string, value?: number) => {
    explorer.look({ step: stepName(module, step) }, "adjust");
    explorer.setEntries(withNumberOption(entries, stage, option, value));
  };
  return (
    <>
      {pass.options
        ?.filter(({ number }) => number)
        .map(({ name, purpose }) => (
          <NumberField
            key={`${step} ${name}`}
            class="pass-option"
            title={purpose}
            value={numberOption(title, name)}
            placeholder="default"
            onSet={(value) => set(name, value)}
          >
            {name}
          </NumberField>
        ))}
    </>
  );
}
