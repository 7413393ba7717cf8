/** Pair holds something of run A, and then the same of run B. */
export type Pair<T> = readonly [T, T];

export const sides = [0, 1] as const;
export const letters = ["A", "B"] as const;

export function both<T>(of: (side: 0 | 1) => T): Pair<T> {
  return [of(0), of(1)];
}

export function allOf<T>(of: (side: 0 | 1) => Promise<T>): Promise<Pair<T>> {
  return Promise.all([of(0), of(1)]);
}

/** Lines two lists up, given for each entry of the second the index of its match in the first, or -1. */
export function lineUp(matches: number[], firstLength: number): Pair<number | undefined>[] {
  const rows: Pair<number | undefined>[] = [];
  let [first, second] = [0, 0];
  const fill = (endFirst: number, endSecond: number) => {
    while (first < endFirst) rows.push([first++, undefined]);
    while (second < endSecond) rows.push([undefined, second++]);
  };
  matches.forEach((match, index) => {
    if (match < 0) return;
    fill(match, index);
    rows.push([first++, second++]);
  });
  fill(firstLength, matches.length);
  return rows;
}
