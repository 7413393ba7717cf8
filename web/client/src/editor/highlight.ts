import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tokenize } from "../code/tokens";

function colour(view: EditorView): DecorationSet {
  const { doc } = view.state;
  const builder = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(view.viewport.from).number; number <= doc.lineAt(view.viewport.to).number; number++) {
    const line = doc.line(number);
    for (const { from, to, kind } of tokenize(line.text)) {
      builder.add(line.from + from, line.from + to, Decoration.mark({ class: `t-${kind}` }));
    }
  }
  return builder.finish();
}

/** Colours the lines in view with the tokenizer that the diff uses, so both look alike. */
export const llvmHighlighting = ViewPlugin.fromClass(
  class {
    decorations: DecorationSet;

    constructor(view: EditorView) {
      this.decorations = colour(view);
    }

    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = colour(update.view);
    }
  },
  { decorations: (plugin) => plugin.decorations },
);
