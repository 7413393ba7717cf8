import type { Ref, Row } from "../protocol";
import type { OutputLine } from "./protocol";

const idsPerFunction = 2 ** 32;

/** Listing is a whole file as the rows of a diff with no changes. Ids count within a function, so it makes its own. */
export class Listing {
  readonly rows: Row[];
  /** The index of each function's first row. */
  readonly starts = new Map<string, number>();
  private readonly numbers = new Map<string, number>();

  constructor(lines: OutputLine[]) {
    this.rows = lines.map(({ text, function: name = "", id, refs }, index) => {
      if (!this.starts.has(name)) {
        this.numbers.set(name, this.numbers.size);
        this.starts.set(name, index);
      }
      const own = (local: number) => this.idOf({ function: name, id: local });
      const after = {
        number: index + 1,
        text,
        id: id && own(id),
        refs: refs?.map((value, at) => (at % 3 === 2 ? own(value) : value)),
      };
      return { status: "same", after };
    });
  }

  idOf({ function: name, id }: Ref): number {
    return (this.numbers.get(name) ?? -1) * idsPerFunction + (id >>> 0);
  }

  refOf(id: number): Ref {
    return { function: [...this.numbers.keys()][Math.floor(id / idsPerFunction)] ?? "", id: id | 0 };
  }
}
