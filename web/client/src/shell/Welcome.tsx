import { useApp } from "../state/app";
import { IconButton } from "../ui/Icon";
import { stored, toggle } from "../ui/stored";

const isDismissed = stored<boolean>("welcomed", false);
/** Whoever follows a link came for what it shows. This is read before the page writes its own. */
const isPlainVisit = !location.hash;

/** Welcome says what the page is for, until it is dismissed. */
export function Welcome() {
  const { description } = useApp();
  if (isDismissed.value || !isPlainVisit) return null;
  return (
    <aside class="welcome" aria-label="About passlens">
      <p class="welcome-claim">
        <strong>See what each LLVM pass does, and why.</strong>
        <span>Follows LLVM {description.llvm}. Your code stays in this browser.</span>
      </p>
      <ol>
        <li>
          <strong>Edit or paste</strong> IR, C++, CUDA or a pass log
        </li>
        <li>
          <strong>Step</strong> through the passes with ← and →
        </li>
        <li>
          <strong>Click</strong> a field or a line to ask why
        </li>
      </ol>
      <IconButton icon="close" title="Dismiss" onClick={() => toggle(isDismissed)} />
    </aside>
  );
}
