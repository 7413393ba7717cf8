import { type EditorState, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { tokenizersOfSource } from "../code/c";
import { tokenizersOf } from "../code/input";
import type { Tokenizer, TokenKind } from "../code/tokens";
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

const marks: Partial<Record<TokenKind, Decoration>> = {};

/** Colours the lines that are at most so many from the middle of those drawn. */
function colour({ state: { doc }, viewport }: EditorView, tokenizerAt: (line: number) => Tokenizer, reach: number) {
  const [first, last] = [doc.lineAt(viewport.from).number, doc.lineAt(viewport.to).number];
  const builder = new RangeSetBuilder<Decoration>();
  for (let number = first; number <= last; number++) {
    if (Math.abs(number - (first + last) / 2) >= reach) continue;
    const line = doc.line(number);
    for (const { from, to, kind } of tokenizerAt(number)(line.text)) {
      marks[kind] ??= Decoration.mark({ class: `t-${kind}` });
      builder.add(line.from + from, line.from + to, marks[kind]);
    }
  }
  return { decorations: builder.finish(), isWhole: reach > (last - first) / 2 };
}

const reachOfOneTask = 20;

/**
 * Colours the lines in view with the tokenizer that the diff uses, so both look alike.
 * After a jump it goes outward over several tasks: to lay out so many new spans would hold the page up.
 */
export const llvmHighlighting = ViewPlugin.fromClass(
  class {
    decorations = Decoration.none;
    tokenizers: (line: number) => Tokenizer;
    drawn: { from: number; to: number };
    reach = Infinity;
    timer?: ReturnType<typeof setTimeout>;

    constructor(view: EditorView) {
      this.tokenizers = tokenizersIn(view.state);
      this.drawn = view.viewport;
      this.paint(view);
    }

    update({ view, state, startState, docChanged, viewportChanged }: ViewUpdate) {
      const isNew = docChanged || state.field(language) !== startState.field(language);
      if (isNew) this.tokenizers = tokenizersIn(state);
      else if (view.viewport.from > this.drawn.to || view.viewport.to < this.drawn.from) this.reach = 0;
      this.drawn = view.viewport;
      if (isNew || viewportChanged || this.reach < Infinity) this.paint(view);
    }

    paint(view: EditorView) {
      const { decorations, isWhole } = colour(view, this.tokenizers, this.reach);
      this.decorations = decorations;
      clearTimeout(this.timer);
      if (isWhole) this.reach = Infinity;
      else
        this.timer = setTimeout(() => {
          this.reach += reachOfOneTask;
          view.dispatch();
        });
    }

    destroy() {
      clearTimeout(this.timer);
    }
  },
  { decorations: (plugin) => plugin.decorations },
);
