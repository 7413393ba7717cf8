import { signal } from "@preact/signals";
import { useApp } from "../state/app";
import type { StepPicture } from "../state/place";
import type { Screen } from "../state/screen";
import { fileNameFor } from "../state/title";
import { download } from "../ui/download";
import { bytes, classes, counted, figure } from "../ui/format";
import { Icon, IconButton } from "../ui/Icon";
import { Message } from "../ui/Message";
import { plainText } from "../why/Sentence";
import { type Contents, contentsOf } from "./contents";
import { Listing } from "./Listing";
import { outlineKeys } from "./rows";
import { selectionIn } from "./selection";

// These outlive the view, so that an edit or a visit to another tab leaves it as it was.
export const closed = signal<ReadonlySet<string>>(new Set());
export const showsWords = signal(false);

/** ModuleView is a SPIR-V module, in the sections of the specification. */
export function ModuleView({ screen }: { screen: Screen }) {
  const { go } = useApp();
  const { layout, picture } = screen;
  if (!layout?.spirv || !picture) return null;
  const contents = contentsOf(layout.spirv);
  const onSelect = (index: number) => go.selectItem({ ...picture, key: contents.instructions[index]?.key ?? "" });
  const shared = { screen, contents, onSelect };
  return (
    <div class="diff module">
      <Toolbar {...shared} picture={picture} />
      {layout.spirv.faults && (
        <Message severity="error" message={layout.spirv.faults.map(({ sentence }) => plainText(sentence)).join(" ")} />
      )}
      <Listing {...shared} closed={closed} showsWords={showsWords.value} />
    </div>
  );
}

interface ToolbarProps {
  screen: Screen;
  picture: StepPicture;
  contents: Contents;
  onSelect(index: number): void;
}

function Toolbar({ screen, picture, contents, onSelect }: ToolbarProps) {
  const { workspace } = useApp();
  const { module, faulty } = contents;
  const isForeign = picture.step === 0;
  const file = (!isForeign && screen.module.output?.binary) || fileNameFor(workspace.title.value, "spv");
  const facts = [
    counted(module.instructions.length, "instruction"),
    bytes(picture.size),
    `ids below ${figure(module.bound)}`,
    module.bigEndian && "big-endian",
    isForeign && `by ${module.generator}`,
  ].filter(Boolean);
  const nextFault = () => {
    const [current = -1] = selectionIn(contents, screen).lit;
    onSelect(faulty.find((index) => index > current) ?? faulty[0] ?? 0);
  };
  const isFolded = closed.value.size > 0;
  return (
    <div class="toolbar">
      <strong>SPIR-V {module.version}</strong>
      <span class="facts" title={facts.join(" · ")}>
        {facts.join(" · ")}
      </span>
      {faulty.length > 0 && (
        <button type="button" class="danger next-fault" title="Go to the next instruction at fault" onClick={nextFault}>
          <Icon name="error" /> {figure(faulty.length)} at fault
        </button>
      )}
      <IconButton
        icon={isFolded ? "plus" : "minus"}
        class="fold"
        title={isFolded ? "Open all sections" : "Close all sections"}
        onClick={() => {
          closed.value = new Set(isFolded ? [] : outlineKeys(module.sections));
        }}
      />
      <button
        type="button"
        class={classes("show-words", showsWords.value && "on")}
        title="Show each instruction's words in hexadecimal"
        aria-pressed={showsWords.value}
        onClick={() => {
          showsWords.value = !showsWords.value;
        }}
      >
        Words
      </button>
      <button type="button" class="save" title={`Download ${file}`} onClick={() => download(file, contents.bytes)}>
        <Icon name="download" /> .spv
      </button>
    </div>
  );
}
