import { useState } from "preact/hooks";
import { irName } from "../clang/command";
import { PreludeLink } from "../clang/LanguageForm";
import { fileNameOf } from "../clang/languages";
import { logName } from "../clang/native";
import { needsPrelude } from "../clang/toolkit";
import type { Run } from "../engine/compiler";
import { sourceOf } from "../engine/text";
import { inputFileName } from "../shell/input";
import { type App, useApp } from "../state/app";
import { stepLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { fileNameFor } from "../state/title";
import { Command } from "../ui/Command";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { baseName } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import { withClang } from "./clang";
import { withLLVM } from "./llvm";
import { withPasslens } from "./passlens";
import type { Recipe, Request } from "./request";

/** Reproduce gives the commands that lead to the step on screen, and the file that they read. */
export function Reproduce({ screen, onClose }: { screen: Screen; onClose(): void }) {
  const app = useApp();
  const { run, module, step, view } = screen;
  const suggested = suggestedName(app, screen);
  const [typed, setTyped] = useState(suggested);
  const fileName = typed || suggested;
  const request: Request = {
    ...{ description: app.description, trace: run.trace, module, step, fileName },
    isStandard: Boolean(view.chosen) && !run.off?.length,
    ignoreOptnone: run.ignoreOptnone,
  };
  const recipes = withPasslens(request);
  if (!run.clang?.isLog) recipes.push(withLLVM(request));
  if (run.clang) recipes.push(withClang(run, module, fileName));
  return (
    <Dialog name="reproduce" title={`Reproduce ${step ? stepLabel(module, step) : "the input"}`} onClose={onClose}>
      <p class="input-file">
        <label for="input-file">Input file</label>
        <input
          id="input-file"
          type="text"
          value={typed}
          placeholder={suggested}
          spellcheck={false}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        {!run.reading && (
          <button type="button" class="download" onClick={() => downloadFile(app, screen, fileName)}>
            <Icon name="download" /> Download
          </button>
        )}
      </p>
      {recipes.map((recipe) => (
        <RecipeView key={recipe.title} recipe={recipe} />
      ))}
      {run.clang && <ClangFiles run={run} />}
      <p class="hint">
        The commands are for a POSIX shell, and name LLVM's tools as Debian does. After an edit, download the file
        again.
      </p>
    </Dialog>
  );
}

/** The commands read the input itself, or else what clang made of it. */
function suggestedName(app: App, { run }: Screen): string {
  if (run.clang) return run.clang.isLog ? logName : fileNameFor(app.workspace.title.value);
  const opened = app.explorer.logFile.value?.name ?? app.keeper.current.value?.fileName;
  // The editor has neither a workspace file nor a binary as it was opened.
  return opened && !/\.(passlens|spv)$/i.test(opened) ? opened : inputFileName(app);
}

async function downloadFile({ explorer }: App, { run, moduleIndex: module }: Screen, path: string) {
  const { input, isLog } = run.clang ?? { input: sourceOf(run.text), isLog: false };
  const content = run.source && !isLog ? await explorer.ask(run, "excerpt", { module, from: 0, to: 0 }) : input;
  if (typeof content === "string") download(baseName(path), content);
}

function ClangFiles({ run }: { run: Run }) {
  const { text, source } = run;
  const files = [{ name: source ? fileNameOf(source) : irName, text: sourceOf(text) }, ...(source?.headers ?? [])];
  return (
    <p class="input-file">
      {files.map((file) => (
        <button key={file.name} type="button" class="link" onClick={() => download(baseName(file.name), file.text)}>
          Download {file.name}
        </button>
      ))}
      {needsPrelude(run) && <PreludeLink />}
    </p>
  );
}

const verdicts = {
  same: { sign: "=", words: "Same result", tone: "same-result" },
  differs: { sign: "≈", words: "The result may differ", tone: "own-choices" },
  none: { sign: "×", words: "No such command", tone: "imported" },
};

function RecipeView({ recipe: { title, command, verdict, notes } }: { recipe: Recipe }) {
  const { sign, words, tone } = verdicts[verdict];
  return (
    <section class="recipe">
      <header>
        <h3>{title}</h3>
        <p class={`fidelity ${tone}`}>
          <b aria-hidden="true">{sign}</b> {words}
        </p>
      </header>
      {command && <Command text={command} />}
      {notes.length > 0 && (
        <p class="hint">
          <Prose text={notes.join(" ")} />
        </p>
      )}
    </section>
  );
}
