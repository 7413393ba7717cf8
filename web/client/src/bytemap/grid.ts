import type { Field } from "../protocol";

/** Piece is the part of a field that lies in one band. */
export interface Piece {
  field: Field;
  /** The first byte and the number of bytes, counted across the band. */
  column: number;
  width: number;
  /** Whether the field has pieces before and after this one. */
  continued: boolean;
  continues: boolean;
  /** Each field has one piece, its largest, that bears its label. */
  labelled: boolean;
}

/** Band is one row of bytes, or a run of whole rows that a single field fills. */
export interface Band {
  offset: number;
  rows: number;
  pieces: Piece[];
}

/**
 * Folds memory into rows of equal length. Across a row every byte is equally wide, so a one-byte field
 * stays readable; the rows that one field fills become a single band, so a huge field stays short.
 */
export function fold(fields: Field[], rowBytes: number): Band[] {
  const bands: Band[] = [];
  for (const field of fields) {
    const end = field.offset + field.size;
    let largest: { piece: Piece; size: number } | undefined;
    for (let at = field.offset; at < end; ) {
      const column = at % rowBytes;
      const width = Math.min(rowBytes - column, end - at);
      const rows = width === rowBytes ? Math.floor((end - at) / rowBytes) : 1;
      const size = width * rows;
      const piece = { field, column, width, continued: at > field.offset, continues: at + size < end, labelled: false };
      if (bands.at(-1)?.offset !== at - column) bands.push({ offset: at - column, rows, pieces: [] });
      bands.at(-1)?.pieces.push(piece);
      if (size > (largest?.size ?? 0)) largest = { piece, size };
      at += size;
    }
    if (largest) largest.piece.labelled = true;
  }
  return bands;
}

/** Sixteen bytes to a row, unless a byte would be too narrow to label or the fields so many that rows should be longer. */
export function rowBytesFor(fields: number, widthInPixels: number): number {
  if (widthInPixels < 520) return 8;
  return fields > 48 && widthInPixels >= 1000 ? 32 : 16;
}
