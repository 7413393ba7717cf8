import { kindOfTab } from "../pictures/kinds";
import type { Screen } from "../state/screen";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Popover } from "../ui/Popover";

const ExportPanel = lazy(() => import("./ExportPanel").then((chunk) => chunk.ExportPanel));

/** The button keeps its place in a view that has no picture, so that nothing beside it moves. */
export function Export({ screen }: { screen: Screen | null }) {
  const label = "Save a picture as SVG or PNG";
  if (screen && (kindOfTab(screen.tab) || screen.tab === "graph")) {
    return (
      <Popover name="export" label={label} buttonClass="quiet square" button={<Icon name="download" />} align="end">
        {() => <ExportPanel screen={screen} />}
      </Popover>
    );
  }
  return (
    <button type="button" class="quiet square export" title={label} disabled>
      <Icon name="download" />
    </button>
  );
}
