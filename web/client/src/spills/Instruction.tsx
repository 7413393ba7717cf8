import { Code } from "../code/Code";
import { tokenizeMIR } from "../code/mir";
import { spansOf } from "../code/spans";

export function Instruction({ text }: { text: string }) {
  return <Code spans={spansOf({ text }, 0, text.length, tokenizeMIR)} />;
}
