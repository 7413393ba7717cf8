/** The address of the reference, or of a pass's page in it. */
export function referenceOf(pass?: string): string {
  return pass ? `#reference/${encodeURIComponent(pass)}` : "#reference";
}

/** The pass that a fragment names, "" for the index, or undefined if it is not the reference's. */
export function passIn(fragment: string): string | undefined {
  return /^#reference(?:\/|$)(.*)/.exec(fragment)?.[1];
}
