import type { ComponentType } from "preact";
import type { Tab } from "../state/place";
import type { Screen } from "../state/screen";

export type View = ComponentType<{ screen: Screen }>;

/** The tabs that are not pictures. A screen waits for the code of its tab, so no tab is ever blank. */
export const codeTabs: Record<Tab, { title: string; load(): Promise<View> }> = {
  diff: { title: "Diff", load: async () => (await import("../diff/DiffView")).DiffView },
  graph: { title: "Graph", load: async () => (await import("../graph/GraphView")).GraphView },
  run: { title: "Run", load: async () => (await import("../run/RunView")).RunView },
  output: { title: "Output", load: async () => (await import("../output/OutputView")).OutputView },
};
