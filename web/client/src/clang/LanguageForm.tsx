import type { Language, Source } from "../source/protocol";
import { useApp } from "../state/app";
import { fileNameFor } from "../state/title";
import { download } from "../ui/download";
import { Icon } from "../ui/Icon";
import { Segmented } from "../ui/Segmented";
import { prelude } from "./files";
import { type Level, languages, levelOf } from "./languages";
import { sourceIn, withHeaders } from "./settings";
import { hasPrelude, preludeName } from "./toolkit";
import { useClangSize } from "./useClangSize";

const levels: Level[] = ["O0", "O1", "O2", "O3", "Os", "Oz"];

export function LanguageForm({ close }: { close(): void }) {
  const { explorer } = useApp();
  const { source } = explorer.view.value;
  const size = useClangSize();
  return (
    <fieldset class="target-form">
      <span>Language</span>
      <Segmented
        label="Language"
        segments={[undefined, ...(Object.keys(languages) as Language[])].map((language) => ({
          text: language ? languages[language].title : "LLVM IR",
          isOn: language === source?.language,
          pick: () => explorer.setSource(language && sourceIn(language, source)),
        }))}
      />
      {source && <Settings source={source} />}
      <Products close={close} />
      {size !== undefined && (
        <p class="menu-note clang-size">
          {size
            ? `Source is compiled by clang 22, in this browser. It is ${size}, fetched when first needed and then kept.`
            : "This site was built without clang. For source, it shows the command that makes IR to open here."}
        </p>
      )}
    </fieldset>
  );
}

function Settings({ source }: { source: Source }) {
  const { explorer, workspace } = useApp();
  const { headers = [] } = source;
  const chooseHeaders = () => {
    const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    chooser.onchange = () => void workspace.addHeaders([...(chooser.files ?? [])]);
    chooser.click();
  };
  const remove = (name: string) => {
    const others = headers.filter((header) => header.name !== name);
    explorer.setSource(withHeaders({ ...source, headers: others }, []));
  };
  return (
    <>
      <span>Level</span>
      <Segmented
        label="Level"
        segments={levels.map((level) => ({
          text: `-${level}`,
          isOn: level === levelOf(explorer.view.value),
          pick: () => explorer.setSource({ ...source, level: level === "O2" ? undefined : level }),
        }))}
      />
      <label for="clang-flags">Flags</label>
      <input
        id="clang-flags"
        type="text"
        value={source.flags ?? ""}
        placeholder={source.language === "c++" ? "-std=c++23 -fno-exceptions" : "-DSIZE=64 -Wall"}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => explorer.setSource({ ...source, flags: event.currentTarget.value || undefined }, "adjust")}
      />
      <span>Headers</span>
      <span class="clang-files headers">
        {headers.map(({ name }) => (
          <button key={name} type="button" class="tag accent" title={`Remove ${name}`} onClick={() => remove(name)}>
            {name} <Icon name="close" />
          </button>
        ))}
        <button type="button" class="link" onClick={chooseHeaders}>
          Add files…
        </button>
        {hasPrelude({ source, text: explorer.text.value, target: explorer.view.value.target }) && <PreludeLink />}
      </span>
    </>
  );
}

export function PreludeLink() {
  const title = "This header stands in for the toolkit's. The flag -nogpuinc leaves it out.";
  return (
    <button type="button" class="link" title={title} onClick={() => download(preludeName, prelude)}>
      Download {preludeName}
    </button>
  );
}

/** What clang wrote for the text in the editor. */
function Products({ close }: { close(): void }) {
  const { explorer, workspace } = useApp();
  const latest = explorer.latest.value;
  const { code, input, isLog } = latest?.clang ?? {};
  if (!latest?.clang && !explorer.view.value.source) return null;
  const isReady = code !== undefined && input !== undefined && !explorer.busy.value;
  const name = (extension: string) => fileNameFor(workspace.title.value, extension);
  const open = () => {
    workspace.openText(code ?? "", name("ll"));
    close();
  };
  return (
    <>
      <span>clang's IR</span>
      <span class="clang-files">
        <button type="button" class="link" disabled={!isReady} onClick={open}>
          Open as an input
        </button>
        <button type="button" class="link" disabled={!isReady} onClick={() => download(name("ll"), code ?? "")}>
          Download
        </button>
        {isLog && typeof input === "string" && (
          <button type="button" class="link" disabled={!isReady} onClick={() => download(name("log"), input)}>
            Download the log
          </button>
        )}
      </span>
    </>
  );
}
