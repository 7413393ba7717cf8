import { StateEffect } from "@codemirror/state";
import { ViewPlugin } from "@codemirror/view";

/** Fetches search when the editor first has the focus. If that fails, the browser's own search is left. */
export const lateSearch = ViewPlugin.define((view) => {
  let isWanted = true;
  let isAsked = false;
  const fetchIfFocused = () => {
    if (isAsked || !view.hasFocus) return;
    isAsked = true;
    import("./search").then(
      ({ searching }) => void (isWanted && view.dispatch({ effects: StateEffect.appendConfig.of(searching) })),
      () => {},
    );
  };
  fetchIfFocused();
  return {
    update: fetchIfFocused,
    destroy() {
      isWanted = false;
    },
  };
});
