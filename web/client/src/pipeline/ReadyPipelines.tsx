import { levelOf, ownPipeline } from "../clang/languages";
import { useApp } from "../state/app";
import { Icon } from "../ui/Icon";
import { MenuEntry } from "../ui/Menu";
import { Popover } from "../ui/Popover";

export function ReadyPipelines() {
  const { explorer, description } = useApp();
  const { pipeline: current, chosen } = explorer.view.value;
  const level = levelOf(explorer.view.value);
  const entries: { title: string; pipeline: string; note?: string }[] = [
    { title: "Chosen by the input", pipeline: "", note: "Whatever suits the text in the editor" },
    {
      title: `LLVM's own -${level}`,
      pipeline: ownPipeline(level),
      note: "The real passes, run by the clang in this page",
    },
    ...description.pipelines,
  ];
  return (
    <Popover name="ready" label="Ready pipelines" buttonClass="quiet square" button={<Icon name="down" />} align="end">
      {(close) =>
        entries.map(({ title, pipeline, note }) => (
          <MenuEntry
            key={title}
            title={title}
            note={note ?? <code>{pipeline}</code>}
            isCurrent={pipeline === (chosen ? "" : current)}
            onClick={() => {
              explorer.setPipeline(pipeline, "move");
              close();
            }}
          />
        ))
      }
    </Popover>
  );
}
