import { type EditorState, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tokenizersOfSource } from "../code/c";
import { tokenizersOf } from "../code/input";
import type { Tokenizer } from "../code/tokens";
import type { Language } from "../source/protocol";

export const setLanguage = StateEffect.define<Language | null>();

/** Null is IR, or whatever else the engine reads. */
export const language = StateField.define<Language | null>({
  create: () => null,
  update: (was, { effects }) => effects.reduce((now, effect) => (effect.is(setLanguage) ? effect.value : now), was),
});

function tokenizersIn(state: EditorState) {
  const own = state.field(language);
  return own ? tokenizersOfSource(state.doc, own === "opencl") : tokenizersOf(state.doc);
}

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
      this.tokenizers = tokenizersIn(view.state);
      this.decorations = colour(view, this.tokenizers);
    }

    update(update: ViewUpdate) {
      const isNew = update.docChanged || update.state.field(language) !== update.startState.field(language);
      if (isNew) this.tokenizers = tokenizersIn(update.state);
      if (isNew || update.viewportChanged) this.decorations = colour(update.view, this.tokenizers);
    }
  },
  { decorations: (plugin) => plugin.decorations },
);
