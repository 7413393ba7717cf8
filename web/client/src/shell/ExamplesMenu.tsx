import { useApp } from "../state/app";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Popover } from "../ui/Popover";

const SourceExamples = lazy(() => import("../clang/parts").then((parts) => parts.SourceExamples));

export function ExamplesMenu() {
  const { workspace, description } = useApp();
  const groups = [...new Set(description.examples.map((example) => example.group))];
  const button = (
    <>
      Examples <Icon name="down" />
    </>
  );
  return (
    <Popover name="examples" label="Open an example" buttonClass="quiet" button={button}>
      {(close) => (
        <div class="example-groups">
          {groups.map((group) => (
            <section key={group}>
              <h3 class="menu-heading">{group}</h3>
              {description.examples
                .filter((example) => example.group === group)
                .map((example) => (
                  <button
                    key={example.name}
                    type="button"
                    class="menu-item stacked"
                    aria-current={example === workspace.example.value}
                    onClick={() => {
                      void workspace.openExample(example);
                      close();
                    }}
                  >
                    <span>{example.title}</span>
                    <span class="menu-note">{example.summary}</span>
                  </button>
                ))}
            </section>
          ))}
          <SourceExamples close={close} />
        </div>
      )}
    </Popover>
  );
}
