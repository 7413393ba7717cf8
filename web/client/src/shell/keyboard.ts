import type { App } from "../state/app";
import { isPresenting, usesLetters } from "./layout";
import { shortcuts } from "./shortcuts";

/** A presenter's remote control sends Page Up and Page Down. They turn a lesson's pages, or else step. */
function remoteKey(key: string): string | undefined {
  const [back, on] = document.querySelector(".lesson") ? ["[", "]"] : ["ArrowLeft", "ArrowRight"];
  return isPresenting.value ? { PageUp: back, PageDown: on }[key] : undefined;
}

/** Shortcuts work wherever a key would not type or move a caret. */
export function handleShortcut(event: KeyboardEvent, app: App) {
  const target = event.composedPath()[0];
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches("input:not([type=checkbox]), select, textarea"))
  ) {
    if (event.key === "Escape" && !event.isComposing) target.blur();
    return;
  }
  if (event.key.length === 1 && !usesLetters.value) return;
  const pressed = remoteKey(event.key) ?? event.key;
  const { act } =
    Object.values(shortcuts)
      .flat()
      .find(({ key }) => key === pressed) ?? {};
  if (!act) return;
  event.preventDefault();
  act(app);
}
