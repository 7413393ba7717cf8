import { EditorView } from "@codemirror/view";

const tokenKinds = ["comment", "string", "local", "global", "meta", "label", "opcode", "type", "constant"];

/** The page's style sheet does not reach into the editor's shadow root, but its custom properties do. */
export const editorTheme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--surface)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "var(--code-line)", scrollbarWidth: "thin" },
  ".cm-content": { padding: "0 0 4rem", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 1rem 0 0.5rem" },
  ".cm-placeholder": { color: "var(--muted)" },
  "& ::selection": { backgroundColor: "var(--text-selection)" },
  ".cm-gutters": { backgroundColor: "var(--surface)", color: "var(--faint)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.5rem 0 0.75rem", minWidth: "3.2rem", cursor: "pointer" },
  ".cm-line.lit": { backgroundColor: "var(--accent-wash)" },
  ".cm-gutterElement.lit": {
    backgroundColor: "var(--accent-wash)",
    color: "var(--accent)",
    fontWeight: "600",
    boxShadow: "inset 3px 0 var(--accent)",
  },
  ".cm-line.pointed": { boxShadow: "inset 0 1px var(--accent), inset 0 -1px var(--accent)" },
  ".cm-gutterElement.pointed": { backgroundColor: "var(--accent)", color: "var(--on-accent)" },
  ".cm-gutterElement.faulty": { backgroundColor: "var(--danger-wash)", color: "var(--danger)", fontWeight: "600" },
  ".cm-lintRange": {
    backgroundImage: "none",
    paddingBottom: "0",
    textDecorationSkipInk: "none",
    textUnderlineOffset: "3px",
  },
  ".cm-lintRange-info": { textDecoration: "underline dotted 2px var(--muted)" },
  ".cm-lintRange-warning": { textDecoration: "underline dashed 1.5px var(--warning)" },
  ".cm-lintRange-error": { textDecoration: "underline wavy var(--danger)" },
  ".cm-tooltip": {
    backgroundColor: "var(--raised)",
    border: "1px solid var(--rule-strong)",
    fontFamily: "var(--sans)",
    maxWidth: "32rem",
  },
  ".cm-diagnostic-error": { borderLeft: "3px solid var(--danger)" },
  ".cm-diagnostic-warning": { borderLeft: "3px solid var(--warning)" },
  ".cm-diagnostic-info": { borderLeft: "3px solid var(--muted)" },
  ".cm-panels": { backgroundColor: "var(--chrome)", color: "var(--text)", fontFamily: "var(--sans)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--rule)" },
  ".cm-panel.cm-search [name=close]": { color: "var(--muted)", fontSize: "1.2rem" },
  ".cm-panel.cm-search label": { fontSize: "inherit" },
  ".cm-textfield, .cm-button, .cm-button:active": {
    background: "var(--surface)",
    border: "1px solid var(--rule-strong)",
    borderRadius: "var(--radius)",
    fontSize: "inherit",
  },
  ".cm-searchMatch": { backgroundColor: "var(--warning-wash)", outline: "1px solid var(--warning)" },
  ".cm-searchMatch-selected": { backgroundColor: "var(--text-selection)" },
  ...Object.fromEntries(tokenKinds.map((kind) => [`.t-${kind}`, { color: `var(--t-${kind})` }])),
  ".t-opcode, .t-label": { fontWeight: "600" },
});
