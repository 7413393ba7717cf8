import { render } from "preact";
import { Page } from "./shell/Page";
import { applyTheme } from "./shell/theme";
import { AppContext, startApp } from "./state/app";

const root = document.getElementById("app");
if (!root) throw new Error("the page has no element with the id app");

applyTheme();
const page = await startApp().then(
  (app) => (
    <AppContext.Provider value={app}>
      <Page />
    </AppContext.Provider>
  ),
  (cause) => (
    <main class="dead-end">
      <h1>passlens could not start</h1>
      <p>{String(cause)}</p>
      <p>Reload the page to try again.</p>
    </main>
  ),
);
root.replaceChildren();
render(page, root);
