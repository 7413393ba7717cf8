import { useState } from "preact/hooks";
import { ownLevel } from "../clang/languages";
import { useApp } from "../state/app";
import { backendOf } from "../target/choice";
import { Icon } from "../ui/Icon";
import { Message } from "../ui/Message";
import { Popover } from "../ui/Popover";
import { type Entry, groupCount } from "./entries";
import { PassRows } from "./PassRows";

/** PassList edits the pipeline as a list. */
export function PassList() {
  const offCount = useApp().explorer.view.value.off?.length;
  const button = (
    <>
      <Icon name="list" />
      {offCount ? <span class="tag warning">{offCount} off</span> : null}
    </>
  );
  return (
    <Popover name="pass-list" label="Edit the pipeline as a list" buttonClass="quiet" button={button} align="end">
      {() => <Editor />}
    </Popover>
  );
}

function Editor() {
  const { explorer } = useApp();
  const entries = explorer.entries.value;
  const [previous, setPrevious] = useState<Entry[] | null>(null);
  if (ownLevel(explorer.view.value.pipeline))
    return <p class="menu-empty">LLVM's own pipeline runs as a whole, and has no list to edit.</p>;
  if (!entries) {
    const failure = explorer.latest.value?.trace.error;
    return (
      <p class="menu-empty">
        {failure ? `There is no list while the ${failure.in} has an error.` : "Reading the pipeline…"}
      </p>
    );
  }
  const edit = (edited: Entry[]) => {
    setPrevious(entries);
    explorer.setEntries(edited);
  };
  const undo = (
    <button type="button" onClick={() => previous && edit(previous)}>
      Undo
    </button>
  );
  return (
    <>
      <section class="listed">
        <h3 class="menu-heading">Passes, in order</h3>
        <PassRows entries={entries} onEdit={edit} />
        <div role="status">
          {previous && groupCount(entries) < groupCount(previous) && (
            <Message
              severity="warning"
              title="The group is dissolved."
              message="Its passes now run once each. To run in rounds it needs coro-split, another pass, and no module pass."
              action={undo}
            />
          )}
        </div>
      </section>
      <Catalogue onAdd={(pass) => edit([...entries, { pass, title: pass, off: false }])} />
    </>
  );
}

function Catalogue({ onAdd }: { onAdd(pass: string): void }) {
  const { explorer, description } = useApp();
  const { passes, targets } = description;
  const backend = backendOf(targets, explorer.target.value?.triple);
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const rank = ({ name, purpose }: (typeof passes)[number]) =>
    [name === wanted, name.startsWith(wanted), name.includes(wanted), purpose.toLowerCase().includes(wanted)].indexOf(
      true,
    );
  const found = passes
    // The passes of other back ends are found only by searching.
    .filter((pass) => (wanted ? rank(pass) >= 0 : (pass.targets?.includes(backend?.name ?? "") ?? true)))
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
  return (
    <section class="catalogue">
      <input
        type="search"
        aria-label="Add a pass"
        placeholder="Add a pass"
        value={search}
        spellcheck={false}
        onInput={(event) => setSearch(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !wanted || !found[0]) return;
          onAdd(found[0].name);
          setSearch("");
        }}
      />
      <div class="catalogue-passes">
        {found.map(({ name, purpose }) => (
          <button key={name} type="button" class="menu-item stacked" title={purpose} onClick={() => onAdd(name)}>
            <code>{name}</code>
            <span class="menu-note">{purpose}</span>
          </button>
        ))}
        {found.length === 0 && <p class="menu-empty">passlens has no such pass.</p>}
      </div>
    </section>
  );
}
