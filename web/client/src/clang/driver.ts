import type { Invocation, Outcome } from "./messages";
import { type Installation, runProcess } from "./process";

/**
 * Runs a clang command that has one job. WebAssembly cannot start a process, so the driver is asked what it would start.
 * What the driver says of the flags comes first in the messages, as it would in a shell.
 */
export function runClang(installation: Installation, { command, files }: Invocation): Outcome {
  if (command[1] === "-cc1") return runProcess(installation, command, files);
  const plan = runProcess(installation, [...command, "-###"], files);
  const said = (plan.messages.match(/^[\w+-]*: (fatal error|error|warning|note): .*\n/gm) ?? []).join("");
  if (plan.status !== 0 || / error: /.test(said)) return { ...plan, status: plan.status || 1, messages: said };
  const [job, ...others] = (plan.messages.match(/^ ".*/gm) ?? []).map(wordsOfJob);
  if (job?.[1] !== "-cc1" || others.length > 0) {
    const refusal = "clang: error: unsupported flags: they must leave clang one file to turn into IR\n";
    return { status: 1, code: "", messages: said + refusal };
  }
  const outcome = runProcess(installation, job, files);
  return { ...outcome, messages: said + outcome.messages };
}

function wordsOfJob(line: string): string[] {
  const words = [...line.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map(([, word = ""]) => word.replace(/\\(.)/g, "$1"));
  // The driver passes options to the GPU back ends, which this clang lacks.
  const isForBackEnd = (at: number) => words[at] === "-mllvm" && /^--?(amdgpu|amdhsa|nvptx)-/.test(words[at + 1] ?? "");
  // Its first word is the path of the program, which has none here.
  return words.filter((word, at) => (at > 0 || word) && !isForBackEnd(at) && !isForBackEnd(at - 1));
}
