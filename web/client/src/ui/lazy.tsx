import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

/** A component whose code is fetched when it is first shown. Until then it shows nothing. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const fetched = signal<ComponentType<Props> | null>(null);
  let isAsked = false;
  return (props) => {
    if (!isAsked)
      void load()
        .catch(() => Unfetched)
        .then((component) => {
          fetched.value = component;
        });
    isAsked = true;
    const Fetched = fetched.value;
    return Fetched && <Fetched {...props} />;
  };
}

function Unfetched() {
  return <p class="menu-empty">This could not be fetched. Reload the page; your text is kept.</p>;
}
