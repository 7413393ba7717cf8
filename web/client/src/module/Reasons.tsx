import { useApp } from "../state/app";
import type { Screen, Spot } from "../state/screen";
import { counted, figure } from "../ui/format";
import { Icon } from "../ui/Icon";
import { usePaged } from "../ui/paged";
import { PictureLink } from "../why/Reasons";
import { Paragraphs, Sentence } from "../why/Sentence";
import { type Contents, contentsOf, splitResult } from "./contents";
import type { Instruction } from "./protocol";
import { isPicked } from "./selection";
import { oneLine, Text } from "./Text";

const listedAtFirst = 6;
const mostOperands = 64;

interface Subject {
  spot: Spot;
  contents: Contents;
}

/** Reasons tells all about the first instruction of the selection, and of any others only their reasons. */
export function Reasons({ spot, screen }: { spot: Spot; screen: Screen }) {
  const contents = spot.layout.spirv && contentsOf(spot.layout.spirv);
  const index = contents?.byKey.get(spot.key) ?? -1;
  const instruction = contents?.instructions[index];
  if (!contents || !instruction) return null;
  const subject = { spot, contents };
  const picked = isPicked(screen, spot);
  if (spot !== screen.spots.find((each) => each.layout.spirv)) {
    return picked || !instruction.why ? null : (
      <article class="reason">
        <Link {...subject} instruction={instruction} />
        <Remarks instruction={instruction} />
      </article>
    );
  }
  const [id] = splitResult(instruction.text);
  const { kind, label, offset, neededBy } = instruction;
  return (
    <article class="reason instruction">
      <p class="spot">
        <span class="tag">{kind}</span>
        {!screen.view.selection?.item && <Link {...subject} instruction={instruction} />}
        {label && <code>{oneLine(label)}</code>}
        <span>
          at byte {figure(offset)}, in {oneLine(contents.pathTo(index).at(-1)?.title ?? "")}
        </span>
        <PictureLink spot={spot} screen={screen} />
      </p>
      <Remarks instruction={instruction} />
      <Words {...subject} instruction={instruction} />
      <Related {...subject} title="Needs" indices={contents.needsOf(index)} />
      <Related {...subject} title="Needed by" indices={neededBy ?? []} />
      <Related {...subject} title="Also defined by" indices={contents.definitionsOf(id).filter((at) => at !== index)} />
      {id && <Related {...subject} title="Used by" indices={contents.usersOf(id)} picked={id} />}
      {id && contents.usersOf(id).length === 0 && <p class="hint">Nothing uses {id}.</p>}
    </article>
  );
}

function Remarks({ instruction: { faults, why } }: { instruction: Instruction }) {
  return (
    <>
      {faults?.map((fault) => (
        <p key={fault} class="fault">
          <Icon name="error" />
          <Sentence phrases={fault.sentence} />
        </p>
      ))}
      <Paragraphs remarks={why} />
    </>
  );
}

/** Words sets each operand under its words. An id leads to its definition. */
function Words({ spot, contents, instruction }: Subject & { instruction: Instruction }) {
  const { go } = useApp();
  const operands = contents.operandsOf(instruction);
  return (
    <ol class="words" aria-label="Its words">
      {operands.slice(0, mostOperands).map(({ text, words }, at) => {
        const definition = contents.definitionOf(text);
        return (
          <li key={at} title={at === 0 ? "The number of words, and then the opcode" : undefined}>
            <code class="hex">{oneLine(words.join(" "))}</code>
            {definition && definition !== instruction ? (
              <button
                type="button"
                class="link"
                title={oneLine(definition.text)}
                onClick={() => go.selectItem({ ...spot, key: definition.key })}
              >
                <code>{text}</code>
              </button>
            ) : (
              <code>
                <Text text={text} />
              </code>
            )}
          </li>
        );
      })}
      {operands.length > mostOperands && <li class="hint">and {counted(operands.length - mostOperands, "operand")}</li>}
    </ol>
  );
}

function Related({ title, indices, ...rest }: Subject & { title: string; indices: number[]; picked?: string }) {
  const { shown, more } = usePaged(indices, listedAtFirst);
  if (indices.length === 0) return null;
  return (
    <div class="related-list">
      <span class="hint">{title}</span>
      <ul aria-label={title}>
        {shown.map((index) => {
          const instruction = rest.contents.instructions[index];
          return <li key={index}>{instruction && <Link {...rest} instruction={instruction} />}</li>;
        })}
        {more && <li>{more}</li>}
      </ul>
    </div>
  );
}

function Link({ spot, instruction, picked }: Subject & { instruction: Instruction; picked?: string }) {
  const { go } = useApp();
  return (
    <button type="button" class="event-code" onClick={() => go.selectItem({ ...spot, key: instruction.key })}>
      <Text text={instruction.text} picked={picked} />
    </button>
  );
}
