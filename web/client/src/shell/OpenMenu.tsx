import { useEffect, useRef, useState } from "preact/hooks";
import { useApp } from "../state/app";
import type { Draft } from "../state/drafts";
import { ago, counted } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Menu, MenuEntry } from "../ui/Menu";
import { downloadInput } from "./input";

export function OpenMenu() {
  const app = useApp();
  const chooser = useRef<HTMLInputElement>(null);

  const actions = [
    { label: "Open a file…", act: () => chooser.current?.click() },
    { label: "New empty input", act: () => app.workspace.openBlank() },
    ...(app.workspace.brokenLink.value || app.explorer.logFile.value
      ? []
      : [{ label: "Download the input", act: () => downloadInput(app) }]),
  ];
  return (
    <>
      <Menu name="open" label="Files and drafts" title="Open">
        {(close) => (
          <>
            {actions.map(({ label, act }) => (
              <button
                key={label}
                type="button"
                class="menu-item"
                onClick={() => {
                  act();
                  close();
                }}
              >
                {label}
              </button>
            ))}
            <Drafts onOpen={close} />
          </>
        )}
      </Menu>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget: field }) => {
          void app.workspace.openFiles([...(field.files ?? [])]);
          // Choosing the same file again, after compiling it again, must be a change too.
          field.value = "";
        }}
      />
    </>
  );
}

function Drafts({ onOpen }: { onOpen(): void }) {
  const { keeper, workspace } = useApp();
  const [drafts, setDrafts] = useState<Draft[] | null>(null);
  const [doomed, setDoomed] = useState<string | null>(null);
  useEffect(() => void keeper.list().then(setDrafts), [keeper]);
  const remove = async (id: string) => {
    if (doomed !== id) return setDoomed(id);
    await keeper.delete(id);
    setDrafts(await keeper.list());
  };
  return (
    <section class="drafts">
      <h3 class="menu-heading">Drafts in this browser</h3>
      {drafts?.length === 0 && <p class="menu-empty">None yet. Whatever you type or open is kept here.</p>}
      {drafts?.map(({ id, title, lines, edited }) => (
        <div key={id} class="draft">
          <MenuEntry
            title={title}
            note={`${counted(lines, "line")} · ${ago(edited, Date.now())}`}
            isCurrent={id === keeper.current.value?.id}
            onClick={() => {
              void workspace.openDraft(id);
              onOpen();
            }}
          />
          <button
            type="button"
            class={doomed === id ? "danger" : "quiet square"}
            title={`Delete ${title}`}
            onClick={() => remove(id)}
          >
            {doomed === id ? "Delete" : <Icon name="close" />}
          </button>
        </div>
      ))}
    </section>
  );
}
