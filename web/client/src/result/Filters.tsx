import { useApp } from "../state/app";
import { Icon } from "../ui/Icon";
import { Popover } from "../ui/Popover";

export function Filters() {
  const { explorer } = useApp();
  const view = explorer.view.value;
  const filters = [
    { key: "hideDebug", label: "Hide debug info", note: "Debug records and !dbg" },
    { key: "hideMetadata", label: "Hide metadata", note: "Other attachments, such as !tbaa" },
  ] as const;
  const isOn = filters.some(({ key }) => view[key]);
  const button = (
    <>
      <Icon name="filter" /> <span class="roomy">Filters</span>
    </>
  );
  return (
    <Popover
      name="filters"
      label="Hide debug info or metadata"
      buttonClass={isOn ? "quiet on" : "quiet"}
      button={button}
      align="end"
    >
      {() =>
        filters.map(({ key, label, note }) => (
          <label key={key} class="check">
            <input
              type="checkbox"
              name={key}
              checked={Boolean(view[key])}
              onChange={() => explorer.look({ [key]: !view[key] }, "adjust")}
            />
            <span>{label}</span>
            <span class="menu-note">{note}</span>
          </label>
        ))
      }
    </Popover>
  );
}
