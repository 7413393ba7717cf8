import { EditorView } from "@codemirror/view";
import { render } from "preact";
import { describeOpcode, opcodeAt } from "./describe";
import { opcodePieces } from "./watch";

const mostExplained = 6;
const gap = 4;

const tip = document.createElement("div");
tip.className = "opcode-tip";
tip.role = "tooltip";
tip.ariaLive = "polite";
tip.popover = "manual";
document.body.append(tip);

let listening = new AbortController();

function opcodeOf(piece: HTMLElement): string {
  const line = piece.closest(".cm-line") ?? piece.parentElement ?? piece;
  // A program's keywords have the same colour, and some the same spelling.
  if (line.matches('.cm-content:not([aria-label$="IR"]) *')) return "";
  const before = document.createRange();
  before.setStart(line, 0);
  before.setEndBefore(piece);
  return opcodeAt(line.textContent ?? "", before.toString().length + 1);
}

/** Shows a sentence for each opcode among some pieces of code, beside the first, until the user does something else. */
export function explain(pieces: HTMLElement[]) {
  const known = pieces.flatMap((piece) => {
    const opcode = opcodeOf(piece);
    const sentence = describeOpcode(opcode);
    return sentence ? { piece, opcode, sentence } : [];
  });
  const anchor = known[0]?.piece;
  if (!anchor?.isConnected) return;
  // This keeps the browser's own tooltip for the line from covering it.
  anchor.title = "";
  hide();
  tip.showPopover();
  const distinct = [...new Map(known.map(({ opcode, sentence }) => [opcode, sentence]))];
  render(
    distinct.slice(0, mostExplained).map(([opcode, sentence]) => (
      <p key={opcode}>
        <code>{opcode}</code> {sentence}
      </p>
    )),
    tip,
  );
  place(anchor.getBoundingClientRect());
  const options = { capture: true, signal: listening.signal };
  for (const type of ["pointerdown", "wheel", "resize"]) addEventListener(type, hide, options);
  addEventListener(
    "pointermove",
    (event) => event.composedPath().some((each) => each === anchor || each === tip) || hide(),
    options,
  );
  addEventListener(
    "keydown",
    (event) => {
      // Escape is used up by this, and so keeps the selection.
      if (event.key === "Escape") event.preventDefault();
      hide();
    },
    options,
  );
}

export function explainCurrent() {
  const editor = document.activeElement?.shadowRoot?.querySelector<HTMLElement>(".cm-editor");
  const view = editor && EditorView.findFromDOM(editor);
  const caret = view?.domAtPos(view.state.selection.main.head).node;
  const line = (caret instanceof Element ? caret : caret?.parentElement)?.closest(".cm-line");
  const lines = line ? [line] : [...document.querySelectorAll(".view .lit")].filter(isInSight);
  explain(lines.flatMap((each) => [...each.querySelectorAll<HTMLElement>(opcodePieces)]));
}

function isInSight(line: Element): boolean {
  const [own, view] = [line, line.closest(".view") ?? line].map((each) => each.getBoundingClientRect());
  return own !== undefined && view !== undefined && own.bottom > view.top && own.top < view.bottom;
}

function place({ left, top, bottom }: DOMRect) {
  const { width, height } = tip.getBoundingClientRect();
  tip.style.left = `${Math.max(Math.min(left, innerWidth - width - gap), gap)}px`;
  tip.style.top = `${bottom + height + gap > innerHeight ? top - height : bottom}px`;
}

function hide() {
  listening.abort();
  listening = new AbortController();
  tip.togglePopover(false);
}
