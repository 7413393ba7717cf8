import { classes } from "../ui/format";
import type { Content, Stepping, WaveState } from "./protocol";
import { WaveTable } from "./tables";

interface Props {
  stepping: Stepping;
  at: number;
  /** Turns a lane of the first EXEC on or off. */
  onToggle(lane: number): void;
}

const unused: Content = { kind: "unused", text: "nothing that matters" };

/** WaveGrid is the wave after one instruction: a column for each lane, and a row for EXEC, each VGPR and each word of scratch. */
export function WaveGrid({ stepping: { contents, scalars, vectors, states }, at, onToggle }: Props) {
  const [first, state] = [states[0], states[at]];
  if (!first || !state) return null;
  const before = states[at - 1] ?? state;
  const content = (index = 0) => contents[index] ?? unused;
  const has = (kind: Content["kind"]) => contents.some((each) => each.kind === kind);
  const lanes = [...state.exec].map((bit) => bit === "1");
  const registers = [
    { name: "EXEC", lanes: lanes.map((isActive) => (isActive ? "1, active" : "0, inactive")) },
    ...(vectors ?? []).map(({ name }, row) => ({
      name,
      lanes: lanes.map((_, lane) => content(state.vectors?.[row]?.[lane]).text),
    })),
  ];
  return (
    <div class="wave" style={{ "--lanes": lanes.length }}>
      <div class="wave-row" aria-hidden="true">
        <span />
        <div class="wave-lanes wave-ruler">
          {lanes.map((_, lane) => lane % 8 === 0 && <span key={lane}>{lane}</span>)}
        </div>
      </div>
      <div class="wave-row">
        <p>
          <code>EXEC</code> <span class="aside">{lanes.filter(Boolean).length} active</span>
        </p>
        <div class="wave-lanes exec" role="img" aria-label={`EXEC, lane 0 first: ${state.exec}`}>
          {lanes.map((isActive, lane) => (
            // biome-ignore lint/a11y: the list of masks above does the same from the keyboard.
            <span
              key={lane}
              class={classes(isActive && "active", state.exec[lane] !== before.exec[lane] && "written")}
              title={`Lane ${lane} is ${isActive ? "active" : "inactive"}. Click to change how it starts.`}
              onClick={() => onToggle(lane)}
            >
              {isActive ? 1 : 0}
            </span>
          ))}
        </div>
      </div>
      {vectors?.map((vector, row) => {
        const held = (when: WaveState, lane: number) => when.vectors?.[row]?.[lane];
        const texts = new Set(lanes.map((_, lane) => content(held(state, lane)).text));
        return (
          <div key={vector.name} class={classes("wave-row", vector.memory && "memory")}>
            <p title={vector.note}>
              <code>{vector.name}</code> <span class="aside">{vector.note}</span>
            </p>
            <div class="wave-lanes" role="img" aria-label={`${vector.name} holds ${[...texts].join("; ")}`}>
              {lanes.map((_, lane) => {
                const now = content(held(state, lane));
                const isProtected = vector.protected?.[lane] === "1";
                const isAway = isProtected && held(state, lane) !== held(first, lane);
                return (
                  <span
                    key={lane}
                    class={classes(
                      `holds-${now.kind}`,
                      isProtected && "protected",
                      isAway && "away",
                      held(state, lane) !== held(before, lane) && "written",
                    )}
                    title={`Lane ${lane}: ${now.text}${isAway ? ". What it held must be put back." : ""}`}
                  >
                    {glyph(now)}
                  </span>
                );
              })}
            </div>
          </div>
        );
      })}
      <div class="wave-row">
        <p>
          <span class="aside">Scalars</span>
        </p>
        <dl class="wave-scalars">
          {scalars?.map((name, index) => {
            const now = content(state.scalars?.[index]);
            const isWritten = state.scalars?.[index] !== before.scalars?.[index];
            return <Scalar key={name} name={name} content={now} isWritten={isWritten} />;
          })}
          <Scalar
            name="SCC"
            content={state.sccKept ? { kind: "kept", text: "as before" } : { kind: "number", text: "overwritten" }}
            isWritten={state.sccKept !== before.sccKept}
          />
        </dl>
      </div>
      <WaveTable registers={registers} />
      <p class="legend wave-legend">
        <Key look="holds-value" sign="0" text="a word of the value" />
        {has("neighbour") && <Key look="holds-neighbour protected" sign="○" text="another value's lane, protected" />}
        {has("kept") && <Key look="holds-kept" sign="•" text="what the VGPR held" />}
        {has("kept") && <Key look="holds-kept protected" sign="•" text="protected" />}
        {has("kept") && <Key look="holds-unused protected away" sign="" text="protected, to be put back" />}
        <Key look="holds-unused written" sign="" text="just changed" />
      </p>
    </div>
  );
}

function glyph({ kind, word = 0 }: Content): string {
  return { value: `${word}`, kept: "•", neighbour: "○", number: "#", exec: "e", unused: "" }[kind];
}

function Scalar({ name, content, isWritten }: { name: string; content: Content; isWritten: boolean }) {
  return (
    <div class={classes(`holds-${content.kind}`, isWritten && "written")} title={content.text}>
      <dt>{name}</dt>
      <dd>{content.kind === "unused" ? "–" : content.text}</dd>
    </div>
  );
}

function Key({ look, sign, text }: { look: string; sign: string; text: string }) {
  return (
    <span class="wave-key">
      <span class={look} aria-hidden="true">
        {sign}
      </span>
      {text}
    </span>
  );
}
