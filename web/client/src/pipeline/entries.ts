import type { Stage } from "../protocol";

interface PassEntry {
  pass: string;
  title: string;
  off: boolean;
}

/**
 * Entry is a row of the pipeline as a list. The two ends of a cgscc(...) that runs in rounds are rows too,
 * so a pass enters or leaves the group only by being moved past one.
 */
export type Entry = PassEntry | "open" | "close";

export const isPass = (entry?: Entry): entry is PassEntry => typeof entry === "object";

export function entriesOf(stages: Stage[], off: number[] = []): Entry[] {
  return stages.flatMap(({ pass, title, group }, index): Entry[] => [
    ...(group && group !== stages[index - 1]?.group ? (["open"] as const) : []),
    { pass, title, off: off.includes(index) },
    ...(group && group !== stages[index + 1]?.group ? (["close"] as const) : []),
  ]);
}

export function requestOf(entries: Entry[]): { pipeline: string; off?: number[] } {
  const isEmptyGroup = (at: number) => entries[at] === "open" && entries[at + 1] === "close";
  const pipeline = entries
    .filter((_, at) => !isEmptyGroup(at) && !isEmptyGroup(at - 1))
    .map((entry) => (isPass(entry) ? `${entry.title},` : entry === "open" ? "cgscc(" : "),"))
    .join("")
    .replace(/,(?=\)|$)/g, "");
  const off = entries.filter(isPass).flatMap((entry, index) => (entry.off ? [index] : []));
  return { pipeline, off: off.length ? off : undefined };
}

export function moved(entries: Entry[], from: number, to: number): Entry[] {
  const entry = entries[from];
  return entry ? entries.toSpliced(from, 1).toSpliced(to, 0, entry) : entries;
}

export const groupCount = (entries: Entry[]) => entries.filter((entry) => entry === "open").length;

/** Which passes are off after an edit of the text: those that were, if the edit did not touch their names. */
export function carryOff(before: string, after: string, off: number[] | undefined, known: string[]) {
  const namesIn = (text: string) =>
    text
      .replace(/<[^<>]*>/g, "")
      .split(/[\s(),<]+/)
      .filter((name) => known.includes(name));
  const [old, now] = [namesIn(before), namesIn(after)];
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const kept = off?.flatMap((at) => (at < head ? [at] : at >= old.length - tail ? [at + now.length - old.length] : []));
  return kept?.length ? kept : undefined;
}

/** The options in a pass's title, such as "sroa<modify-cfg>". */
export const optionsIn = (title: string) => /<(.*)>$/.exec(title)?.[1]?.split(";") ?? [];

export function numberOption(title: string, name: string): string | undefined {
  return optionsIn(title)
    .findLast((option) => option.startsWith(`${name}=`))
    ?.slice(name.length + 1);
}

/** Sets an option of the pass at an index of the trace's stages; with no value, removes it. */
export function withNumberOption(entries: Entry[], stage: number, name: string, value?: number): Entry[] {
  const old = entries.filter(isPass)[stage];
  if (!old) return entries;
  const others = optionsIn(old.title).filter((option) => !option.startsWith(`${name}=`));
  const options = value === undefined ? others : [...others, `${name}=${value}`];
  const title = options.length ? `${old.pass}<${options.join(";")}>` : old.pass;
  return entries.with(entries.indexOf(old), { ...old, title });
}
