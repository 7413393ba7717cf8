import { useEffect, useState } from "preact/hooks";
import { Colouring } from "../code/Colouring";
import { tokenizerAt } from "../code/languages";
import { PlainDiff } from "../diff/PlainDiff";
import type { PassInfo } from "../protocol";
import { unitLabel } from "../state/place";
import { FidelityLine } from "../steps/FidelityLine";
import { counted } from "../ui/format";
import { Message } from "../ui/Message";
import { Prose } from "../ui/Prose";
import { differencesOf, entryOf } from "./entries";
import type { Library, Trial } from "./library";

const mostRemarks = 8;

const claims = {
  "same-result":
    "The tests compare its result with that of LLVM's pass. Names, metadata and the order of blocks may differ.",
  "own-choices": "It keeps the program's meaning, by rules of its own, so LLVM may make other code of the same input.",
  imported: "",
};

/** PassPage is made from what the engine says of a pass, so every pass has one. */
export function PassPage({ library, pass }: { library: Library; pass: PassInfo }) {
  const { description, sentences } = library;
  const entry = entryOf(pass);
  const [trial, setTrial] = useState<Trial | Error>();
  useEffect(() => void (entry && library.try(pass, entry).then(setTrial, setTrial)), [library, pass, entry]);
  const backends = description.targets.flatMap(({ name, title }) => (pass.targets?.includes(name) ? title : []));
  const codesOf = (prefix: string) => Object.keys(sentences).filter((code) => code.startsWith(`${prefix}.`));
  const codes = [pass.name, ...(entry?.remarks ?? [])].flatMap(codesOf);
  return (
    <article aria-busy={Boolean(entry && !trial)}>
      <h1>
        <code>{pass.name}</code>
        <span class="tag">{backends.length > 0 ? backends.join(", ") : `${pass.scope} pass`}</span>
      </h1>
      <p class="lead">{pass.purpose}</p>
      {entry && (
        <>
          <p>
            <Prose text={entry.text} />
          </p>
          <h2>Before and after</h2>
          {trial instanceof Error ? (
            <Message severity="error" title="The sample could not be run." message={trial.message} />
          ) : (
            <Sample trial={trial} />
          )}
        </>
      )}
      <h2>How true to LLVM</h2>
      <FidelityLine fidelity={pass.fidelity} llvm={description.llvm} />
      <p>{claims[pass.fidelity]}</p>
      <ul class="points">
        {differencesOf(pass).map((text) => (
          <li key={text}>
            <Prose text={text} />
          </li>
        ))}
      </ul>
      <h2>Options</h2>
      <Options pass={pass} />
      <h2>Remarks that it can give</h2>
      {codes.length === 0 && <p class="hint">None.</p>}
      <dl class="pass-table remark-table">
        {codes.map((code) => (
          <div key={code}>
            <dt>
              <code>{code}</code>
            </dt>
            <dd>
              <Template text={sentences[code] ?? ""} />
            </dd>
          </div>
        ))}
      </dl>
    </article>
  );
}

/** Its box has its size before the engine answers, so the text below stays still. */
function Sample({ trial }: { trial?: Trial }) {
  return (
    <>
      <div class="sample view">{trial && <SampleDiff trial={trial} />}</div>
      {trial && trial.remarks.length > 0 && (
        <ul class="points" aria-label="Its remarks on the sample">
          {trial.remarks.slice(0, mostRemarks).map((remark) => (
            <li key={remark}>{remark.sentence.map(({ text, code }) => (code ? <code>{text}</code> : text))}</li>
          ))}
          {trial.remarks.length > mostRemarks && (
            <li>And {counted(trial.remarks.length - mostRemarks, "more remark")}.</li>
          )}
        </ul>
      )}
    </>
  );
}

function SampleDiff({ trial: { module, step, diffs, link } }: { trial: Trial }) {
  const [index, setIndex] = useState(0);
  const { unit = "", diff } = diffs[index] ?? {};

  return (
    <Colouring before={tokenizerAt(module, step - 1, unit)} after={tokenizerAt(module, step, unit)}>
      <PlainDiff rows={diff?.rows ?? []} label={`Code of ${unitLabel(module, unit)}, before and after`}>
        <select aria-label="Function" value={index} onChange={(event) => setIndex(event.currentTarget.selectedIndex)}>
          {diffs.map((each, at) => (
            <option key={each.unit} value={at}>
              {unitLabel(module, each.unit)}
            </option>
          ))}
        </select>
        <a class="diff-caption" href={`#${link}`}>
          Open in the explorer
        </a>
      </PlainDiff>
    </Colouring>
  );
}

function Options({ pass: { name: pass, options = [] } }: { pass: PassInfo }) {
  const spell = ({ name, number }: (typeof options)[number]) => (number ? `${name}=N` : name);
  if (!options[0]) return <p class="hint">None.</p>;
  return (
    <>
      <p>
        They follow the name, as in <code>{`${pass}<${spell(options[0])}>`}</code>, with <code>;</code> between them.
      </p>
      <dl class="pass-table option-table">
        {options.map((option) => (
          <div key={option.name}>
            <dt>
              <code>{spell(option)}</code>
            </dt>
            <dd>
              {option.purpose} {option.caveat}
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

/** A remark's sentence, with the names of its blanks in their places. */
function Template({ text }: { text: string }) {
  const withBlanks = (part: string) =>
    part.split(/\{([\w-]+)\}/).map((piece, index) => (index % 2 ? <var>{piece}</var> : piece));
  return <>{text.split("`").map((part, index) => (index % 2 ? <code>{withBlanks(part)}</code> : withBlanks(part)))}</>;
}
