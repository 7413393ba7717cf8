import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { type ChangeSet, EditorState, StateField, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { ClangMessage } from "../clang/diagnostics";
import { languages } from "../clang/languages";
import type { App } from "../state/app";
import { selectedLines } from "../state/screen";
import { language, llvmHighlighting, setLanguage } from "./highlight";
import { lateSearch } from "./lateSearch";
import { bringIntoSight, bringToTop, LineMarks, startsOf } from "./lines";
import { underlined } from "./range";
import { editorTheme } from "./theme";

const lit = new LineMarks("lit");
const pointed = new LineMarks("pointed");
const faulty = new LineMarks("faulty");

/** Whether the text is as it was opened or pasted whole, so that scrolling takes no caret away from its work. */
const isUntouched = StateField.define<boolean>({
  create: () => true,
  update: (was, { docChanged, changes }) => (docChanged ? replacesAll(changes) : was),
});

function replacesAll(changes: ChangeSet): boolean {
  let kept = 0;
  changes.iterGaps((_from, _to, length) => {
    kept += length;
  });
  return kept === 0;
}

/**
 * Puts an editor in a host element and returns what takes it down.
 * It lives in a shadow root: there CodeMirror adds no style element, which the page's policy forbids.
 */
export function mountEditor(host: HTMLElement, app: App): () => void {
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({ state: stateFor(app.explorer.text.peek(), app), root, parent: root });
  const effects = [
    showText(view, app),
    showLanguage(view, app),
    showSelection(view, app),
    showFailure(view, app),
    showRevealed(view, app),
    keepCaretInSight(view),
  ];
  return () => {
    for (const dispose of effects) dispose();
    view.destroy();
  };
}

/** An error takes its room from the bottom of the editor, where the user may be typing. */
function keepCaretInSight(view: EditorView) {
  let height = 0;
  const observer = new ResizeObserver(() => {
    const { scrollTop, clientHeight } = view.scrollDOM;
    const { head } = view.state.selection.main;
    const bottom = view.lineBlockAt(head).bottom - scrollTop;
    const isCovered = bottom > clientHeight && bottom <= height + 1;
    if (view.hasFocus && isCovered) view.dispatch({ effects: EditorView.scrollIntoView(head) });
    height = clientHeight;
  });
  observer.observe(view.dom);
  return () => observer.disconnect();
}

function stateFor(doc: Text, app: App): EditorState {
  return EditorState.create({
    doc,
    extensions: [
      lineNumbers({
        domEventHandlers: {
          mousedown(view, line) {
            view.dispatch({ selection: { anchor: line.from }, userEvent: "select.pointer" });
            return true;
          },
        },
      }),
      EditorState.readOnly.of(app.guest?.isEditable === false),
      history(),
      lateSearch,
      keymap.of([...defaultKeymap, ...historyKeymap]),
      placeholder("Paste LLVM IR, MIR or source code here, or drop a file."),
      isUntouched,
      language.init(() => app.explorer.view.peek().source?.language ?? null),
      llvmHighlighting,
      editorTheme,
      [lit, pointed, faulty].map((marks) => marks.extension),
      EditorView.contentAttributes.from(language, (own) => ({
        "aria-label": `Input: ${own ? languages[own].title : "LLVM IR"}`,
        tabindex: "0",
      })),
      // The page opens a dropped file as a new draft; CodeMirror would paste it into this one.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => report(update, app)),
    ],
  });
}

function report(update: ViewUpdate, { explorer, go }: App) {
  const { doc, selection } = update.state;
  if (update.docChanged) {
    explorer.edit(doc, {
      replacesAll: replacesAll(update.changes),
      moveLine(line) {
        const [start] = startsOf(update.startState.doc, [line]);
        return start === undefined ? undefined : doc.lineAt(update.changes.mapPos(start, 1)).number;
      },
    });
  } else if (update.transactions.some((transaction) => transaction.isUserEvent("select"))) {
    const line = doc.lineAt(selection.main.head);
    if (selection.main.from >= line.from && selection.main.to <= line.to) void go.selectLine(line.number);
  }
}

function showText(view: EditorView, app: App) {
  return effect(() => {
    const text = app.explorer.text.value;
    if (text === view.state.doc) return;
    view.setState(stateFor(text, app));
    view.dispatch({ effects: EditorView.scrollIntoView(0) });
  });
}

function showLanguage(view: EditorView, { explorer }: App) {
  return effect(() => {
    const own = explorer.view.value.source?.language ?? null;
    if (own !== view.state.field(language)) view.dispatch({ effects: setLanguage.of(own) });
  });
}

/** Lights the selection's lines. It scrolls to a new selection or function, but never under the user's typing. */
function showSelection(view: EditorView, { explorer }: App) {
  let last: { doc: Text; selection?: string; start?: number } | undefined;
  return effect(() => {
    const screen = explorer.showsOwnLog.value ? null : explorer.screen.value;
    const selection = JSON.stringify(screen?.view.selection);
    if (screen && screen.run.text !== view.state.doc) {
      // The screen's line numbers are those of another text. What is lit has moved with the edits, and stays.
      if (selection !== last?.selection) view.dispatch({ effects: lit.set([]) });
      return;
    }
    const lines = screen ? selectedLines(screen) : [];
    const start = screen?.unit.line;
    const isOpened = last?.doc !== view.state.doc && view.state.field(isUntouched);
    const isNewSelection = selection && (isOpened || selection !== last?.selection);
    const isNewFunction = !selection && start && (isOpened || start !== last?.start);
    const scroll = isNewSelection ? bringIntoSight(view, lines) : isNewFunction ? bringToTop(view, start) : [];
    last = { doc: view.state.doc, selection, start };
    const moves = view.hasFocus && !isOpened ? [] : scroll;
    if (lines.length > 0 || moves.length > 0 || !lit.isEmpty(view.state) || !pointed.isEmpty(view.state))
      view.dispatch({ effects: [lit.set(lines), pointed.set([]), ...moves] });
  });
}

function showFailure(view: EditorView, { explorer }: App) {
  return effect(() => {
    const run = explorer.latest.value;
    if (run?.text !== view.state.doc) return;
    const { error } = run.trace;
    const isEngines = error?.in === "input" && !(run.clang && (run.clang.isLog || run.clang.input === undefined));
    const messages: ClangMessage[] = [
      ...(isEngines ? [{ ...error, severity: "error" as const }] : []),
      ...(run.clang?.diagnostics ?? []).flatMap((each) => [each, ...each.notes]),
    ].filter(({ line }) => line);
    if (messages.length === 0 && diagnosticCount(view.state) === 0 && faulty.isEmpty(view.state)) return;
    const faults = messages.filter(({ severity }) => severity === "error");
    const marks = messages.map((message) => diagnosticOf(run.text, message));
    view.dispatch(setDiagnostics(view.state, marks), {
      effects: faulty.set([...new Set(faults.map(({ line = 1 }) => Math.min(line, run.text.lines)))]),
    });
  });
}

function diagnosticOf(doc: Text, said: ClangMessage) {
  const line = doc.line(Math.min(said.line ?? 1, doc.lines));
  const { from, to } = underlined(line.text, said);
  const severity = said.severity === "note" ? ("info" as const) : said.severity;
  return { from: line.from + from, to: line.from + to, severity, message: said.message };
}

function showRevealed(view: EditorView, { go }: App) {
  go.revealed.value = null;
  return effect(() => {
    const wanted = go.revealed.value;
    const [start] = startsOf(view.state.doc, wanted ? [wanted.line] : []);
    if (!wanted || start === undefined) return;
    if (wanted.column === undefined) {
      view.dispatch({ effects: [pointed.set([wanted.line]), ...bringIntoSight(view, [wanted.line])] });
      return;
    }
    const anchor = start + underlined(view.state.doc.lineAt(start).text, wanted).from;
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.focus();
  });
}
