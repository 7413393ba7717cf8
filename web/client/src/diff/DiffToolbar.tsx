import { useApp } from "../state/app";
import { stepIndex, stepName } from "../state/place";
import type { Screen } from "../state/screen";
import { Icon } from "../ui/Icon";
import { Popover } from "../ui/Popover";

interface Props {
  screen: Screen;
  canSplit: boolean;
  hunks: number;
  onJump(direction: 1 | -1): void;
}

export function DiffToolbar({ screen, canSplit, hunks, onJump }: Props) {
  const { explorer } = useApp();
  const unified = Boolean(screen.view.unified) || !canSplit;
  return (
    <div class="toolbar">
      <Comparison screen={screen} />
      <button
        type="button"
        class="quiet square previous-change"
        title="Previous change (p)"
        disabled={!hunks}
        onClick={() => onJump(-1)}
      >
        <Icon name="up" />
      </button>
      <button
        type="button"
        class="quiet square next-change"
        title="Next change (n)"
        disabled={!hunks}
        onClick={() => onJump(1)}
      >
        <Icon name="down" />
      </button>
      {canSplit && (
        <span class="segmented">
          <button type="button" aria-pressed={!unified} onClick={() => explorer.look({ unified: false }, "adjust")}>
            Side by side
          </button>
          <button type="button" aria-pressed={unified} onClick={() => explorer.look({ unified: true }, "adjust")}>
            Unified
          </button>
        </span>
      )}
      <Filters />
    </div>
  );
}

function Comparison({ screen: { module, step, from, view } }: { screen: Screen }) {
  const { explorer } = useApp();
  const nameOf = (index: number) => {
    const { pass, occurrence } = module.steps[index] ?? {};
    return occurrence ? `${pass} (${occurrence + 1})` : pass;
  };
  if (step === 0) return <span class="comparison">The input, as it was read</span>;
  const isPinned = stepIndex(module, view.from) === from;
  return (
    <span class="comparison">
      <select
        aria-label="Compare with"
        title="The step to compare with"
        value={isPinned ? from : -1}
        onChange={(event) => explorer.look({ from: stepName(module, Number(event.currentTarget.value)) })}
      >
        <option value={-1}>step before</option>
        {module.steps.slice(0, step).map((each, index) => (
          <option key={`${each.pass} ${each.occurrence}`} value={index}>
            {nameOf(index)}
          </option>
        ))}
      </select>
      <span aria-hidden="true">→</span>
      <strong>{nameOf(step)}</strong>
    </span>
  );
}

function Filters() {
  const { explorer } = useApp();
  const view = explorer.view.value;
  const filters = [
    { key: "hideDebug", label: "Hide debug info", note: "Debug records and !dbg" },
    { key: "hideMetadata", label: "Hide metadata", note: "Other attachments, such as !tbaa" },
  ] as const;
  const isOn = filters.some(({ key }) => view[key]);
  const button = (
    <>
      <Icon name="filter" /> Filters
    </>
  );
  return (
    <Popover
      name="filters"
      label="Hide debug info or metadata"
      buttonClass={isOn ? "quiet on" : "quiet"}
      button={button}
      align="end"
    >
      {() =>
        filters.map(({ key, label, note }) => (
          <label key={key} class="check">
            <input
              type="checkbox"
              name={key}
              checked={Boolean(view[key])}
              onChange={() => explorer.look({ [key]: !view[key] }, "adjust")}
            />
            <span>{label}</span>
            <span class="menu-note">{note}</span>
          </label>
        ))
      }
    </Popover>
  );
}
