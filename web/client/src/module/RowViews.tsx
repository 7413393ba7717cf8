import { classes, counted, figure } from "../ui/format";
import { Icon } from "../ui/Icon";
import { LineLink, plainText } from "../why/Sentence";
import { type Contents, splitResult } from "./contents";
import type { Instruction } from "./protocol";
import type { Heading, Row } from "./rows";
import type { Selection } from "./selection";
import { oneLine, Text } from "./Text";

/** More words than these do not fit in a row. The Why panel has them all. */
const mostWords = 12;

interface RowProps {
  contents: Contents;
  /** The row's index, by which the list's handlers know it. */
  at: number;
  hasCursor: boolean;
}

interface Props extends RowProps {
  row: Row;
  selection: Selection;
  showsWords: boolean;
}

export function ModuleRow({ row, selection, showsWords, ...shared }: Props) {
  if (typeof row !== "number") return <HeadingRow heading={row} {...shared} />;
  const instruction = shared.contents.instructions[row];
  const marks = { isLit: selection.lit.has(row), isRelated: selection.related.has(row), picked: selection.id };
  return instruction ? <InstructionRow index={row} {...{ instruction, showsWords, ...marks, ...shared }} /> : null;
}

function HeadingRow({ heading, contents, at, hasCursor }: RowProps & { heading: Heading }) {
  const { section, number, isOpen } = heading;
  const { title, first, count } = section;
  const faults = contents.faulty.filter((index) => first <= index && index < first + count).length;
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its row as the active descendant.
    <div
      id={`module-row-${at}`}
      class={classes("module-heading", !number && "part", !count && "vacant", hasCursor && "cursor")}
      role="treeitem"
      aria-level={number ? 1 : 2}
      aria-expanded={count ? isOpen : undefined}
      data-row={at}
    >
      <Icon name={isOpen ? "down" : "right"} />
      {number && <span class="ordinal">{number}</span>}
      <strong>{oneLine(title)}</strong>
      {faults > 0 && <span class="fault">{figure(faults)} at fault</span>}
      <span class="aside">{count ? counted(count, "instruction") : "empty"}</span>
    </div>
  );
}

interface InstructionProps extends RowProps {
  instruction: Instruction;
  index: number;
  isLit: boolean;
  /** Whether it uses or needs what is selected. */
  isRelated: boolean;
  picked?: string;
  showsWords: boolean;
}

function InstructionRow(props: InstructionProps) {
  const { instruction, index, contents, at, hasCursor, isLit, isRelated, picked } = props;
  const { kind, faults, lines, source } = instruction;
  const [result, rest] = splitResult(instruction.text);
  const line = lines?.[0];
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its row as the active descendant.
    <div
      id={`module-row-${at}`}
      class={classes("module-row", isLit && "lit", isRelated && "related", faults && "faulty", hasCursor && "cursor")}
      role="treeitem"
      aria-level={contents.pathTo(index).length + 1}
      aria-selected={isLit}
      data-row={at}
    >
      <span class="kind">{kind}</span>
      <code class="defines">{result && <Text text={`${result} = `} contents={contents} picked={picked} />}</code>
      <code class="operation">
        <Text text={rest} contents={contents} picked={picked} />
      </code>
      <Gloss {...props} />
      {line && (
        <LineLink line={line} source={source}>
          {contents.hasSources && !source && "input "}line {source?.line ?? line}
        </LineLink>
      )}
    </div>
  );
}

/** Gloss is what most needs saying beside an instruction. */
function Gloss({ instruction, contents, showsWords }: InstructionProps) {
  const { faults, neededBy, label, why, kind, text } = instruction;
  const fault = faults?.[0] && oneLine(plainText(faults[0].sentence));
  if (fault) {
    return (
      <span class="gloss fault" title={fault}>
        <Icon name="error" />
        {fault}
      </span>
    );
  }
  if (showsWords) {
    const words = contents.wordsOf(instruction, mostWords + 1);
    return <code class="gloss">{words.map((word, at) => (at < mostWords ? word : "…")).join(" ")}</code>;
  }
  const needer = contents.instructions[neededBy?.[0] ?? -1];
  const target = kind === "decoration" ? contents.definitionOf(/%\d+/.exec(text)?.[0] ?? "") : undefined;
  const gloss = needer ? `for ${needer.text}` : target?.label ? `on ${target.label}` : kind !== "header" && label;
  return (
    <span class="gloss">
      {why?.some(({ kind, code }) => kind === "missed" && code.startsWith("spirv-decorate.")) && (
        <span class="tag warning">flag dropped</span>
      )}
      {gloss && oneLine(gloss)}
    </span>
  );
}
