import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { compileEngine, Engine } from "../engine/engine";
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
  keeper: Keeper;
  runner: Runner;
  workspace: Workspace;
}

export async function startApp(): Promise<App> {
  const [module, store] = await Promise.all([compileEngine(), DraftStore.open().catch((cause: Error) => cause)]);
  const desk = new Engine(module);
  const description = await desk.call("describe", undefined);
  const explorer = new Explorer(new Engine(module));
  // The keeper listens first, so that the address finds a draft to point to after the first keystroke.
  const keeper = new Keeper(explorer, store);
  const workspace = new Workspace(explorer, keeper, desk, description);
  await new Address(explorer, workspace, keeper).restore();
  const runner = new Runner(new Engine(module));
  return { description, explorer, go: new Navigator(explorer), keeper, runner, workspace };
}

export const AppContext = createContext<App | null>(null);

export function useApp(): App {
  const app = useContext(AppContext);
  if (!app) throw new Error("useApp needs an AppContext above it");
  return app;
}
