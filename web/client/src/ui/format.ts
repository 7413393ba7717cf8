/** Not by Intl, whose first use holds the start of the page up for a twentieth of a second. */
export function figure(value: number): string {
  return String(Math.round(value * 1000) / 1000).replace(/\d(?=(\d{3})+\b)/g, "$&,");
}

export function counted(value: number, noun: string, plural = `${noun}s`): string {
  return `${figure(value)} ${value === 1 ? noun : plural}`;
}

export function bytes(value: number): string {
  return counted(value, "byte");
}

/** Rounds up, so that a size just past a limit does not read as equal to it. */
export function mebibytes(value: number): string {
  return `${figure(Math.ceil((value / 2 ** 20) * 10) / 10)} MiB`;
}

export function megabytes(value: number): string {
  return `${figure(Math.round(value / 1e6))} MB`;
}

/** Makes a sentence of one of the engine's messages, which are written to follow "error:". */
export function sentence(message: string): string {
  const beginsWithName = /^((passlens|clang|rustc|opt|llc)\b|\w+[-_\d])/.test(message);
  return (
    (beginsWithName ? message : message.charAt(0).toUpperCase() + message.slice(1)) +
    (/[.?!:]$/.test(message) ? "" : ".")
  );
}

export function ago(then: number, now: number): string {
  const minutes = Math.floor((now - then) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${counted(minutes, "minute")} ago`;
  if (minutes < 24 * 60) return `${counted(Math.floor(minutes / 60), "hour")} ago`;
  return `${counted(Math.floor(minutes / (24 * 60)), "day")} ago`;
}

/** Joins the class names that apply. */
export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
