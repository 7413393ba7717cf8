import type { LinkState, Module } from "../protocol";

/** A program's coroutines have a module each, so the function that a view names decides. With none it is the largest frame. */
export function moduleFor(modules: Module[], view: LinkState, named: number): number {
  const wanted = view.unit ?? view.selection?.function;
  if (!wanted && view.module === undefined) {
    const sizes = modules.map((module) => frameSize(module) ?? -1);
    return sizes.indexOf(Math.max(...sizes));
  }
  const has = ({ subject }: Module) => wanted === subject || wanted?.startsWith(`${subject?.replace(/"$/, "")}.`);
  const own = modules[named];
  const other = modules.findIndex(has);
  return (own && has(own)) || other < 0 ? named : other;
}

export function frameSize({ steps, subject }: Module): number | undefined {
  return steps.flatMap((step) => step.pictures ?? []).find((picture) => picture.function === subject)?.size;
}
