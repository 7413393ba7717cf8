import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { blame } from "./bench";
import { shown } from "./judge";
import { agree } from "./measures";
import { type Choice, type Count, describeMistakes, type Exercise, type Prose, type Task } from "./model";
import { noteStep, progressIn } from "./progress";
import { type Sitting, Words } from "./Words";

interface Verdict {
  isRight: boolean;
  finding?: string;
  reply?: Prose;
}

interface Props<T> {
  sitting: Sitting;
  exercise: T;
  decide(verdict: Verdict | Promise<Verdict>): void;
}

export function ExerciseView({ sitting, exercise }: { sitting: Sitting; exercise: Exercise }) {
  const { book, step } = sitting;
  const [verdict, setVerdict] = useState<Verdict | "checking" | null>(null);
  const [help, setHelp] = useState<"hint" | "solution" | null>(null);
  const turns = useRef(0);
  const outcome = useRef<HTMLDivElement>(null);
  const helping = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (verdict && outcome.current?.scrollIntoView({ block: "nearest" })), [verdict]);
  useLayoutEffect(() => void helping.current?.scrollIntoView({ block: "nearest" }), [help]);
  const decide = async (coming: Verdict | Promise<Verdict>) => {
    const turn = ++turns.current;
    setVerdict("checking");
    const found = await Promise.resolve(coming).catch(
      (cause): Verdict => ({ isRight: false, finding: describeMistakes([blame(cause, step.scene, exercise.line)]) }),
    );
    if (turn !== turns.current) return;
    if (found.isRight) noteStep(book.key, step.slug, true);
    setVerdict(found);
  };
  const helpButton = (name: "hint" | "solution", label: string) => (
    <button
      type="button"
      class="quiet"
      aria-expanded={help === name}
      onClick={() => setHelp(help === name ? null : name)}
    >
      {label}
    </button>
  );
  const props = { sitting, decide };
  return (
    <section class="exercise" data-kind={exercise.kind} aria-labelledby="exercise-title">
      <h4 id="exercise-title">
        {exercise.kind === "task" ? "Task" : "Question"}
        {progressIn(book.key).done.includes(step.slug) && <span class="tag solved">solved</span>}
      </h4>
      <div class="prose" id="exercise-prompt">
        <Words prose={exercise.prompt} />
      </div>
      {exercise.kind === "choice" && <Choices {...props} exercise={exercise} />}
      <div class="exercise-bar">
        {exercise.kind === "count" && <Answer {...props} exercise={exercise} />}
        {exercise.kind === "task" && <Checker {...props} exercise={exercise} />}
        {exercise.hint && helpButton("hint", "Hint")}
        {(exercise.solution || exercise.kind !== "task") && helpButton("solution", "Solution")}
      </div>
      <div role="status" ref={outcome}>
        {verdict === "checking" ? (
          <p class="hint">Checking…</p>
        ) : (
          verdict && <Said {...verdict} isTask={exercise.kind === "task"} />
        )}
      </div>
      {help && (
        <div class={`prose help ${help}-text`} ref={helping}>
          {help === "hint" ? <Words prose={exercise.hint ?? []} /> : <Solution {...props} exercise={exercise} />}
        </div>
      )}
    </section>
  );
}

function Choices({ exercise, decide }: Props<Choice>) {
  const [picked, setPicked] = useState<number>();
  return (
    <fieldset class="choices-list" aria-labelledby="exercise-prompt">
      {exercise.options.map(({ label, isRight, reply }, index) => (
        <button
          type="button"
          class="choice"
          aria-pressed={picked === index}
          onClick={() => {
            setPicked(index);
            decide({ isRight, reply });
          }}
        >
          <span>
            <Words prose={label} />
          </span>
        </button>
      ))}
    </fieldset>
  );
}

function Answer({ sitting: { course, step }, exercise, decide }: Props<Count & { solution?: Prose }>) {
  const [answer, setAnswer] = useState("");
  const mark = async (): Promise<Verdict> => {
    const { measure, replies, solution } = exercise;
    const value = await course.bench.measure(measure, step.scene);
    // "48 bytes" is as good an answer as "48".
    const given = typeof value === "number" ? /^\s*([-−]?[\d,]+)(\s+\p{L}+)*\.?\s*$/u.exec(answer)?.[1] : answer.trim();
    if (!given)
      return {
        isRight: false,
        finding: typeof value === "number" ? "Answer with a whole number." : "Type an answer first.",
      };
    if (agree(value, given)) return { isRight: true, reply: solution };
    const slip = replies.find((each) => agree(each.answer, given)) ?? replies.find((each) => each.answer === "other");
    return { isRight: false, reply: slip?.reply };
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        decide(mark());
      }}
    >
      <input
        type="text"
        aria-labelledby="exercise-prompt"
        autocomplete="off"
        value={answer}
        onInput={(event) => setAnswer(event.currentTarget.value)}
      />
      <button type="submit" class="primary lesson-check">
        Check
      </button>
    </form>
  );
}

async function verdictOn({ course, step }: Sitting, task: Task, praise?: Prose): Promise<Verdict> {
  const objection = await course.check(step, task);
  return objection ? { isRight: false, ...objection } : { isRight: true, reply: praise };
}

function Checker({ sitting, exercise, decide }: Props<Task & { solution?: Prose }>) {
  // The reader has found a way, which need not be the author's, so the listing is left out.
  const moral = exercise.solution?.filter((piece) => typeof piece === "string" || piece.kind !== "listing");
  return (
    <button type="button" class="primary lesson-check" onClick={() => decide(verdictOn(sitting, exercise, moral))}>
      Check
    </button>
  );
}

function Said({ isRight, finding, reply, isTask }: Verdict & { isTask: boolean }) {
  const [right, wrong] = isTask ? ["Solved.", "Not yet."] : ["Right.", "Not quite."];
  return (
    <div class={`message lesson-verdict ${isRight ? "right" : "warning"}`}>
      <Icon name={isRight ? "check" : "warning"} />
      <div class="prose">
        <p class="finding">
          <strong>{isRight ? right : wrong}</strong> {finding}
        </p>
        {reply && (
          <div class="prose">
            <Words prose={reply} />
          </div>
        )}
      </div>
    </div>
  );
}

function Solution({ sitting, exercise, decide }: Props<Exercise>) {
  const { course, book, step } = sitting;
  const apply = (task: Task) => decide(course.applySolution(book, step, task).then(() => verdictOn(sitting, task)));
  const right = exercise.kind === "choice" ? exercise.options.find(({ isRight }) => isRight) : undefined;
  const [count, setCount] = useState("…");
  useEffect(() => {
    if (exercise.kind !== "count") return;
    course.bench.measure(exercise.measure, step.scene).then(
      (value) => setCount(shown(value)),
      () => setCount("unknown"),
    );
  }, [course, step, exercise]);
  return (
    <>
      {exercise.kind !== "task" && (
        <p>
          Answer: <strong class="right-answer">{right ? <Words prose={right.label} /> : count}</strong>
        </p>
      )}
      <Words prose={exercise.solution ?? right?.reply ?? []} />
      {exercise.kind === "task" && (exercise.patch || exercise.changes) && (
        <button type="button" class="apply-solution" onClick={() => apply(exercise)}>
          Apply this solution
        </button>
      )}
    </>
  );
}
