interface Props<Name> {
  label: string;
  /** A tab's id is this, a hyphen and its name. */
  prefix: string;
  /** The id of what the tabs switch. */
  panel: string;
  names: readonly Name[];
  /** Without one, there is nothing to show and the tabs are disabled. */
  current?: Name;
  titleOf(name: Name): string | undefined;
  onPick(name: Name): void;
}

export function Tabs<Name extends string>({ label, prefix, panel, names, current, titleOf, onPick }: Props<Name>) {
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {names.map((name) => (
        <button
          key={name}
          id={`${prefix}-${name}`}
          type="button"
          class="tab"
          role="tab"
          disabled={!current}
          aria-selected={name === current}
          aria-controls={panel}
          onClick={() => onPick(name)}
        >
          {titleOf(name)}
        </button>
      ))}
    </div>
  );
}
