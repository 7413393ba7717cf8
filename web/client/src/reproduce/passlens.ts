import { type Recipe, type Request, stepsSoFar, targetFlags } from "./request";
import { commandOf, pathOf, quote } from "./shell";

const title = "With passlens";

export function withPasslens(request: Request): Recipe[] {
  const { trace, module, step, ignoreOptnone } = request;
  const file = pathOf(request.fileName);
  const { line, level, pictures } = module.steps[step] ?? {};
  if (trace.log) return fromLog(file, line);
  if (module.steps[0]?.level === "asm") {
    const notes = ["It prints the module's sections, what needs each capability, and any faults."];
    return [{ title, verdict: "same", command: commandOf(["passlens", "explain", file]), notes }];
  }
  const passes = stepsSoFar(request)
    .map((each) => each.title)
    .join();
  const flags = [...targetFlags(trace.target ?? {}), ignoreOptnone && "--ignore-optnone"];
  const code = trace.target
    ? ["llc", ...flags, whereToStop(request, passes)]
    : ["opt", "-S", ...flags, passes && `-passes=${passes}`];
  const recipes: Recipe[] = [
    {
      title,
      verdict: "same",
      command: commandOf(["passlens", ...code, file]),
      notes: trace.target && level === "ir" ? ["As llc does, it prints a MIR file, which has the IR at its top."] : [],
    },
  ];
  if (pictures?.length) {
    const command = commandOf(["passlens", "explain", ...flags, `--pipeline=${passes}`, file]);
    recipes.push({ title: "Its layouts and reasons, as tables", verdict: "same", command, notes: [] });
  }
  return recipes;
}

function whereToStop({ module, step, isStandard }: Request, passes: string): string | undefined {
  const { pass, occurrence, level } = module.steps[step] ?? {};
  if (step === 0 || !isStandard) return `-run-pass=${passes || "none"}`;
  return level === "asm" ? undefined : `-stop-after=${pass}${occurrence ? `,${occurrence}` : ""}`;
}

function fromLog(file: string, line?: number): Recipe[] {
  const explain: Recipe = {
    title,
    verdict: "same",
    command: commandOf(["passlens", "explain", file]),
    notes: ["A real compiler took this step, so passlens only reads it. This lists the log's steps or layouts."],
  };
  if (!line) return [explain];
  const program = String.raw`NR > ${line} && /\*\*\* IR / { exit } NR >= ${line}`;
  const command = `${commandOf(["awk", program])} < ${quote(file)}`;
  return [explain, { title: "This step's dump, cut from the log", verdict: "same", command, notes: [] }];
}
