import { clangVersion } from "../clang/languages";
import type { Diagnostic } from "../protocol";

/** Alert is about something that the user tried to open. */
export interface Alert extends Diagnostic {
  title: string;
  severity: "error" | "notice";
}

export function otherVersion(made: string, modelled: string, carrier = "link"): Alert {
  return {
    severity: "notice",
    title: `This ${carrier} was made for LLVM ${made}`,
    message: `This page models LLVM ${modelled}, so the result may differ from what the ${carrier}'s author saw.`,
  };
}

export function otherClang(made: string): Alert {
  return {
    severity: "notice",
    title: `This was last compiled by clang ${made}`,
    message: `This page has ${clangVersion}, so the result may differ from what was seen then.`,
  };
}
