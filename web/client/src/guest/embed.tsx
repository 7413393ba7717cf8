import { useEffect, useState } from "preact/hooks";
import { type App, useApp } from "../state/app";
import { IconButton } from "../ui/Icon";
import { keepScrollingInside } from "./frame";
import { GuestBar } from "./GuestBar";
import type { Guest } from "./guest";

/** The fragment of an embed's address is a link's, and its query has the options. */
export function guest(): Guest {
  const options = new URLSearchParams(location.search);
  const theme = options.get("theme");
  if (theme === "light" || theme === "dark") document.documentElement.style.colorScheme = theme;
  keepScrollingInside();
  return {
    isEditable: options.has("editable"),
    Bar,
    open(app) {
      addEventListener("hashchange", () => void showAddress(app));
      return showAddress(app);
    },
  };
}

function showAddress({ workspace }: App): Promise<void> {
  return location.hash ? workspace.restoreLink(location.hash.slice(1)) : workspace.openHome();
}

function Bar() {
  const app = useApp();
  const fragment = useFragment(app);
  return (
    <GuestBar>
      <IconButton icon="loop" class="reset" title="Start again" onClick={() => showAddress(app)} />
      <a class="way-out" href={`./#${fragment}`} target="_blank" rel="noreferrer">
        Open in passlens <span aria-hidden="true">↗</span>
      </a>
    </GuestBar>
  );
}

/** The link to what is on screen. An embed keeps no draft, so this is how a reader takes an edit along. */
function useFragment({ explorer, workspace }: App): string {
  const [fragment, setFragment] = useState(location.hash.slice(1));
  const [text, view, isBusy] = [explorer.text.value, explorer.view.value, explorer.busy.value];
  const isBroken = workspace.brokenLink.value;
  useEffect(() => {
    if (isBroken) return setFragment(location.hash.slice(1));
    const pause = setTimeout(() => workspace.link().then(setFragment, () => {}), isBusy ? 300 : 0);
    return () => clearTimeout(pause);
  }, [text, view, isBusy, isBroken]);
  return fragment;
}
