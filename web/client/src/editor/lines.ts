import { type EditorState, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutterLineClass } from "@codemirror/view";

/** LineMarks gives some lines, and their numbers in the gutter, a class that stays with them through edits. */
export class LineMarks {
  private readonly replace = StateEffect.define<number[]>();
  readonly extension;

  constructor(className: string) {
    const decoration = Decoration.line({ class: className });
    const marker = new (class extends GutterMarker {
      override elementClass = className;
    })();
    this.extension = StateField.define<DecorationSet>({
      create: () => Decoration.none,
      update: (marks, transaction) => {
        const lines = transaction.effects.find((effect) => effect.is(this.replace))?.value;
        if (!lines) return marks.map(transaction.changes);
        const starts = startsOf(transaction.newDoc, lines);
        return Decoration.set(
          starts.map((start) => decoration.range(start)),
          true,
        );
      },
      provide: (field) => [
        EditorView.decorations.from(field),
        gutterLineClass.from(field, (marks) => {
          const markers = [];
          for (const cursor = marks.iter(); cursor.value; cursor.next()) markers.push(marker.range(cursor.from));
          return RangeSet.of(markers);
        }),
      ],
    });
  }

  isEmpty(state: EditorState): boolean {
    return state.field(this.extension).size === 0;
  }

  set(lines: number[]) {
    return this.replace.of(lines);
  }
}

export function startsOf(doc: Text, lines: number[]): number[] {
  return lines.filter((line) => line >= 1 && line <= doc.lines).map((line) => doc.line(line).from);
}

/** The effect that brings the first of some lines to the middle, unless one of them is in sight. */
export function bringIntoSight(view: EditorView, lines: number[]) {
  const starts = startsOf(view.state.doc, lines);
  const [first] = starts;
  const isNeeded = first !== undefined && !starts.some((start) => inSight(view, start, 1));
  return isNeeded ? [EditorView.scrollIntoView(first, { y: "center" })] : [];
}

/** The effect that brings a function's first line near the top, unless it is in the upper half already. */
export function bringToTop(view: EditorView, line: number) {
  const [start] = startsOf(view.state.doc, [line]);
  const isNeeded = start !== undefined && !inSight(view, start, 0.5);
  return isNeeded ? [EditorView.scrollIntoView(start, { y: "start", yMargin: 2 * view.defaultLineHeight })] : [];
}

function inSight(view: EditorView, position: number, shareOfHeight: number): boolean {
  const { scrollTop, clientHeight } = view.scrollDOM;
  const { top, bottom } = view.lineBlockAt(position);
  return top >= scrollTop - 1 && bottom <= scrollTop + clientHeight * shareOfHeight;
}
