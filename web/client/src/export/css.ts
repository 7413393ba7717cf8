/** Splits a computed value at a separator that is outside all brackets. */
export function split(value: string, separator: "," | " "): string[] {
  const parts = [""];
  let depth = 0;
  for (const sign of value) {
    depth += Number(sign === "(") - Number(sign === ")");
    if (sign === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += sign;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** A computed length in pixels: a number, a share of the whole, or the sum, max() or min() of such. */
export function pixels(length: string, whole = 0): number {
  const terms = [...length.matchAll(/(-\s*)?([\d.]+(?:e-?\d+)?)(%?)/g)].map(
    ([, minus, number, percent]) => (minus ? -1 : 1) * Number(number) * (percent ? whole / 100 : 1),
  );
  if (length.startsWith("max(")) return Math.max(...terms);
  return length.startsWith("min(") ? Math.min(...terms) : terms.reduce((sum, term) => sum + term, 0);
}
