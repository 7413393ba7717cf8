/** A log up to this size is an input like any other: it has a draft and fits a link. */
export const largestEdited = 1 << 20;

/** As in the engine, a log has two headers, and the first comes in its first mebibyte. One header may be a comment. */
export async function isLargeLog(file: Blob, inputBytes: number): Promise<boolean> {
  if (file.size <= largestEdited) return false;
  const [first, second] = (await file.slice(0, inputBytes).text()).matchAll(/^(?:[;#] )?\*{3} IR /gm);
  return first !== undefined && first.index < 1 << 20 && (second !== undefined || file.size > inputBytes);
}
