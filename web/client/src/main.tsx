import { render } from "preact";
import { watchOpcodes } from "./opcodes/watch";
import { passIn } from "./reference/address";
import { Page } from "./shell/Page";
import { applyTheme } from "./shell/theme";
import { AppContext, startApp } from "./state/app";

const root = document.getElementById("app");
if (!root) throw new Error("the page has no element with the id app");

applyTheme();
watchOpcodes();

// The reference is another page at the same path, so that any file server has it.
const isReference = () => passIn(location.hash) !== undefined && !root.dataset.guest;
const wasReference = isReference();
addEventListener("hashchange", () => isReference() === wasReference || location.reload());

async function start() {
  if (wasReference) return (await import("./reference")).startReference();
  return (
    <AppContext.Provider value={await startApp()}>
      <Page />
    </AppContext.Provider>
  );
}

void start()
  .catch((cause) => (
    <main class="dead-end">
      <h1>passlens could not start</h1>
      <p>{String(cause)}</p>
      <p>Reload the page to try again.</p>
    </main>
  ))
  .then((page) => {
    root.replaceChildren();
    render(page, root);
  });
