import { Code } from "../code/Code";
import { tokenizerAt } from "../code/languages";
import { spansOf } from "../code/spans";
import type { Story } from "../protocol";
import { useApp } from "../state/app";
import { codeTab, partLabel, unitLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { classes, figure } from "../ui/format";
import { type Told, withoutRepeats } from "./events";
import { Sentence } from "./Sentence";

const mostEvents = 200;

/** StoryView lists what each pass did to the selection; each step's name goes there. */
export function StoryView({ story, screen }: { story: Story; screen: Screen }) {
  const { explorer } = useApp();
  const events = withoutRepeats(story.events ?? []);
  const holders = [...new Set(story.steps[screen.step]?.map((ref) => ref.function))];
  const elsewhere = holders.filter((name) => name !== screen.unit.name);
  return (
    <div class="story">
      <ol aria-label="What the passes did to it">
        {events.slice(0, mostEvents).map((event, index) => (
          <Event key={event} event={event} screen={screen} opensStep={event.step !== events[index - 1]?.step} />
        ))}
      </ol>
      {events.length > mostEvents && (
        <p class="hint">{figure(events.length - mostEvents)} more events are not listed.</p>
      )}
      {elsewhere.length > 0 && (
        <p class="elsewhere">
          <span>At this step it is {elsewhere.length < holders.length && "also "}in</span>
          {elsewhere.map((name) => (
            <button
              key={name}
              type="button"
              class="link"
              onClick={() => explorer.look({ unit: name, view: codeTab(screen) })}
            >
              {partLabel(screen.module, name, screen.picture?.function ?? "")}
            </button>
          ))}
        </p>
      )}
    </div>
  );
}

function Event({ event, screen, opensStep }: { event: Told; screen: Screen; opensStep: boolean }) {
  const { go } = useApp();
  const { module } = screen;
  const pass = module.steps[event.step]?.pass;
  const title = `Show ${unitLabel(module, event.function)} at ${pass}`;
  const tokenizer = tokenizerAt(module, event.kind === "erased" ? event.step - 1 : event.step, event.function);
  const show = (unit = event.function) =>
    go.goToStep(event.step, { unit: unit || screen.unit.name, view: codeTab(screen), from: undefined });
  return (
    <li class={classes("event", opensStep && "opens", event.step === screen.step && "now")}>
      {opensStep && (
        <button type="button" class="link event-step" title={title} onClick={() => show()}>
          {pass}
        </button>
      )}
      <p>
        <Sentence phrases={event.sentence} />
      </p>
      {event.code && !event.sentence.some((phrase) => phrase.text === event.code) && (
        <button type="button" class={`event-code ${event.kind}`} title={title} onClick={() => show()}>
          <Code spans={spansOf({ text: event.code.trim() }, 0, undefined, tokenizer)} />
        </button>
      )}
      {event.functions.length > 1 && (
        <p class="places">
          in{" "}
          {event.functions.map((name) => (
            <button key={name} type="button" class="link" onClick={() => show(name)}>
              {partLabel(module, name, screen.picture?.function ?? "")}
            </button>
          ))}
        </p>
      )}
    </li>
  );
}
