import type { Run } from "../engine/compiler";
import type { LinkState, Selector } from "../protocol";
import { existsAt, type Place, stepName } from "../state/place";
import { type Bench, Fault } from "./bench";
import { isNamed, linesWith } from "./measures";
import { quoted, type Scene } from "./model";

/** The part of a scene that says what to compile. */
export function jobView(bench: Bench, scene: Scene): LinkState {
  const { pipeline = "", target } = bench.completed(scene);
  return { pipeline, chosen: !pipeline, target };
}

/** Makes a scene into a view of the explorer, and throws if any part of it is not there. */
export async function stage(bench: Bench, scene: Scene): Promise<LinkState> {
  const place = await bench.find(scene);
  const { module, step, from, unit, tab, tabs } = place;
  if (scene.view && scene.view !== tab) {
    const why = tabs.includes(scene.view) ? "comes after this pass" : `is not among this input's: ${tabs.join(", ")}`;
    throw new Fault("view", `the view “${scene.view}” ${why}`);
  }
  if (scene.from && module.steps[from]?.pass !== scene.from.pass) {
    throw new Fault("from", "“from” must name a pass before the one that is shown");
  }
  if (scene.function && !existsAt(unit, step) && !existsAt(unit, from)) {
    throw new Fault("function", `${unit.name} does not exist at this pass`);
  }
  return {
    ...jobView(bench, scene),
    step: stepName(module, step),
    from: scene.from && stepName(module, from),
    unit: unit.name,
    view: tab,
    unified: scene.style === "unified" || undefined,
    overlay: scene.overlay || undefined,
    invocation: scene.run,
    selection: scene.select && scene.select !== "none" ? await selectorOf(bench, place, scene.select) : undefined,
  };
}

/** Looks for an item of the picture on screen, and then for a value or a line, from this pass backwards. */
async function selectorOf(bench: Bench, place: Place & { run: Run }, words: string): Promise<Selector> {
  const { run, module, unit, picture, tab } = place;
  const { compiler } = bench;
  if (picture && !["diff", "graph", "run", "output"].includes(tab)) {
    const layout = await compiler.ask(run, "layout", { module: 0, step: picture.step, function: picture.function });
    const items = [layout.fields?.flatMap(({ items = [] }) => items), layout.spills?.values, layout.outside];
    const item = layout.spirv
      ? linesWith(layout.spirv.instructions, words)[0]
      : items.flatMap((list) => list ?? []).find((each) => isNamed(each, words));
    if (item) return { function: picture.function, step: stepName(module, picture.step), item: item.key };
  }
  const isName = /^%\S+$/.test(words);
  for (let step = place.step; step >= 0; step--) {
    const lines = isName ? [] : linesWith(await bench.listing(run, unit.name, step), words);
    const id = lines.find((line) => line.id)?.id;
    const byName = { selector: { function: unit.name, step: stepName(module, step), name: words } };
    const query = id ? { value: { function: unit.name, id }, step } : isName && byName;
    const story = query && (await compiler.ask(run, "follow", { module: 0, ...query }));
    if (story) return story.selector;
  }
  throw new Fault("select", `there is no ${quoted(words)} to select in ${unit.name}, at this pass or before`);
}
