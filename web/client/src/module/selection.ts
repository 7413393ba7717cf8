import type { ItemRef } from "../protocol";
import type { Screen } from "../state/screen";
import { type Contents, splitResult } from "./contents";

/** Selection is what the page's selection comes to in a module. */
export interface Selection {
  /** The instruction that was picked, or else all that came of the selected value, the most telling first. */
  lit: ReadonlySet<number>;
  /** The id that a picked instruction defines. */
  id?: string;
  /** The instructions that use that id, define it again, or need the picked capability or extension. */
  related: ReadonlySet<number>;
}

/** Whether an instruction of the module was picked itself, and not by way of the IR. */
export function isPicked({ view: { selection }, story }: Screen, module: Pick<ItemRef, "function">): boolean {
  return (story?.selector ?? selection)?.function === module.function && Boolean((story?.selector ?? selection)?.item);
}

export function selectionIn(contents: Contents, screen: Screen): Selection {
  const { picture, story } = screen;
  const items = story?.items?.filter((item) => item.step === picture?.step && item.function === picture.function) ?? [];
  const lit = items.flatMap(({ key }) => contents.byKey.get(key) ?? []);
  const picked = picture && isPicked(screen, picture) && contents.instructions[lit[0] ?? -1];
  if (!picked) return { lit: new Set(lit), related: new Set() };
  const [id] = splitResult(picked.text);
  const related = id ? [...contents.usersOf(id), ...contents.definitionsOf(id)] : picked.neededBy;
  return { lit: new Set(lit.slice(0, 1)), id, related: new Set(related) };
}
