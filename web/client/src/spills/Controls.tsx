import { useRef, useState } from "preact/hooks";
import type { Target } from "../protocol";
import { useApp } from "../state/app";
import { stepName } from "../state/place";
import type { Screen } from "../state/screen";
import { withFlag } from "../target/choice";
import { IconButton } from "../ui/Icon";
import { Segmented } from "../ui/Segmented";
import type { Pressure, Spills } from "./protocol";
import { hasWave32, sgprBudget, spillsToLanes, vgprBudget, withProcessor, withWaveSize } from "./settings";

type Change = (target: Target) => Partial<Target>;

/** Controls change the target. They are given the last spills that were seen, so they outlast a run that fails. */
export function Controls({ screen, spills }: { screen: Screen; spills: Spills }) {
  const { explorer, description } = useApp();
  const target = explorer.target.value;
  if (!target) return null;
  const { module, unit } = screen;
  const isAllocated = module.steps[0]?.level === "mir";
  const cpu = target.cpu ?? spills.cpu;
  const offered = description.targets?.find(({ triples }) => triples.some((each) => each.startsWith("amdgcn")))?.cpus;
  const runs = (name: string) => screen.run.trace.stages?.some(({ pass }) => pass === name);
  const toLanes = target.flags?.[spillsToLanes] !== 0 && Boolean(runs("si-lower-sgpr-spills"));
  // MIR that LLVM stopped before one of the two passes can take only that one.
  const hasBothPaths = runs("si-lower-sgpr-spills") && runs("prologepilog");

  // Which pass does the spilling depends on the settings, and the last one's picture has it all.
  const stay = () => {
    const isPast = module.steps.slice(0, screen.step).some(({ pass }) => pass === "prologepilog");
    const step = runs("prologepilog") && !isPast ? { pass: "prologepilog" } : stepName(module, screen.step);
    explorer.look({ view: "spills", unit: unit.name, step }, "adjust");
  };
  const set = (change: Change) => {
    stay();
    explorer.setTarget(change(target), "move");
  };
  const drag = (change: Change) => {
    stay();
    explorer.setTarget(change(explorer.target.value ?? target), "adjust");
    explorer.runNow();
    return explorer.settled();
  };
  const budget = (title: string, flag: string, pressure: Pressure, least: number) => (
    <Budget
      title={title}
      pressure={pressure}
      least={least}
      asked={target.flags?.[flag]}
      isFixed={isAllocated}
      onAsk={(count) => drag((old) => withFlag(old, flag, count))}
    />
  );
  return (
    <div class="spill-controls">
      <select
        aria-label="Processor"
        value={cpu}
        onChange={({ currentTarget: { value } }) => set((old) => withProcessor({ ...old, cpu }, value))}
      >
        {[...new Set([...(offered ?? []), cpu])].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <Segmented
        label="Wave size"
        segments={[32, 64].map((size) => ({
          text: `wave${size}`,
          isOn: size === spills.waveSize,
          disabled: size === 32 && !hasWave32(cpu),
          title: hasWave32(cpu) ? undefined : `${cpu} has only waves of 64`,
          pick: () => set((old) => withWaveSize(old, size)),
        }))}
      />
      <Segmented
        label="Where SGPRs are spilled"
        segments={[true, false].map((lanes) => ({
          text: lanes ? "Lanes" : "Memory",
          isOn: lanes === toLanes,
          disabled: !hasBothPaths && lanes !== toLanes && target.flags?.[spillsToLanes] === undefined,
          title: hasBothPaths
            ? `-${spillsToLanes}=${Number(lanes)}`
            : "The pipeline has only one of the two passes that spill.",
          pick: () => set((old) => withFlag(old, spillsToLanes, lanes ? undefined : 0)),
        }))}
      />
      {budget("SGPRs", sgprBudget, spills.sgprs, 16)}
      {budget("VGPRs", vgprBudget, spills.vgprs, 4)}
    </div>
  );
}

interface BudgetProps {
  title: string;
  pressure: Pressure;
  least: number;
  asked?: number;
  isFixed: boolean;
  /** Resolves when the result is on screen. */
  onAsk(count?: number): Promise<void>;
}

function Budget({ title, pressure, least, asked, isFixed, onAsk }: BudgetProps) {
  const [dragged, setDragged] = useState<number>();
  const waiting = useRef<{ count?: number } | null>(null);
  const count = dragged ?? asked ?? pressure.budget;
  // A run is left to finish before the next starts, or a steady drag would never show anything.
  const ask = async (wanted?: number) => {
    const isAsking = waiting.current !== null;
    waiting.current = { count: wanted };
    setDragged(wanted);
    if (isAsking) return;
    for (let sent = null; sent !== waiting.current; await onAsk(sent.count)) sent = waiting.current;
    waiting.current = null;
    setDragged(undefined);
  };
  const hint = isFixed ? "In MIR the registers are allocated already. Give the IR to try another budget." : undefined;
  return (
    <div class="spill-budget" title={hint}>
      <label>
        {title}
        <input
          type="range"
          min={Math.min(least, count)}
          max={Math.max(pressure.most, count)}
          value={count}
          disabled={isFixed}
          onInput={({ currentTarget }) => ask(currentTarget.valueAsNumber)}
        />
      </label>
      <output>{count}</output>
      <IconButton
        icon="close"
        title={`Give ${title} the function's own budget`}
        disabled={asked === undefined}
        onClick={() => ask()}
      />
    </div>
  );
}
