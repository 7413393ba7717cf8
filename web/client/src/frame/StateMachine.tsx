import type { Entry } from "../protocol";
import { useApp } from "../state/app";
import { partLabel, type StepPicture, stepName, unitLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { classes } from "../ui/format";
import { LineLink } from "../why/Sentence";
import { StateDiagram } from "./StateDiagram";
import { type States, stateList } from "./states";

const actions: Record<Entry["action"], string> = {
  resume: "Resume enters",
  destroy: "Destroy enters",
  cleanup: "Cleanup enters",
};

export function StateMachine({ screen, picture, states }: { screen: Screen; picture: StepPicture; states: States }) {
  const { suspends } = states;
  const used = (Object.keys(actions) as Entry["action"][]).filter((action) =>
    suspends.some((suspend) => suspend.entries?.some((entry) => entry.action === action)),
  );
  // In the switch ABI every state enters the same function, which the column's head then names.
  const commonPart = (action: Entry["action"]) => {
    const entries = suspends.flatMap((suspend) => suspend.entries ?? []).filter((entry) => entry.action === action);
    const [only, other] = new Set(entries.map((entry) => entry.block.function));
    return only && !other ? partLabel(screen.module, only, picture.function) : undefined;
  };
  const columns = used.map((action) => ({ action, part: commonPart(action) }));
  const hasIndex = suspends.some((suspend) => suspend.index !== undefined);
  const hasNext = suspends.some((suspend) => suspend.next?.length);
  return (
    <>
      {hasNext && <StateDiagram states={states} />}
      <div class="table-scroller">
        <table class="states">
          <thead>
            <tr>
              <th>State</th>
              {hasIndex && <th class="figure">Index</th>}
              <th>Suspends on</th>
              {columns.map(({ action, part }) => (
                <th key={action}>
                  {actions[action]} {part && <code>{part}</code>}
                </th>
              ))}
              {hasNext && <th>Next</th>}
            </tr>
          </thead>
          <tbody>
            {suspends.map((suspend, index) => (
              <tr key={suspend.name} class={classes(index === states.selected && "lit")}>
                <th scope="row">
                  <button
                    type="button"
                    class="row-name"
                    aria-pressed={index === states.selected}
                    onClick={() => states.onSelect(index)}
                  >
                    {suspend.name}
                  </button>{" "}
                  {suspend.final && <span class="tag">final</span>}
                </th>
                {hasIndex && (
                  <td
                    class="figure"
                    title={
                      suspend.index === undefined
                        ? "No index is stored: a null resume pointer marks this state"
                        : undefined
                    }
                  >
                    {suspend.index ?? "none"}
                  </td>
                )}
                <td>
                  {suspend.lines?.[0] && (
                    <LineLink line={suspend.lines[0]} source={suspend.source}>
                      line {suspend.source?.line ?? suspend.lines[0]}
                    </LineLink>
                  )}
                </td>
                {columns.map(({ action, part }) => (
                  <td key={action}>
                    {suspend.entries
                      ?.filter((entry) => entry.action === action)
                      .map((entry) => (
                        <EntryLink key={entry} entry={entry} screen={screen} picture={picture} namesPart={!part} />
                      ))}
                  </td>
                ))}
                {hasNext && <td class="next">{stateList(suspend.next ?? [], suspends)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function EntryLink({
  entry: { block, label },
  screen,
  picture,
  namesPart,
}: {
  entry: Entry;
  namesPart: boolean;
  screen: Screen;
  picture: StepPicture;
}) {
  const { go } = useApp();
  const { module } = screen;
  const show = () =>
    go.selectValue(block, [picture.step], {
      unit: block.function,
      view: "diff",
      step: stepName(module, picture.step),
    });
  return (
    <button
      type="button"
      class="link entry"
      title={`Show ${label} in ${unitLabel(module, block.function)}`}
      onClick={show}
    >
      {namesPart && <span class="part">{partLabel(module, block.function, picture.function)} </span>}
      {label}
    </button>
  );
}
