import type { Target, TargetFlag, TargetInfo } from "../protocol";
import { useApp } from "../state/app";
import { Icon } from "../ui/Icon";
import { NumberField } from "../ui/NumberField";
import { Popover } from "../ui/Popover";
import { Segmented } from "../ui/Segmented";
import { backendOf, featureList, withFeature, withFlag } from "./choice";

export function TargetPicker() {
  const { explorer, description } = useApp();
  const target = explorer.target.value;
  const backend = backendOf(description.targets, target?.triple);
  const extras = featureList(target?.features).length + Object.keys(target?.flags ?? {}).length;
  const name = [target?.cpu ?? target?.triple?.split("-")[0], `-${target?.level ?? "O2"}`].join(" ");
  const button = (
    <>
      <span class="target-kind">Target</span>
      <span class={backend ? "target-name" : "target-name none"}>{backend ? name : "none"}</span>
      {backend && extras > 0 && <span class="tag accent">+{extras}</span>}
      <Icon name="down" />
    </>
  );
  return (
    <Popover name="target-picker" label="Pick a target (t)" button={button} align="end">
      {() => <Choices target={target ?? {}} backend={backend} />}
    </Popover>
  );
}

/** The arrows belong to the lists and the numbers here, and not to the popover. */
function keepArrows(event: KeyboardEvent) {
  if (event.key.startsWith("Arrow")) event.stopPropagation();
}

function Choices({ target, backend }: { target: Target; backend?: TargetInfo }) {
  const { explorer, description } = useApp();
  const picked = explorer.view.value.target;
  const byInput = (part: "triple" | "cpu") =>
    target[part] && !picked?.[part] ? `${target[part]} (automatic)` : "Automatic";
  // The processor that the input's attributes name is none of another back end's.
  const pickTriple = (triple: string) => {
    const next = backendOf(description.targets, triple);
    explorer.setTarget(next && next !== backend ? { triple, cpu: next.cpus?.[0] } : { triple });
  };
  const isListed = description.targets.some(({ triples }) => triples.includes(picked?.triple ?? ""));
  return (
    <fieldset class="target-form" onKeyDown={keepArrows}>
      <label for="target-triple">Target</label>
      <select
        id="target-triple"
        value={picked?.triple ?? ""}
        onChange={(event) => pickTriple(event.currentTarget.value)}
      >
        <option value="">{byInput("triple")}</option>
        {picked?.triple && !isListed && <option>{picked.triple}</option>}
        {description.targets.map(({ title, triples }) => (
          <optgroup key={title} label={title}>
            {triples.map((triple) => (
              <option key={triple}>{triple}</option>
            ))}
          </optgroup>
        ))}
      </select>
      {!backend && <p class="menu-note">With no target, the pipeline stops at IR.</p>}
      {backend?.cpus && (
        <>
          <label for="target-cpu">Processor</label>
          <select
            id="target-cpu"
            value={picked?.cpu ?? ""}
            onChange={(event) => explorer.setTarget({ cpu: event.currentTarget.value })}
          >
            <option value="">{byInput("cpu")}</option>
            {backend.cpus.map((cpu) => (
              <option key={cpu}>{cpu}</option>
            ))}
          </select>
        </>
      )}
      {backend && <Level target={target} />}
      {backend?.features && <Features features={target.features} known={backend.features} />}
      {backend?.flags?.map((flag) => !flag.features && <Flag key={flag.name} flag={flag} target={target} />)}
      {picked && (
        <button type="button" class="link reset" onClick={() => explorer.setTarget(null)}>
          Leave it all to the input
        </button>
      )}
    </fieldset>
  );
}

function Level({ target }: { target: Target }) {
  const { explorer } = useApp();
  return (
    <>
      <span>Level</span>
      <Segmented
        label="Level"
        segments={(["O0", "O2"] as const).map((level) => ({
          text: `-${level}`,
          isOn: level === (target.level ?? "O2"),
          pick: () => explorer.setTarget({ level }),
        }))}
      />
    </>
  );
}

function Features({ features, known }: { features?: string; known: string[] }) {
  const { explorer } = useApp();
  const given = featureList(features);
  const add = (list: HTMLSelectElement) => {
    explorer.setTarget({ features: withFeature(features, list.value) });
    list.value = "";
  };
  return (
    <>
      <label for="target-features">Features</label>
      <select id="target-features" onChange={(event) => add(event.currentTarget)}>
        <option value="">Switch one on or off…</option>
        {["+", "-"].map((sign) => (
          <optgroup key={sign} label={sign === "+" ? "On" : "Off"}>
            {known.map((name) => (
              <option key={name}>{sign + name}</option>
            ))}
          </optgroup>
        ))}
      </select>
      {given.length > 0 && (
        <p class="features">
          {given.map((feature) => (
            <button
              key={feature}
              type="button"
              class="tag accent"
              title="Remove"
              onClick={() => explorer.setTarget({ features: given.filter((each) => each !== feature).join() })}
            >
              {feature} <Icon name="close" />
            </button>
          ))}
        </p>
      )}
    </>
  );
}

function Flag({ flag, target }: { flag: TargetFlag; target: Target }) {
  const { explorer } = useApp();
  return (
    <NumberField
      class="flag"
      value={target.flags?.[flag.name]}
      placeholder={String(flag.default ?? 0)}
      onSet={(value) => explorer.setTarget(withFlag(target, flag.name, value))}
    >
      <code>-{flag.name}</code>
      <span class="menu-note">{flag.purpose}</span>
    </NumberField>
  );
}
