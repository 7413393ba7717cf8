import { Comparison } from "../result/Comparison";
import { Filters } from "../result/Filters";
import { useApp } from "../state/app";
import type { Screen } from "../state/screen";
import { Icon } from "../ui/Icon";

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
      <Jumps hunks={hunks} onJump={onJump} />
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

export function Jumps({ hunks, onJump }: Pick<Props, "hunks" | "onJump">) {
  return (
    <>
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
    </>
  );
}
