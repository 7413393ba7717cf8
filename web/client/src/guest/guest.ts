import type { ComponentType } from "preact";
import type { App } from "../state/app";

/** Guest is an explorer outside its own site: an embed or a report. It has no drafts and no history. */
export interface Guest {
  isEditable: boolean;
  /** Stands in place of the top bar. */
  Bar: ComponentType;
  /** Shows what the guest was made to show. */
  open(app: App): Promise<void>;
}

/** The guest that the page names, if it names one. */
export async function findGuest(): Promise<Guest | undefined> {
  const name = document.getElementById("app")?.dataset.guest;
  return name ? (await (name === "report" ? import("./report") : import("./embed"))).guest() : undefined;
}
