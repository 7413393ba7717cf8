import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { underlined } from "../editor/range";
import type { Failure } from "../protocol";
import { useApp } from "../state/app";
import { classes } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Message } from "../ui/Message";
import { accept, type Choice, type Completion, complete } from "./completion";
import { carryOff } from "./entries";
import { hintOf } from "./hint";
import { PassList } from "./PassList";
import { ReadyPipelines } from "./ReadyPipelines";

export function PipelineField({ id = "pipeline" }: { id?: string }) {
  const { explorer, description } = useApp();
  const input = useRef<HTMLInputElement>(null);
  const underline = useRef<HTMLDivElement>(null);
  const [completion, setCompletion] = useState<Completion | null>(null);
  const [active, setActive] = useState(0);
  // A field that the user has just emptied stays empty, and shows the input's choice as a placeholder.
  const [isEmptied, setEmptied] = useState(false);

  const { pipeline, chosen, off, ignoreOptnone } = explorer.view.value;
  const latest = explorer.latest.value;
  const choice = latest?.trace.pipeline || explorer.screen.value?.run.trace.pipeline || "";
  const text = pipeline || (isEmptied ? "" : choice);
  const failure = latest?.trace.error?.in === "pipeline" && latest.pipeline === pipeline ? latest.trace.error : null;
  const choices = completion?.choices ?? [];

  const edit = (edited: string) => {
    const known = description.passes.map((pass) => pass.name);
    explorer.setPipeline(edited, "adjust", carryOff(text, edited, off, known));
  };
  const offer = (field: HTMLInputElement) => {
    setCompletion(complete(field.value, field.selectionStart ?? 0, description.passes));
    setActive(0);
  };
  const take = (taken?: Choice) => {
    if (!completion || !taken || !input.current) return;
    const result = accept(text, completion, taken);
    input.current.value = result.text;
    input.current.setSelectionRange(result.caret, result.caret);
    edit(result.text);
    setCompletion(null);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const isOpen = choices.length > 0;
    if (isOpen && event.key === "ArrowDown") setActive((active + 1) % choices.length);
    else if (isOpen && event.key === "ArrowUp") setActive((active + choices.length - 1) % choices.length);
    else if (isOpen && (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey))) take(choices[active]);
    else if (isOpen && event.key === "Escape") setCompletion(null);
    else if (event.key === "ArrowDown" && input.current) offer(input.current);
    else if (event.key === "Enter" || event.key === "Escape") input.current?.blur();
    else return setCompletion(null);
    event.preventDefault();
  };
  // To read a scroll position makes the browser lay the page out.
  const alignUnderline = () => {
    if (failure) underline.current?.scrollTo(input.current?.scrollLeft ?? 0, 0);
  };
  useLayoutEffect(alignUnderline);

  return (
    <div class={classes("pipeline", failure && "invalid")}>
      <label for={id}>Pipeline</label>
      <div class="pipeline-text">
        <input
          id={id}
          ref={input}
          type="text"
          role="combobox"
          value={text}
          placeholder={choice}
          spellcheck={false}
          autocomplete="off"
          autocapitalize="off"
          aria-autocomplete="list"
          aria-expanded={choices.length > 0}
          aria-controls="pipeline-choices"
          aria-activedescendant={choices.length ? `pipeline-choice-${active}` : undefined}
          aria-invalid={Boolean(failure)}
          onInput={({ currentTarget: field }) => {
            setEmptied(field.value.trim() === "");
            edit(field.value);
            offer(field);
          }}
          onKeyDown={onKeyDown}
          onScroll={alignUnderline}
          onPointerDown={() => setCompletion(null)}
          onBlur={() => {
            setCompletion(null);
            setEmptied(false);
          }}
        />
        <div class="pipeline-underline" ref={underline} aria-hidden="true">
          {failure && <Underlined text={text} failure={failure} />}
        </div>
      </div>
      {ignoreOptnone && (
        <button
          type="button"
          class="tag warning"
          title="Passes also change optnone functions. Click to stop that."
          onClick={() => explorer.setIgnoreOptnone(false)}
        >
          ignoring optnone <Icon name="close" />
        </button>
      )}
      {chosen && <span class="tag chosen">chosen by the input</span>}
      <PassList />
      <ReadyPipelines />
      {choices.length > 0 && <Choices choices={choices} active={active} onTake={take} />}
      <div class="pipeline-problem" role="status">
        {failure && choices.length === 0 && (
          <Message severity="error" {...failure} hint={hintOf(failure, description.passes)} />
        )}
      </div>
    </div>
  );
}

function Underlined({ text, failure }: { text: string; failure: Failure }) {
  const { from, to } = underlined(text, failure);
  return (
    <>
      {text.slice(0, from)}
      <u>{text.slice(from, to) || " "}</u>
      {text.slice(to)}
    </>
  );
}

function Choices({ choices, active, onTake }: { choices: Choice[]; active: number; onTake(choice: Choice): void }) {
  useLayoutEffect(() => {
    document.getElementById(`pipeline-choice-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);
  return (
    <div class="panel choices" id="pipeline-choices" role="listbox" aria-label="Completions">
      {choices.map((choice, index) => (
        <div
          key={choice.label}
          id={`pipeline-choice-${index}`}
          class="menu-item"
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onMouseDown={(event) => {
            event.preventDefault();
            onTake(choice);
          }}
        >
          <code>{choice.label}</code>
          <span class="menu-note">{choice.purpose}</span>
        </div>
      ))}
    </div>
  );
}
