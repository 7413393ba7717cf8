import { useApp } from "../state/app";
import { lazy } from "../ui/lazy";
import { Menu, MenuEntry } from "../ui/Menu";

const SourceExamples = lazy(() => import("../clang/parts").then((parts) => parts.SourceExamples));

export function ExamplesMenu() {
  const { workspace, description } = useApp();
  const groups = [...new Set(description.examples.map((example) => example.group))];

  return (
    <Menu name="examples" label="Open an example" title="Examples">
      {(close) => (
        <div class="example-groups">
          {groups.map((group) => (
            <section key={group}>
              <h3 class="menu-heading">{group}</h3>
              {description.examples
                .filter((example) => example.group === group)
                .map((example) => (
                  <MenuEntry
                    key={example.name}
                    title={example.title}
                    note={example.summary}
                    isCurrent={example === workspace.example.value}
                    onClick={() => {
                      void workspace.openExample(example);
                      close();
                    }}
                  />
                ))}
            </section>
          ))}
          <SourceExamples close={close} />
        </div>
      )}
    </Menu>
  );
}
