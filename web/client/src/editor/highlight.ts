import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tokenizersOf } from "../code/input";
import type { Tokenizer } from "../code/tokens";

function colour(view: EditorView, tokenizerAt: (line: number) => Tokenizer): DecorationSet {
  const { doc } = view.state;
  const builder = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(view.viewport.from).number; number <= doc.lineAt(view.viewport.to).number; number++) {
    const line = doc.line(number);
    for (const { from, to, kind } of tokenizerAt(number)(line.text)) {
      builder.add(line.from + from, line.from + to, Decoration.mark({ class: `t-${kind}` }));
    }
  }
  return builder.finish();
}

/** Colours the lines in view with the tokenizer that the diff uses, so both look alike. */
export const llvmHighlighting = ViewPlugin.fromClass(
  class {
    decorations: DecorationSet;
    tokenizers: (line: number) => Tokenizer;

    constructor(view: EditorView) {
      this.tokenizers = tokenizersOf(view.state.doc);
      this.decorations = colour(view, this.tokenizers);
    }

    update(update: ViewUpdate) {
      if (update.docChanged) this.tokenizers = tokenizersOf(update.state.doc);
      if (update.docChanged || update.viewportChanged) this.decorations = colour(update.view, this.tokenizers);
    }
  },
  { decorations: (plugin) => plugin.decorations },
);
