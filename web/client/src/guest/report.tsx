import { assetURL } from "../assets";
import { outcomes } from "../clang/translator";
import type { About } from "../share/report";
import { downloadWorkspace } from "../share/workspace";
import { ThemeButton } from "../shell/ThemeButton";
import { useApp } from "../state/app";
import { Icon } from "../ui/Icon";
import { GuestBar } from "./GuestBar";
import type { Guest } from "./guest";

/** A report runs its input again, on the engine that it was made with. */
export function guest(): Guest {
  return {
    isEditable: false,
    Bar,
    async open({ workspace, explorer }) {
      const { name, view, printed = [] }: About = await (await fetch(assetURL("about.json"))).json();
      for (const [invocation, outcome] of printed) outcomes.set(invocation, outcome);
      await workspace.openFile(new File([await (await fetch(assetURL("input"))).blob()], name));
      // A lesson has tasks, and so needs an input that can be edited.
      explorer.look({ ...view, lesson: undefined });
      if (!explorer.isComparing.value) explorer.look({ compare: undefined });
    },
  };
}

function Bar() {
  const app = useApp();
  return (
    <GuestBar>
      {!app.explorer.logFile.value && (
        <button
          type="button"
          class="quiet save-workspace"
          title="Download a file that passlens opens at this screen, where the input can be edited"
          onClick={() => downloadWorkspace(app)}
        >
          <Icon name="download" /> Workspace
        </button>
      )}
      <a class="way-out" href={assetURL("licenses.txt")} target="_blank" rel="noreferrer">
        Licences
      </a>
      <ThemeButton />
    </GuestBar>
  );
}
