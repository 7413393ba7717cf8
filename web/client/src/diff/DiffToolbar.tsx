import { Comparison } from "../result/Comparison";
import { Filters } from "../result/Filters";
import { useApp } from "../state/app";
import type { Screen } from "../state/screen";
import { IconButton } from "../ui/Icon";
import { Segmented } from "../ui/Segmented";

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
        <Segmented
          label="Columns"
          segments={[false, true].map((isUnified) => ({
            text: isUnified ? "Unified" : "Side by side",
            isOn: isUnified === unified,
            pick: () => explorer.look({ unified: isUnified }, "adjust"),
          }))}
        />
      )}
      <Filters />
    </div>
  );
}

export function Jumps({ hunks, onJump }: Pick<Props, "hunks" | "onJump">) {
  return (
    <>
      <IconButton
        icon="up"
        class="previous-change"
        title="Previous change (p)"
        disabled={!hunks}
        onClick={() => onJump(-1)}
      />
      <IconButton icon="down" class="next-change" title="Next change (n)" disabled={!hunks} onClick={() => onJump(1)} />
    </>
  );
}
