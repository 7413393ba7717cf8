import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { compileEngine, Engine } from "../engine/engine";
import { findGuest, type Guest } from "../guest/guest";
import { keepOffline } from "../offline/register";
import { pictureKinds } from "../pictures/kinds";
import type { Description } from "../protocol";
import { Runner } from "../run/runner";
import { Address } from "./address";
import { DraftStore } from "./drafts";
import { Explorer } from "./explorer";
import { Keeper } from "./keeper";
import { Navigator } from "./navigator";
import { Workspace } from "./workspace";

/** App is what the components share. */
export interface App {
  description: Description;
  explorer: Explorer;
  go: Navigator;
  /** Set in an embed or a report. */
  guest?: Guest;
  keeper: Keeper;
  /** For work that must not wait for the screen's, nor disturb it. */
  newEngine(): Engine;
  runner: Runner;
  workspace: Workspace;
}

export async function startApp(): Promise<App> {
  const module = compileEngine();
  const [desk, engine] = [new Engine(module), new Engine(module)];
  engine.warmUp();
  // Most visits open on a frame. A failure is told when the screen needs its code.
  pictureKinds["coroutine-frame"]?.load().catch(() => {});
  const finding = findGuest();
  const [description, guest, drafts] = await Promise.all([
    desk.call("describe", undefined),
    finding,
    finding.then((guest) =>
      guest ? new Error("drafts are kept only in the explorer") : DraftStore.open().catch((cause) => cause),
    ),
  ]);
  const explorer = new Explorer(engine);
  // The keeper listens first, so that the address finds a draft to point to after the first keystroke.
  const keeper = new Keeper(explorer, drafts);
  const workspace = new Workspace(explorer, keeper, desk, description);
  const runner = new Runner(new Engine(module));
  const newEngine = () => new Engine(module);
  const app = { description, explorer, go: new Navigator(explorer), guest, keeper, newEngine, runner, workspace };
  workspace.openLesson = async (lesson) => (await import("../lesson/parts")).courseOf(app).open(lesson);
  await (guest ? guest.open(app) : new Address(explorer, workspace, keeper).restore());
  // Plain HTTP from another machine, or blocked storage, allows no service worker. The page then needs its server.
  if (!guest) keepOffline(explorer.settled()).catch(() => {});
  return app;
}

export const AppContext = createContext<App | null>(null);

export function useApp(): App {
  const app = useContext(AppContext);
  if (!app) throw new Error("useApp needs an AppContext above it");
  return app;
}
