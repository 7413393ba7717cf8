import type { Failure, PassInfo } from "../protocol";

/** For an unknown pass the engine names all that it has, which the command line needs and the page has menus for. */
export function hintOf({ hint }: Failure, passes: PassInfo[]): string | undefined {
  const isList = passes.every(({ name }) => hint?.includes(name));
  return isList ? "The list button in the pipeline field has every pass" : hint;
}
