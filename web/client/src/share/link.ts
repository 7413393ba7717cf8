import { largestEdited } from "../log/sniff";
import { urlWith } from "../state/address";
import type { App } from "../state/app";
import { existsAt } from "../state/place";
import { figure } from "../ui/format";

/** Mail and chat programs begin to cut links near this length. */
export const safeLength = 2000;
/** Chromium opens no longer URL. */
const openableLength = 2 ** 21;

export interface Link {
  url: string;
  /** Set for a log too large for a link, which then holds only this part of it. */
  excerpt?: { source: string; title: string; logSize: number };
}

/** A link to what is on screen. */
export async function makeLink(app: App): Promise<Link> {
  const { explorer, workspace } = app;
  const logSize = explorer.logFile.value?.size ?? explorer.text.value.length;
  const part = explorer.isLog.value && logSize > largestEdited ? await excerptOnScreen(app) : undefined;
  const url = urlWith(await workspace.link(part?.state, part?.source));
  if (url.length > openableLength) throw new Error(`no browser opens a link of ${figure(url.length)} characters`);
  return { url, excerpt: part && { ...part, logSize } };
}

/** A short log of the function on screen, before and after the step. */
async function excerptOnScreen({ explorer }: App) {
  const screen = explorer.screen.value;
  if (!screen) throw new Error("no step is on screen");
  const { run, moduleIndex: module, unit, from, step, view } = screen;
  if (!existsAt(unit, from) && !existsAt(unit, step)) throw new Error(`${unit.label} does not exist at this step`);
  const source = await explorer.ask(run, "excerpt", { module, unit: unit.name, from, to: step });
  if (!source) throw new Error("the step could not be taken from the log");
  const { unified, hideDebug, hideMetadata } = view;
  return {
    source,
    state: { pipeline: "", chosen: true, view: view.view, unified, hideDebug, hideMetadata },
    title: `${screen.module.steps[step]?.pass} on ${unit.label}`,
  };
}
