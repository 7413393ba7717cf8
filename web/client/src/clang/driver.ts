import { type Exit, type Installation, runProcess } from "./process";

/**
 * Runs a clang command that has one job. WebAssembly cannot start a process, so the driver is asked what it would start.
 * What the driver says of the flags comes first in stderr, as it would from a shell.
 */
export function runClang(installation: Installation, command: string[], files: Record<string, string>): Exit {
  const plan = runProcess(installation, [...command, "-###"], files);
  const lines = new TextDecoder().decode(plan.stderr).split("\n");
  const said = lines.filter((line) => /^[\w+-]*: (fatal error|error|warning|note): /.test(line));
  const [job, ...others] = lines.filter((line) => line.startsWith(' "')).map(wordsOfJob);
  const hasFailed = plan.status !== 0 || said.some((line) => / error: /.test(line));
  const isUnfit = job?.[1] !== "-cc1" || others.length > 0;
  if (!hasFailed && isUnfit)
    said.push("clang: error: unsupported flags: they must leave clang one file to turn into IR");
  const preface = new TextEncoder().encode(said.map((line) => `${line}\n`).join(""));
  if (hasFailed || isUnfit) return { ...plan, status: plan.status || 1, stderr: preface };
  const exit = runProcess(installation, job, files);
  if (preface.length === 0) return exit;
  const stderr = new Uint8Array(preface.length + exit.stderr.length);
  stderr.set(preface);
  stderr.set(exit.stderr, preface.length);
  return { ...exit, stderr };
}

/** The driver names its own program first, which has no path here. */
function wordsOfJob(line: string): string[] {
  const words = [...line.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map(([, word = ""]) => word.replace(/\\(.)/g, "$1"));
  return words[0] === "" ? words.slice(1) : words;
}
