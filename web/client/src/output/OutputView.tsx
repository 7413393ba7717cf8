import { useMemo } from "preact/hooks";
import { useCursor } from "../diff/cursor";
import { columnsIn, digitsFor, SheetView } from "../diff/SheetView";
import { useSteadyScroll } from "../diff/scroll";
import type { Selected } from "../diff/selected";
import { layOut } from "../diff/sheet";
import { useViewport } from "../diff/viewport";
import { bytesOf } from "../engine/base64";
import { useApp } from "../state/app";
import type { Screen } from "../state/screen";
import { CopyButton } from "../ui/CopyButton";
import { download } from "../ui/download";
import { counted } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Listing } from "./listing";
import type { Output, OutputInfo } from "./protocol";

/** The scroll position is kept under this key, apart from the diff's. */
const scrollOwner = {};

/** OutputView is the whole file that the back end printed. */
export function OutputView({ screen }: { screen: Screen }) {
  const { output, module } = screen;
  return output && module.output ? <File screen={screen} output={output} info={module.output} /> : null;
}

function File({ screen, output, info }: { screen: Screen; output: Output; info: OutputInfo }) {
  const { go } = useApp();
  const { story, unit } = screen;
  const viewport = useViewport();
  const listing = useMemo(() => new Listing(output.lines), [output]);
  const digits = digitsFor(listing.rows.length);
  const columns = columnsIn(viewport.across, digits);
  const sheet = useMemo(() => (columns ? layOut(listing.rows, "unified", columns) : null), [listing, columns]);
  const selected = useMemo<Selected>(
    () => ({ before: new Set(), after: new Set(story?.steps[info.step]?.map((ref) => listing.idOf(ref))) }),
    [story, info.step, listing],
  );
  useSteadyScroll(scrollOwner, sheet, screen, selected, viewport, listing.starts.get(unit.name) ?? 0);
  const cursor = useCursor(sheet, selected, viewport, ({ line }, id = line.id) => {
    const value = id && listing.refOf(id);
    if (value) void go.selectValue(value, [info.step], { unit: value.function });
  });
  return (
    <div class="diff output-file">
      <Toolbar output={output} info={info} />
      <SheetView label={info.file} {...{ sheet, viewport, cursor, selected, digits }} />
    </div>
  );
}

function Toolbar({ output: { lines, binary }, info }: { output: Output; info: OutputInfo }) {
  const text = () => lines.map((line) => `${line.text}\n`).join("");

  const binaryFile = info.binary;
  return (
    <div class="toolbar">
      <span class="comparison">
        <strong>{info.file}</strong>
        {counted(lines.length, "line")}
      </span>
      <CopyButton text={text} />
      <button type="button" title={`Download ${info.file}`} onClick={() => download(info.file, text())}>
        <Icon name="download" /> Download
      </button>
      {binary && binaryFile && (
        <button type="button" title={`Download ${binaryFile}`} onClick={() => download(binaryFile, bytesOf(binary))}>
          <Icon name="download" /> Binary
        </button>
      )}
    </div>
  );
}
