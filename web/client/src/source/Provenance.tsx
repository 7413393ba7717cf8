import { clangCommand } from "../clang/command";
import { ownLevel } from "../clang/languages";
import { dumpFlags, shellCommand, shellCommandOf } from "../clang/native";
import type { Run } from "../engine/compiler";
import type { Remark } from "../protocol";
import type { Screen } from "../state/screen";
import { Command } from "../ui/Command";
import { classes } from "../ui/format";
import { Sentence } from "../why/Sentence";

export const isOnClang = (note: Remark) => note.code.startsWith("clang.");

const signs: Record<string, string> = { "clang.agrees": "=", "clang.differs": "≠" };

/** Provenance says, beside a figure that comes of a program, how much of it is clang's. */
export function Provenance({ screen: { run, layout } }: { screen: Screen }) {
  const note = layout?.notes?.find(isOnClang);
  if (!note && !run.clang?.isLog) {
    const whose = layout?.coroutine ? "passes" : "back end";
    return run.trace.start ? (
      <p class="provenance">
        Laid out by passlens's own {whose}, from clang's {run.trace.start === "optimised" && "optimised "}IR.
      </p>
    ) : null;
  }
  const command = nativeCommand(run);
  return (
    <div class="provenance">
      <p>
        {note && (
          <span class={classes("against-clang", note.code.slice("clang.".length))}>
            <b aria-hidden="true">{signs[note.code] ?? "≈"}</b> <Sentence phrases={note.sentence} />
          </span>
        )}{" "}
        {command &&
          "The clang in the page has no x86 cost model, so a native build's frame can differ. To see that one, drop this command's log here:"}
      </p>
      {command && <Command text={command} />}
    </div>
  );
}

/** Makes a short log of a native clang that has the same coroutines' frames. Without optimisation no costs matter. */
function nativeCommand(run: Run): string | undefined {
  const { text, source, target, trace, pipeline } = run;
  if (run.clang?.isLog) return ownLevel(pipeline) === "O0" ? undefined : shellCommandOf(run);
  if (!source || source.level === "O0" || trace.start !== "coroutines") return undefined;
  const names = (trace.modules ?? []).flatMap(({ subject = "", caller }) => (caller ? [] : subject));
  const flags = dumpFlags(["before=coro-split", "after=coro-split"], names);
  return `${shellCommand(clangCommand({ text, source, target }, [...flags, "-o", "/dev/null"]))} 2> native.log`;
}
