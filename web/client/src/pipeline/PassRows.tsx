import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { classes } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { type Entry, isPass, moved } from "./entries";

interface Drag {
  from: number;
  to: number;
}

export function PassRows({ entries, onEdit }: { entries: Entry[]; onEdit(entries: Entry[]): void }) {
  const list = useRef<HTMLOListElement>(null);
  const [drag, setDrag] = useState<Drag | null>(null);
  /** The pass to give the focus to after an edit, counted without the ends of groups, which may go. */
  const followed = useRef<number | null>(null);
  const lastCount = useRef(entries.length);
  useLayoutEffect(() => {
    const grips = [...(list.current?.querySelectorAll<HTMLElement>(".grip") ?? [])];
    if (followed.current !== null) (grips[followed.current] ?? grips.at(-1))?.focus();
    else if (entries.length > lastCount.current) grips.at(-1)?.scrollIntoView({ block: "nearest" });
    followed.current = null;
    lastCount.current = entries.length;
  }, [entries]);

  const edit = (edited: Entry[], at: number) => {
    followed.current = edited.slice(0, at).filter(isPass).length;
    onEdit(edited);
  };
  const move = ({ from, to }: Drag) => from !== to && to in entries && edit(moved(entries, from, to), to);
  const dragTo = (from: number, y: number) => {
    const rows = [...(list.current?.children ?? [])];
    const under = rows.findIndex((row) => y < row.getBoundingClientRect().bottom);
    const to = under < 0 ? rows.length - 1 : under;
    rows[to]?.scrollIntoView({ block: "nearest" });
    setDrag({ from, to });
  };
  const passCount = entries.filter(isPass).length;

  return (
    <ol class="pass-rows" ref={list}>
      {entries.map((entry, at) => {
        const drop = drag?.to === at && drag.from !== at && (at < drag.from ? "drop-above" : "drop-below");
        if (!isPass(entry)) {
          return (
            <li key={`${entry} ${at}`} class={classes("group-end", entry, drop)}>
              <code>{entry === "open" ? "cgscc(" : ")"}</code>
              {entry === "open" && " repeated for each level of coroutines"}
            </li>
          );
        }
        const isGrouped = entries.findLast((each, index) => index < at && !isPass(each)) === "open";
        return (
          <li
            key={`pass ${entries.slice(0, at).filter(isPass).length}`}
            class={classes(
              "pass-row",
              entry.off && "off",
              isGrouped && "grouped",
              drag?.from === at && "dragged",
              drop,
            )}
          >
            <IconButton
              icon="grip"
              class="grip"
              title={`Move ${entry.pass}: drag, or press ↑ or ↓`}
              onPointerDown={(event) => {
                event.currentTarget.setPointerCapture(event.pointerId);
                setDrag({ from: at, to: at });
              }}
              onPointerMove={(event) => drag && dragTo(drag.from, event.clientY)}
              onPointerUp={() => drag && move(drag)}
              onLostPointerCapture={() => setDrag(null)}
              onKeyDown={(event) => {
                const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
                if (!direction) return;
                event.preventDefault();
                move({ from: at, to: at + direction });
              }}
            />
            <label title={entry.title}>
              <input
                type="checkbox"
                checked={!entry.off}
                onChange={() => onEdit(entries.with(at, { ...entry, off: !entry.off }))}
              />
              <code>{entry.title}</code>
            </label>
            <IconButton
              icon="close"
              class="remove"
              title={passCount > 1 ? `Remove ${entry.pass}` : "The last pass can only be switched off"}
              disabled={passCount === 1}
              onClick={() => edit(entries.toSpliced(at, 1), at)}
            />
          </li>
        );
      })}
    </ol>
  );
}
