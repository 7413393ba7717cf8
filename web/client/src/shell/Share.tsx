import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Popover } from "../ui/Popover";

const SharePanel = lazy(() => import("../share/SharePanel").then((chunk) => chunk.SharePanel));

export function Share() {
  const button = (
    <>
      <Icon name="link" /> Share
    </>
  );
  return (
    <Popover name="share" label="Copy a link to this screen" buttonClass="primary" button={button} align="end">
      {() => <SharePanel />}
    </Popover>
  );
}
