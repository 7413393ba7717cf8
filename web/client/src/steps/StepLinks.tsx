import { useState } from "preact/hooks";
import { referenceOf } from "../reference/address";
import { useApp } from "../state/app";
import { lazy } from "../ui/lazy";

const Reproduce = lazy(async () => (await import("../reproduce/Reproduce")).Reproduce);

/** StepLinks lead to a pass's page in the reference, and to the commands that give the step. */
export function StepLinks({ pass }: { pass?: string }) {
  const { explorer, guest } = useApp();
  const [isOpen, setOpen] = useState(false);
  const screen = explorer.screen.value;
  return (
    <div class="about-links">
      {!guest && (
        <a
          class="reference-link"
          href={referenceOf(pass)}
          target="_blank"
          rel="noreferrer"
          title={`${pass ? `The page on ${pass}` : "All passes"}, in a new tab (d)`}
        >
          Reference
        </a>
      )}
      <button
        type="button"
        class="link reproduce-link"
        title="The commands that give this step (r)"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        Reproduce
      </button>
      {isOpen && screen && <Reproduce screen={screen} onClose={() => setOpen(false)} />}
    </div>
  );
}
