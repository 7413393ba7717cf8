import type { StepName, Target } from "../protocol";
import type { Invocation } from "../run/protocol";
import { Mistake, quoted, type Scene, type SceneKey } from "./model";

const views = ["diff", "frame", "stack", "spills", "module", "graph", "run", "output"];
const overlays = ["dominators", "frontiers", "loops", "live", "none"];

const readers: Record<string, (value: string, line: number) => Omit<Scene, "lines">> = {
  example: (value) => {
    const [, example = value, revision] = /^(.*)\.(\d{1,6})$/.exec(value) ?? [];
    return { input: { example, revision: revision ? Number(revision) : undefined } };
  },
  pipeline: (pipeline) => ({ pipeline: pipeline === "default" ? "" : pipeline }),
  target: (value, line) => ({ target: readTarget(value, line) }),
  function: (value) => ({ function: unitName(value) }),
  pass: (value) => ({ pass: readPass(value) }),
  from: (value) => ({ from: readPass(value) }),
  view: (value, line) => ({ view: oneOf(views, value.toLowerCase(), "view", line) }),
  style: (value, line) => ({ style: oneOf(["unified", "packed"], value.toLowerCase(), "style", line) }),
  overlay: (value, line) => ({ overlay: oneOf(overlays, value.toLowerCase(), "overlay", line).replace("none", "") }),
  select: (select) => ({ select }),
  section: (section) => ({ section }),
  run: (value, line) => ({ run: readCall(value, line) }),
};

/** Adds a line such as "pass: sroa" to a scene. */
export function readSetting(scene: Scene, text: string, line: number) {
  const colon = text.indexOf(":");
  if (colon < 0) throw new Mistake(line, `${quoted(text.trim())} is no setting, such as “pass: sroa”`);
  const name = oneOf(Object.keys(readers), text.slice(0, colon).trim().toLowerCase(), "setting", line);
  const value = text.slice(colon + 1).trim();
  const key = (name === "example" ? "input" : name) as SceneKey;
  if (!value) throw new Mistake(line, `“${name}” has no value`);
  if (scene.lines[key]) throw new Mistake(line, `the ${key} is set already, on line ${scene.lines[key]}`);
  Object.assign(scene, readers[name]?.(value, line));
  scene.lines[key] = line;
}

/** Cuts "size; pass: sroa" at each semicolon that a setting follows. Pipelines and buffers have others. */
export function splitSettings(text: string): string[] {
  return text.split(/;(?= {0,8}[a-zA-Z]{1,12}:)/).map((part) => part.trim());
}

export function readSettings(parts: string[], line: number): Scene {
  const scene: Scene = { lines: {} };
  for (const part of parts) readSetting(scene, part, line);
  return scene;
}

/** A scene with changes. Nothing that was said of one input holds for another. */
export function changed(scene: Scene, changes: Scene): Scene {
  return changes.input ? changes : { ...scene, ...changes, lines: { ...scene.lines, ...changes.lines } };
}

/** What the next step keeps of a scene. */
export function carried({ input, pipeline, target, function: unit, run, lines }: Scene): Scene {
  return { input, pipeline, target, function: unit, run, lines };
}

export function oneOf<T extends string>(known: readonly T[], word: string, noun: string, line: number): T {
  const found = known.find((each) => each === word);
  if (!found) throw new Mistake(line, `there is no ${noun} ${quoted(word)}; there are ${known.join(", ")}`);
  return found;
}

export function unitName(text: string): string {
  return /^(@|globals$|metadata$)/.test(text) ? text : `@${text}`;
}

/** As the list of steps has it: "sroa", or "sroa (2)" for its second run. */
function readPass(text: string): StepName {
  const [, pass, count] = /^(\S+) \(([1-9]\d{0,3})\)$/.exec(text) ?? [];
  return pass ? { pass, occurrence: Number(count) - 1 || undefined } : { pass: text };
}

const namedFlags = new Map<string, "triple" | "cpu" | "features">([
  ["mtriple", "triple"],
  ["mcpu", "cpu"],
  ["mattr", "features"],
  ["spirv-ext", "features"],
]);

function readTarget(text: string, line: number): Target | undefined {
  if (text === "default") return undefined;
  const target: Target = {};
  for (const flag of text.split(/\s+/)) {
    const [, name = "", value] = /^--?([a-zA-Z][\w-]*)(?:=(.+))?$/.exec(flag) ?? [];
    const key = namedFlags.get(name);
    if (key && value) target[key] = value;
    else if ((name === "O0" || name === "O2") && !value) target.level = name;
    else if (/^\d{1,9}$/.test(value ?? "")) target.flags = { ...target.flags, [name]: Number(value) };
    else throw new Mistake(line, `${quoted(flag)} is not one of -mtriple=, -mcpu=, -mattr=, -O0, -O2 and -FLAG=NUMBER`);
  }
  return target;
}

/** Reads "@f", "@f(1, i32[2, 3])", or "@kernel(...) on 8" for a group of that many work-items. */
export function readCall(text: string, line: number): Invocation {
  const [, name, list = "", size] = /^(@"[^"]+"|@?[-\w.$]+)(?:\((.*)\))?(?: on (\d{1,4}))?$/.exec(text) ?? [];
  if (!name) throw new Mistake(line, `${quoted(text)} is no call, such as @main, @sum(10) or @kernel(i32[0; 8]) on 8`);
  const args = [""];
  let depth = 0;
  for (const [part] of list.matchAll(/"[^"]*"|./gs)) {
    depth += Number("[<{".includes(part)) - Number("]>}".includes(part));
    if (part === "," && depth === 0) args.push("");
    else args[args.length - 1] += part;
  }
  return {
    function: unitName(name),
    args: list.trim() ? args.map((arg) => arg.trim()) : [],
    launch: size ? { groups: [1, 1, 1], groupSize: [Number(size), 1, 1] } : undefined,
  };
}
