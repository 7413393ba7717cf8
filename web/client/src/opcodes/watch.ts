/** The pieces of code that may be an opcode. SPIR-V's declarations of types have the colour of types. */
export const opcodePieces = ".t-opcode, .t-type";

const tip = () => import("./tip");

/** Explains the opcode under the pointer. Its sentences are fetched when the pointer first rests on one. */
export function watchOpcodes() {
  let pointed: EventTarget | undefined;
  let waiting: ReturnType<typeof setTimeout> | undefined;
  // Events of entering and leaving do not come out of the editor's shadow root.
  addEventListener("pointermove", (event) => {
    const [target] = event.composedPath();
    if (target === pointed) return;
    pointed = target;
    clearTimeout(waiting);
    if (event.buttons || !(target instanceof HTMLElement) || !target.matches(opcodePieces)) return;
    waiting = setTimeout(() => tip().then(({ explain }) => pointed === target && explain([target]), ignore), 350);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "F1") return;
    event.preventDefault();
    explainSelection();
  });
}

/** Explains the opcodes of the caret's line, or else those of the selected lines. */
export function explainSelection() {
  tip().then(({ explainCurrent }) => explainCurrent(), ignore);
}

/** With no way to fetch the sentences there is nothing to show. */
function ignore() {}
