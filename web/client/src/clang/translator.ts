import type { Job } from "../engine/compiler";
import type { Engine } from "../engine/engine";
import { sourceOf } from "../engine/text";
import type { Diagnostic } from "../protocol";
import { printedByClang } from "../source/printed";
import { tripleIn } from "../target/choice";
import { Clang, NoClang } from "./clang";
import { BadSettings, clangCommand, irName } from "./command";
import { type ClangDiagnostic, diagnosticFlags, readDiagnostics } from "./diagnostics";
import { filesOf, includeFlags } from "./files";
import { fileNameOf, levelOf, ownLevel } from "./languages";
import type { Invocation, Outcome } from "./messages";
import { hasPrelude, namesToolkit, withoutToolkit } from "./toolkit";

/** Translation is what clang made of a job. */
export interface Translation {
  /** What the engine is given in place of the text; absent if clang failed. */
  input?: string | Uint8Array;
  /** Whether that is a log of LLVM's own passes, whose lines are not the text's. */
  isLog: boolean;
  /** The IR that clang wrote first. */
  code?: string;
  diagnostics: ClangDiagnostic[];
  /** The entries of `outcomes` that it took, which a report carries in place of clang. */
  outcomes: [string, Outcome][];
  /** Why clang failed, if that is no error in the text. */
  trouble?: Trouble;
}

export interface Trouble extends Diagnostic {
  /** "absent" is for good, and "unfetched" may pass. */
  kind: "absent" | "unfetched" | "stopped";
}

/** The latest outcomes by their invocations, the oldest first. One that is here needs no clang. */
export const outcomes = new Map<string, Outcome>();
const mostKept = { outcomes: 24, characters: 64 << 20 };

/** Up to this length, an IR text is dumped whole after each pass, so that any step can become an input. */
const longestDumpedWhole = 32 << 10;

class Failed extends Error {}

/** Translator takes a job through clang: a source to the IR that the engine asks for, or any text to LLVM's own log. */
export class Translator {
  private readonly clang: Clang;

  constructor(private readonly engine: Engine) {
    this.clang = new Clang((progress) => engine.onProgress?.(progress));
  }

  stop(givesUp: boolean) {
    this.clang.stop(givesUp);
  }

  /** `goOn` throws if the job is no longer wanted. */
  async translate(job: Job, goOn: () => void): Promise<Translation> {
    const { source, text } = job;
    const translation: Translation = { isLog: Boolean(ownLevel(job.pipeline)), diagnostics: [], outcomes: [] };
    const run = async (flags: string[]) => {
      goOn();
      const invocation = invocationOf(job, flags);
      const outcome = await this.remembered(invocation);
      translation.outcomes.push([JSON.stringify(invocation), outcome]);
      const { status, trap, code, messages } = outcome;
      if (status !== 0 || translation.code === undefined)
        translation.diagnostics = readDiagnostics(messages, source ? fileNameOf(source) : irName, text);
      const hasError = translation.diagnostics.some(({ severity }) => severity === "error");
      if (trap || (status !== 0 && !hasError)) translation.trouble = troubleOf(outcome);
      if (status !== 0) throw new Failed();
      if (!/^(; ModuleID|define )/m.test(code) && translation.code === undefined)
        throw new BadSettings("unsupported flags: with them, clang writes no IR");
      translation.code ??= code;
      return outcome;
    };
    try {
      if (translation.isLog) translation.input = (await run(["-mllvm", "-print-changed"])).messages;
      else if (source) translation.input = await printedByClang(this.engine, source, run);
    } catch (cause) {
      if (cause instanceof NoClang)
        translation.trouble = { kind: cause.isForGood ? "absent" : "unfetched", message: cause.message };
      else if (cause instanceof BadSettings)
        translation.diagnostics = [{ severity: "error", message: cause.message, notes: [] }];
      else if (!(cause instanceof Failed)) throw cause;
    }
    goOn();
    this.engine.onProgress?.(null);
    return translation;
  }

  private async remembered(invocation: Invocation): Promise<Outcome> {
    const key = JSON.stringify(invocation);
    const outcome = outcomes.get(key) ?? (await this.clang.run(invocation));
    outcomes.delete(key);
    if (!outcome.trap) outcomes.set(key, outcome);
    let [count, characters] = [0, 0];
    for (const [each, { code, messages }] of [...outcomes].reverse()) {
      characters += each.length + code.length + messages.length;
      // One source can take two runs.
      if (++count > mostKept.outcomes || (count > 2 && characters > mostKept.characters)) outcomes.delete(each);
    }
    return outcome;
  }
}

function invocationOf(job: Job, flags: string[]): Invocation {
  const { source, target } = job;
  const text = sourceOf(job.text);
  const level = levelOf(job);
  if (source) {
    const program = { text: job.text, source: { ...source, level }, target };
    const standIns = namesToolkit(program) ? withoutToolkit(program) : [];
    const more = [...standIns, ...includeFlags(source), ...diagnosticFlags, ...flags, "-o", "-"];
    return { command: clangCommand(program, more), files: filesOf(source, text, hasPrelude(program)) };
  }
  // The driver knows fewer triples than IR can name, and wants a toolkit for some.
  const triple = target?.triple ?? tripleIn(text) ?? "x86_64-unknown-linux-gnu";
  const vectorises = /O[23s]/.test(level) ? ["-vectorize-loops", "-vectorize-slp"] : [];
  const scope = text.length <= longestDumpedWhole ? ["-mllvm", "-print-module-scope"] : [];
  const options = ["-triple", triple, `-${level}`, ...vectorises, "-Wno-override-module", "-fno-caret-diagnostics"];
  const command = ["clang", "-cc1", ...options, ...flags, ...scope, "-emit-llvm", "-o", "-", "-x", "ir", irName];
  return { command, files: { [irName]: text } };
}

function troubleOf({ trap, status, messages }: Outcome): Trouble {
  const ending = messages.slice(-2000);
  const said = /^(?:Assertion failed|LLVM ERROR|UNREACHABLE|.*Unknown command line argument).*/m.exec(ending)?.[0];
  const isDeep = /call stack|recursion/i.test(trap ?? "");
  const cause = said ?? trap ?? (ending.trim().split("\n").pop() || `it ended with status ${status}`);
  return {
    kind: "stopped",
    message: `clang stopped: ${isDeep ? "the program nests deeper than the browser's stack allows" : cause}`,
  };
}
