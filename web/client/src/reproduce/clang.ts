import { clangCommand, irName } from "../clang/command";
import { dumpFlags, shellCommand, shellCommandOf } from "../clang/native";
import { namesToolkit } from "../clang/toolkit";
import type { Run } from "../engine/compiler";
import type { Module } from "../protocol";
import type { Recipe } from "./request";
import { pathOf } from "./shell";

const costs =
  "The clang in the page has its own headers and no cost model for x86 or GPUs, so a native one may make other code.";

/** The command by which a native LLVM makes what the page's clang made: the file that the other commands read. */
export function withClang(run: Run, { subject, steps }: Module, fileName: string): Recipe {
  const { text, source, target, trace } = run;
  const toolkit =
    source && namesToolkit({ text, source, target }) && (source.language === "hip" ? "ROCm" : "the CUDA toolkit");
  const needs = toolkit ? [`The program includes headers of ${toolkit}, which must be installed.`] : [];
  const recipe = (command?: string, ...notes: string[]): Recipe => ({
    title: "Where that file comes from",
    verdict: "differs",
    command,
    notes: [...needs, ...notes, costs],
  });
  if (trace.log || !source) {
    const input = source ? [] : [`It reads the input as \`${irName}\`.`];
    return recipe(shellCommandOf(run, fileName), ...input, "In its log, this step is on another line.");
  }
  const clang = (...flags: string[]) => shellCommand(clangCommand({ text, source, target }, flags));
  if (!subject) {
    const early =
      trace.start === "unoptimised" ? ["-Xclang", "-disable-llvm-passes", "-Xclang", "-disable-O0-optnone"] : [];
    return recipe(clang(...early, "-o", pathOf(fileName)));
  }
  const pass = steps.find((step) => /^coro-(split|elide|annotation-elide)$/.test(step.pass))?.pass ?? "coro-split";
  return recipe(
    clang(...dumpFlags([`before=${pass}`], [subject]), "-o", "/dev/null"),
    `The file is one of the modules that this dumps before \`${pass}\`.`,
    "The commands above may also change its other functions, which the page leaves alone.",
  );
}
