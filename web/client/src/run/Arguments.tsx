import { useMemo } from "preact/hooks";
import { useApp } from "../state/app";
import type { Extent3, Invocation, Launch, Runnable } from "./protocol";

interface Props {
  runnables: Runnable[];
  runnable: Runnable;
  invocation: Invocation & { args: string[] };
  onEnter(): void;
}

const launchFields: { key: keyof Launch; label: string }[] = [
  { key: "groups", label: "Groups" },
  { key: "groupSize", label: "Group size" },
];
const largestExtent = 2 ** 32 - 1;

export function Arguments({ runnables, runnable, invocation, onEnter }: Props) {
  const { explorer } = useApp();
  const { args, launch } = invocation;
  const change = (part: Invocation) => explorer.look({ invocation: { ...invocation, ...part } }, "adjust");
  const onKeyDown = (event: KeyboardEvent) => event.key === "Enter" && onEnter();
  const options = useMemo(
    () =>
      runnables.map((each) => (
        <option key={each.function} value={each.function}>
          {each.label}
        </option>
      )),
    [runnables],
  );
  return (
    <div class="arguments">
      <label class="callee">
        <span>{runnable.kernel ? "Kernel" : "Function"}</span>
        <select
          value={runnable.function}
          onChange={({ currentTarget: { value } }) => explorer.look({ unit: value, invocation: { function: value } })}
        >
          {options}
        </select>
      </label>
      {runnable.params?.map(({ name, type, suggestion }, index) => (
        <label key={name} class={type.startsWith("ptr") ? "argument wide" : "argument"}>
          <code title={`${type} ${name}`}>
            <span class="t-type">{type}</span> {name}
          </code>
          <input
            type="text"
            value={args[index]}
            placeholder={suggestion}
            spellcheck={false}
            autocomplete="off"
            autocapitalize="off"
            onInput={(event) => change({ args: args.with(index, event.currentTarget.value) })}
            onKeyDown={onKeyDown}
          />
        </label>
      ))}
      {launch &&
        launchFields.map(({ key, label }) => (
          <fieldset key={key} class="extent" name={key}>
            <legend>{label}</legend>
            {["x", "y", "z"].map((axis, index) => (
              <input
                key={axis}
                type="text"
                inputMode="numeric"
                aria-label={`${label} in ${axis}`}
                value={launch[key][index] || ""}
                placeholder="1"
                onInput={({ currentTarget: field }) => {
                  const size = Math.min(Number(field.value.replace(/\D/g, "")), largestExtent);
                  change({ launch: { ...launch, [key]: launch[key].with(index, size) as Extent3 } });
                }}
                onKeyDown={onKeyDown}
              />
            ))}
          </fieldset>
        ))}
      {runnable.params?.some(({ type }) => type.startsWith("ptr")) && (
        <p class="hint">
          A pointer is <code>null</code>, <code>@global</code>, <code>"text"</code> or a buffer:{" "}
          <code>i32[1, 2, 3]</code>, <code>float[0; 64]</code>, <code>i32[0..64]</code>.
        </p>
      )}
    </div>
  );
}
