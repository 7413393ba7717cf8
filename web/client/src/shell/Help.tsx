import { useState } from "preact/hooks";
import { IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";

const HelpDialog = lazy(async () => (await import("./HelpDialog")).HelpDialog);

export function Help() {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="keys">
      <IconButton icon="keys" title="Keys (?)" aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {isOpen && <HelpDialog onClose={() => setOpen(false)} />}
    </div>
  );
}
