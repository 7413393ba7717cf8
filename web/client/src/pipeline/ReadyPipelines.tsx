import { useApp } from "../state/app";
import { Icon } from "../ui/Icon";
import { Popover } from "../ui/Popover";

export function ReadyPipelines() {
  const { explorer, description } = useApp();
  const { pipeline: current, chosen } = explorer.view.value;
  const entries = [{ title: "Chosen by the input", pipeline: "" }, ...description.pipelines];
  return (
    <Popover name="ready" label="Ready pipelines" buttonClass="quiet square" button={<Icon name="down" />} align="end">
      {(close) =>
        entries.map(({ title, pipeline }) => (
          <button
            key={title}
            type="button"
            class="menu-item stacked"
            aria-current={pipeline === (chosen ? "" : current)}
            onClick={() => {
              explorer.setPipeline(pipeline, "move");
              close();
            }}
          >
            <span>{title}</span>
            <span class="menu-note">
              {pipeline ? <code>{pipeline}</code> : "Whatever suits the text in the editor"}
            </span>
          </button>
        ))
      }
    </Popover>
  );
}
