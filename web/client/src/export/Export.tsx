import type { VNode } from "preact";
import { kindOfTab } from "../pictures/kinds";
import type { App } from "../state/app";
import type { Screen } from "../state/screen";
import { Icon, IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Popover } from "../ui/Popover";

const ScreenPictures = lazy(async () => (await import("./ExportPanel")).ScreenPictures);
const ComparedPictures = lazy(async () => (await import("./ExportPanel")).ComparedPictures);

export function Export({ screen }: { screen: Screen | null }) {
  const hasPicture = screen && (kindOfTab(screen.tab) || screen.tab === "graph");
  return <ExportButton panel={hasPicture ? <ScreenPictures screen={screen} /> : undefined} />;
}

export function ExportComparison({ apps, hasPicture }: { apps: readonly App[]; hasPicture: boolean }) {
  return <ExportButton panel={hasPicture ? <ComparedPictures apps={apps} /> : undefined} />;
}

/** The button keeps its place in a view that has no picture, so that nothing beside it moves. */
function ExportButton({ panel }: { panel?: VNode }) {
  const label = "Save a picture as SVG or PNG";
  return panel ? (
    <Popover name="export" label={label} buttonClass="quiet square" button={<Icon name="download" />} align="end">
      {() => panel}
    </Popover>
  ) : (
    <IconButton icon="download" class="export" title={label} disabled />
  );
}
