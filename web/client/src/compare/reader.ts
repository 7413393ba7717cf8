import { globalsUnit, type Line, type Module, metadataUnit, type Params, type Result, type Unit } from "../protocol";
import { existsAt } from "../state/place";
import { type Code, type Context, canonical, contextOf } from "./code";

export type Ask = <M extends "diff" | "layout" | "match" | "compare">(
  method: M,
  params: Params<M>,
) => Promise<Result<M>>;

/** Attribute groups are compared where they are used, and a file's name is no part of its code. */
const isGroup = /^attributes #/;
const isBookkeeping = /^\s*(source_filename = |; ModuleID|\.(file|loc)\s)/;

/** Reader fetches the code of one module of a run, and remembers it in the form that is compared. */
export class Reader {
  /** For each unit, the steps that changed it. */
  private readonly changes = new Map<string, number[]>();
  private readonly units: Map<string, Unit>;
  private readonly isImported: boolean;
  private readonly forms = new Map<string, string>();
  private readonly contexts = new Map<number, Context>();

  constructor(
    readonly ask: Ask,
    readonly module: Module,
    readonly moduleIndex: number,
    /** Whether debug info and other metadata count. */
    readonly hasMetadata: boolean,
  ) {
    this.isImported = module.steps.some(({ fidelity }) => fidelity === "imported");
    this.units = new Map(module.units.map((unit) => [unit.name, unit]));
    module.steps.forEach((step, index) => {
      for (const { unit } of step.changes ?? []) this.changes.set(unit, [...(this.changes.get(unit) ?? []), index]);
    });
  }

  has(name: string, step: number): boolean {
    const unit = this.units.get(name);
    return unit !== undefined && existsAt(unit, step) && (this.hasMetadata || name !== metadataUnit);
  }

  async code(unit: string, step: number): Promise<Code> {
    const lines = (await this.lines(unit, step)).filter(
      ({ text }) => !isGroup.test(text) && (this.hasMetadata || !isBookkeeping.test(text)),
    );
    const level = this.module.steps[step]?.level;
    const isPTX = level === "asm" && this.module.output?.language === "ptx";
    // What was left out of the globals leaves gaps there.
    const kept = unit === globalsUnit ? lines.filter(({ text }) => text.trim()) : lines;
    return { lines: kept, language: level === "ir" ? "ir" : isPTX ? "ptx" : "other", ...(await this.contextAt(step)) };
  }

  async form(unit: string, step: number): Promise<string> {
    const key = `${this.lastChange(unit, step)} ${unit}`;
    const form = this.forms.get(key) ?? canonical(await this.code(unit, step));
    this.forms.set(key, form);
    return form;
  }

  private lastChange(unit: string, step: number): number {
    return this.changes.get(unit)?.findLast((index) => index <= step) ?? 0;
  }

  private async lines(unit: string, step: number): Promise<Line[]> {
    if (!this.has(unit, step)) return [];
    const hide = !this.hasMetadata;
    const query = { module: this.moduleIndex, unit, from: step, to: step, hideDebug: hide, hideMetadata: hide };
    return (await this.ask("diff", query)).rows?.flatMap((row) => row.after ?? []) ?? [];
  }

  /** A log numbers the groups anew for each dump, so there their content is not known. */
  private async contextAt(step: number): Promise<Context> {
    const version = this.lastChange(globalsUnit, step);
    const context = this.contexts.get(version) ?? contextOf(this.isImported ? [] : await this.lines(globalsUnit, step));
    this.contexts.set(version, context);
    return context;
  }
}
