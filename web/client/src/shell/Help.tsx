import { useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";

const HelpDialog = lazy(async () => (await import("./HelpDialog")).HelpDialog);

export function Help() {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="keys">
      <button type="button" class="quiet square" title="Keys (?)" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="keys" />
      </button>
      {isOpen && <HelpDialog onClose={() => setOpen(false)} />}
    </div>
  );
}
