import { optionsIn } from "../pipeline/entries";
import type { Step, Target } from "../protocol";
import { backendOf, featureList } from "../target/choice";
import { listed, passOf, type Recipe, type Request, stepsSoFar, targetFlags } from "./request";
import { commandOf, pathOf } from "./shell";
import { stopAfter } from "./stops";

/** Plan gathers a command's pieces and the ways in which its result departs from the step's. */
class Plan {
  readonly commands: (string | false | undefined)[][] = [];
  readonly differences: string[] = [];
  readonly notes: string[] = [];

  constructor(readonly request: Request) {}

  /** Each tool reads what the one before it prints. */
  add(tool: string, ...flags: (string | false | undefined)[]) {
    this.commands.push([`${tool}-22`, ...flags, this.commands.length === 0 && pathOf(this.request.fileName)]);
  }
}

export function withLLVM(request: Request): Recipe {
  const { description, trace, module, step } = request;
  const title = `With LLVM ${description.llvm}`;
  const none = (why: string): Recipe => ({ title, verdict: "none", notes: [why] });
  if (trace.log) return none("A log does not record the command that wrote it. Run that compiler again.");
  if (module.steps[0]?.level === "asm") return none("LLVM has no tool that reads SPIR-V.");
  const steps = stepsSoFar(request);
  const plan = new Plan(request);
  const firstOfBackend = steps.findIndex((each) => passOf(request, each)?.targets);
  const isInLlc = firstOfBackend >= 0 || module.steps[0]?.level === "mir";
  if (isInLlc && !planLlc(plan, steps, firstOfBackend))
    return none(`llc has a fixed pipeline, and no point in it stands for \`${module.steps[step]?.pass}\` here.`);
  if (!isInLlc) planOpt(plan, steps);
  const own = steps.flatMap(({ pass, fidelity }) => (fidelity === "own-choices" ? pass : []));
  if (own.length > 0) plan.differences.unshift(`LLVM makes other choices than passlens in ${listed(own)}.`);
  const { commands, differences, notes } = plan;
  if (differences.length > 0 && steps.at(-1)?.fidelity === "same-result")
    notes.push(`From the same code, \`${steps.at(-1)?.pass}\` itself gives LLVM's result.`);
  if (differences.length === 0)
    notes.unshift(
      "Names, metadata, dead blocks and the order of blocks and phis may differ; the reference has the details.",
    );
  return {
    title,
    command: commands.map(commandOf).join(" | "),
    verdict: differences.length > 0 ? "differs" : "same",
    notes: [...differences, ...notes],
  };
}

function planOpt(plan: Plan, steps: Step[]) {
  const { trace, ignoreOptnone, module } = plan.request;
  const groupOf = ({ stage = 0, pass }: Step) =>
    (trace.stages?.[stage]?.pass === pass && trace.stages[stage].group) || 0;
  const last = steps.at(-1);
  const group = last && groupOf(last);
  const inGroup = module.steps.slice(1).filter((each) => group && groupOf(each) === group);
  const isMidRounds = new Set(inGroup.map((each) => each.stage)).size < inGroup.length && last !== inGroup.at(-1);
  // A group's rounds are one run of it to LLVM. The last round has the options as they were written.
  const lastRounds = new Map(
    [...steps, ...(isMidRounds ? inGroup : [])].map((each) => [groupOf(each) ? each.stage : each, each]),
  );
  const passes = nested(plan, [...lastRounds.values()], groupOf);
  if (isMidRounds)
    plan.differences.push(
      "LLVM takes each function through the whole `cgscc(...)` in turn, so it has no such point. This dumps the module after each run of the pass.",
    );
  if (ignoreOptnone)
    plan.differences.push("It takes `optnone` and every `noinline` off the functions, where passlens ignores them.");
  plan.add(
    "opt",
    ...(isMidRounds ? ["-disable-output", `-print-after=${last?.pass}`, "-print-module-scope"] : ["-S"]),
    trace.target?.triple && `-mtriple=${trace.target.triple}`,
    ...(ignoreOptnone ? ["-force-remove-attribute=optnone", "-force-remove-attribute=noinline"] : []),
    (ignoreOptnone || passes.length > 0) && `-passes=${[...(ignoreOptnone ? ["forceattrs"] : []), ...passes].join()}`,
  );
}

/** opt needs each pass under a manager of its kind. */
function nested(plan: Plan, steps: Step[], groupOf: (step: Step) => number, inGroup = false): string[] {
  const managerOf = (step: Step) => {
    const scope = passOf(plan.request, step)?.scope;
    return groupOf(step) ? groupOf(step) : scope === "function" || scope === "loop" ? "function" : step;
  };
  const runs: Step[][] = [];
  for (const step of steps) {
    const run = runs.at(-1);
    if (run?.[0] && managerOf(run[0]) === managerOf(step)) run.push(step);
    else runs.push([step]);
  }
  return runs.flatMap(([first, ...rest]) => {
    if (!first) return [];
    if (groupOf(first)) return `cgscc(${nested(plan, [first, ...rest], () => 0, true).join()})`;
    const text = [first, ...rest].map((step) => spelled(plan, step)).join();
    if (managerOf(first) === "function") return `function(${text})`;
    return passOf(plan.request, first)?.scope === "cgscc" && !inGroup ? `cgscc(${text})` : text;
  });
}

function spelled(plan: Plan, step: Step): string {
  const options = llvmOptions(plan, step);
  // Without this, opt stops with an error where one round of it is not enough.
  if (step.pass === "instcombine" && !options.some((option) => option.endsWith("verify-fixpoint")))
    options.push("no-verify-fixpoint");
  const text = options.length > 0 ? `${step.pass}<${options.join(";")}>` : step.pass;
  if (passOf(plan.request, step)?.scope !== "loop") return text;
  return `loop-mssa(${text})`;
}

/** An option with a caveat is passlens's own. */
function llvmOptions(plan: Plan, step: Step): string[] {
  const known = passOf(plan.request, step)?.options ?? [];
  return optionsIn(step.title).filter((option) => {
    const isOwn = known.some(({ name, caveat }) => caveat && name === option.split("=")[0]);
    const note = `LLVM's \`${step.pass}\` has no option \`${option}\`, so that is left out.`;
    if (isOwn && !plan.differences.includes(note)) plan.differences.push(note);
    return !isOwn;
  });
}

/** Reports whether llc can stop near the last of the steps. */
function planLlc(plan: Plan, steps: Step[], firstOfBackend: number): boolean {
  const { request } = plan;
  const { description, trace, module, isStandard, ignoreOptnone } = request;
  const last = steps.at(-1);
  const owners = (last && passOf(request, last)?.targets) ?? [];
  const firstOwner = steps[firstOfBackend] && passOf(request, steps[firstOfBackend])?.targets?.[0];
  const backend =
    backendOf(description.targets, trace.target?.triple) ??
    description.targets.find(({ name }) => name === (owners[0] ?? firstOwner));
  const target = trace.target ?? { triple: backend?.triples[0] };
  if (module.steps[0]?.level === "mir") {
    if (steps.some(({ fidelity }) => fidelity !== "same-result")) return false;
    const passes = steps.map(({ pass }) => pass).join() || "none";
    plan.add("llc", "-x=mir", ...llcFlags(plan, target), `-run-pass=${passes}`, "-o", "-");
    return true;
  }
  const stop = last && stopAfter(last, owners, backend?.name ?? "", target.level === "O0");
  if (!last || !stop) return false;
  // The optimiser's passes that a back end begins with are in llc's pipeline too.
  const leading = steps.slice(0, firstOfBackend).filter(({ pass }) => !isStandard || pass.startsWith("coro-"));
  if (leading.length > 0 || ignoreOptnone) planOpt(plan, leading);
  plan.differences.push(
    isStandard
      ? "llc also runs passes that passlens lacks."
      : "llc runs its own pipeline, whichever of the back end's passes are listed here.",
  );
  if (steps.some(({ pass }) => pass === "sgpr-regalloc"))
    plan.notes.push("With a very tight budget, LLVM's allocator may run out of registers where passlens's does not.");
  const isPrinted = last.level === "asm";
  if (!isPrinted && stop.split(",")[0] !== last.pass) plan.notes.push(`The nearest point in llc is \`${stop}\`.`);
  if (last.level === "ir") plan.notes.push("It prints a MIR file, which has the IR at its top.");
  const flags = [
    ...llcFlags(plan, target),
    ...(isStandard ? [] : steps.slice(firstOfBackend)).flatMap((step) => optionFlags(plan, step)),
  ];
  plan.add("llc", ...new Set(flags), !isPrinted && `-stop-after=${stop}`, "-o", "-");
  return true;
}

function llcFlags(plan: Plan, { flags = {}, ...target }: Target): string[] {
  const isBudget = ([name]: [string, number]) => name.startsWith("amdgpu-num-");
  for (const [name, value] of Object.entries(flags).filter(isBudget))
    plan.differences.push(`llc has no flag \`-${name}\`; give the function the attribute \`"${name}"="${value}"\`.`);
  const known = Object.entries(flags)
    .filter((flag) => !isBudget(flag))
    .map(([name, value]) => [name, name === "amdgpu-spill-sgpr-to-vgpr" ? Math.min(value, 1) : value]);
  const words = targetFlags({ ...target, flags: Object.fromEntries(known) });
  const extensions = featureList(target.features).map((each) => each.replace(/^\+?all$/, "all").replace(/^S/, "+S"));
  return target.triple?.startsWith("spirv")
    ? words.map((word) => (word.startsWith("-mattr=") ? `-spirv-ext=${extensions.join()}` : word))
    : words;
}

function optionFlags(plan: Plan, step: Step): string[] {
  if (step.pass === "pre-isel-intrinsic-lowering")
    return optionsIn(step.title).map((option) => option.replace("threshold", "-mem-intrinsic-expand-size"));
  llvmOptions(plan, step);
  return [];
}
