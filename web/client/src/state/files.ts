import type { Description, Diagnostic } from "../protocol";
import type { Header } from "../source/protocol";
import { mebibytes } from "../ui/format";
import type { Alert } from "./alerts";

export function tooLarge(file: File, isLog: boolean, { inputBytes, logBytes }: Description): Diagnostic {
  const limit = isLog ? `a log is ${mebibytes(logBytes)}` : `an input is ${mebibytes(inputBytes)}`;
  return {
    message: `It is ${mebibytes(file.size)}, and the limit for ${limit}.`,
    hint: isLog
      ? "-print-changed in place of -print-after-all, or -filter-print-funcs=NAME, makes a much smaller one."
      : undefined,
  };
}

/** By its first words. No link is longer than twice the largest input. */
export async function isWorkspaceFile(file: File, inputBytes: number): Promise<boolean> {
  return file.size <= 2 * inputBytes && (await file.slice(0, 32).text()).startsWith("passlens workspace");
}

/** By the magic number, in either byte order. */
export function isSPIRV(bytes: Uint8Array): boolean {
  return ["3,2,35,7", "7,35,2,3"].includes(bytes.subarray(0, 4).join());
}

export function decode(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Gives an alert if one of them cannot be read. */
export async function readHeaders(files: File[], description: Description): Promise<Header[] | Alert> {
  const headers: Header[] = [];
  for (const file of files) {
    const refusal = (why: Diagnostic): Alert => ({ ...why, title: `${file.name} was not opened`, severity: "error" });
    if (file.size > description.inputBytes) return refusal(tooLarge(file, false, description));
    const bytes = await file.arrayBuffer().catch(() => undefined);
    const text = bytes && decode(new Uint8Array(bytes));
    if (text === undefined) return refusal({ message: "It cannot be read as UTF-8 text." });
    headers.push({ name: file.name, text });
  }
  return headers;
}
