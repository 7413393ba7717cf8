import { useApp } from "../state/app";
import { Dialog } from "../ui/Dialog";
import { toggle } from "../ui/stored";
import { usesLetters } from "./layout";
import { shortcuts } from "./shortcuts";

export function HelpDialog({ onClose }: { onClose(): void }) {
  const { description } = useApp();
  return (
    <Dialog name="help" title="Keys" onClose={onClose}>
      <div class="key-groups">
        {Object.entries(shortcuts).map(([heading, group]) => (
          <section key={heading}>
            <h3 class="menu-heading">{heading}</h3>
            <dl>
              {group.map(({ key, cap = key, purpose }) => (
                <>
                  <dt>
                    <kbd>{cap}</kbd>
                  </dt>
                  <dd>{purpose}</dd>
                </>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <div class="colophon">
        <label class="check">
          <input type="checkbox" checked={usesLetters.value} onChange={() => toggle(usesLetters)} />
          Use letters, digits and signs as keys
        </label>
        <p>
          passlens models LLVM {description.llvm}. Nothing that you paste leaves the browser.{" "}
          <a href="licenses.txt" target="_blank" rel="noreferrer">
            Licences
          </a>
        </p>
      </div>
    </Dialog>
  );
}
