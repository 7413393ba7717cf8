import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Tokenizers } from "./languages";
import type { Tokenizer } from "./tokens";

/** Colouring gives the code within it the languages of its two sides. */
export function Colouring({
  before,
  after,
  children,
}: {
  before: Tokenizer;
  after: Tokenizer;
  children: ComponentChildren;
}) {
  const tokenizers = useMemo(() => ({ before, after }), [before, after]);
  return <Tokenizers.Provider value={tokenizers}>{children}</Tokenizers.Provider>;
}
