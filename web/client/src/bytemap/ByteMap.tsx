import { useMemo, useRef } from "preact/hooks";
import type { Field, Item, Role } from "../protocol";
import { bytes, classes, figure } from "../ui/format";
import { useSize } from "../ui/size";
import { type Band, fold, type Piece, rowBytesFor } from "./grid";
import { keyOfPadding, keysOf } from "./keys";
import { fieldName, isMinor, shortName } from "./labels";
import { isUnplaced, type MapProps } from "./map";
import { RoleName } from "./RoleName";
import { roles } from "./roles";

/** ByteMap is the layout folded into rows, with every field labelled. */
export function ByteMap({ layout, selected, onSelect, placedUpTo }: MapProps) {
  const whole = useRef<HTMLDivElement>(null);
  const { width } = useSize(whole);
  const fields = layout.fields;
  const rowBytes = rowBytesFor(fields?.length ?? 0, width);
  const bands = useMemo(() => fold(fields ?? [], rowBytes), [fields, rowBytes]);
  return (
    <div
      class="byte-map"
      ref={whole}
      style={{ "--row-bytes": rowBytes, "--offset-digits": figure(layout.size).length }}
    >
      <div class="band ruler" aria-hidden="true">
        {Array.from({ length: rowBytes / 4 }, (_, index) => index * 4).map((column) => (
          <span key={column} style={{ gridColumn: `${column + 2} / span 4` }}>
            +{column}
          </span>
        ))}
      </div>
      {bands.map((band) => (
        <div
          key={band.offset}
          class={classes("band", band.rows > 2 && "folded")}
          style={{ "--height": heightOf(band) }}
        >
          <span class="offset">{figure(band.offset)}</span>
          {band.pieces.map((piece) => (
            <PieceView key={piece.column} {...{ piece, selected, onSelect, placedUpTo }} />
          ))}
        </div>
      ))}
      <div class="band ruler end">
        <span class="offset">{figure(layout.size)}</span>
        <Legend fields={fields ?? []} isFolded={bands.some((band) => band.rows > 2)} />
      </div>
    </div>
  );
}

/** In rows. A band that is cut short still grows with its field, but slowly. */
function heightOf({ rows }: Band): number {
  return rows <= 2 ? rows : Math.min(1.5 + Math.log2(rows) / 8, 3);
}

function PieceView({ piece, selected, onSelect, placedUpTo }: { piece: Piece } & Omit<MapProps, "layout">) {
  const { field, labelled } = piece;
  const items = (field.items ?? []).toSorted((a, b) => b.size - a.size);
  const lanes: (Item | undefined)[] = labelled && items.length > 1 ? items : [items[0]];
  return (
    <div
      class={classes(
        "piece",
        `role-${field.role}`,
        lanes.length > 1 && "shared",
        piece.continued && "continued",
        piece.continues && "continues",
        isUnplaced(field, placedUpTo),
      )}
      style={{ gridColumn: `${piece.column + 2} / span ${piece.width}` }}
    >
      {lanes.map((item) => {
        const key = item?.key ?? keyOfPadding(field);
        const isLit = labelled ? selected.has(key) : keysOf(field).some((each) => selected.has(each));
        const name = labelled ? (item?.name ?? "padding") : fieldName(field);
        const size = (labelled && item?.size) || field.size;
        const type = item && (item.sourceType ?? item.type);
        const what = item ? `${name}: ${type}, ${roles[item.role].name}` : name;
        const description = `${what}, ${bytes(size)} at offset ${figure(field.offset)}`;
        return (
          <button
            key={key}
            type="button"
            class={classes(isLit && "lit", item && isMinor(item, field) && "minor")}
            style={lanes.length > 1 ? { "--used": `${(100 * size) / field.size}%` } : undefined}
            tabIndex={-1}
            title={description}
            aria-pressed={isLit}
            onClick={() => onSelect(key)}
          >
            {item && <span class={labelled ? "name" : "name rest"}>{name}</span>}
            {item && <span class="short">{shortName(name)}</span>}
            {labelled && item && (
              <span class="type">{item.role === "copy" ? `${type} · ${roles.copy.name}` : type}</span>
            )}
            {labelled && (
              <span class="size">
                {lanes.length > 1 && item === lanes[0] && "shared · "}
                {figure(size)}
                {item ? " B" : <span> B padding</span>}
              </span>
            )}
          </button>
        );
      })}
    </div>
  );
}

function Legend({ fields, isFolded }: { fields: Field[]; isFolded: boolean }) {
  const present = (Object.keys(roles) as Role[]).filter((role) => fields.some((field) => field.role === role));
  return (
    <p class="legend">
      {present.map((role) => (
        <RoleName key={role} role={role} />
      ))}
      {isFolded && <span class="role-name fold-key">rows left out</span>}
    </p>
  );
}
