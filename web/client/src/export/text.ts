import { pixels } from "./css";
import { type Attributes, cover, make, measure, paint, type Rect, type Sheet } from "./sheet";

/** Flow is the line of a block that was last written to. What follows directly joins it, so a line stays one text. */
export interface Flow {
  text?: Element;
  baseline?: number;
  end?: number;
}

interface Piece extends Rect {
  words: string;
}

export function fontOf(style: CSSStyleDeclaration) {
  const { fontFamily, fontSize, fontStyle, fontWeight } = style;
  const look: Attributes = {
    "font-family": fontFamily.replaceAll('"', "'"),
    "font-size": pixels(fontSize),
    "font-weight": Number(fontWeight) >= 600 && "bold",
    "font-style": fontStyle === "italic" && fontStyle,
  };
  return { look, space: measure(`${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`, " ") };
}

/** XML has no way to write most control characters. */
export function writable(text: string): string {
  return text.replace(/[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, "\uFFFD");
}

export function drawText(sheet: Sheet, node: Text, style: CSSStyleDeclaration, flow: Flow) {
  const fill = node.data.trim() && paint("fill", style.color);
  if (!fill) return;
  const { look, space } = fontOf(style);
  const decoration = style.textDecorationLine === "line-through" && "line-through";
  for (const piece of piecesOf(node, sheet.clip, 1.5 * space.width)) {
    const spaced = style.whiteSpace.startsWith("pre") ? piece.words : piece.words.replace(/\s+/g, " ");
    const words = style.textTransform === "uppercase" ? spaced.toUpperCase() : spaced;
    const baseline = piece.top + space.fontBoundingBoxAscent;
    const gap = (piece.left - (flow.end ?? 0)) / space.width;
    const spaces = Math.round(gap);
    const follows = Math.abs(baseline - (flow.baseline ?? -1)) < 1 && spaces >= 0 && Math.abs(gap - spaces) < 0.2;
    const text = follows && flow.text ? flow.text : make("text", { x: piece.left, y: baseline });
    const span = make("tspan", { ...look, ...fill, "text-decoration": decoration }, text);
    span.textContent = " ".repeat(text === flow.text ? spaces : 0) + writable(words);
    // This also lifts a line above the backgrounds that were drawn since it began.
    sheet.group.append(text);
    Object.assign(flow, { text, baseline, end: piece.right });
    cover(sheet, piece);
  }
}

/** The lines that a text was broken into. One that the page cuts off ends in an ellipsis, which needs some room. */
function piecesOf(node: Text, clip: Rect, room: number): Piece[] {
  const { data } = node;
  const range = new Range();
  const rectsOf = (from: number, to: number) => {
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()];
  };
  const isShown = ({ left, top, bottom }: Rect) =>
    left > clip.left - 1 && top + bottom > 2 * clip.top && top + bottom < 2 * clip.bottom;
  const pieceOf = (words: string, { left, top, right, bottom }: Rect) => ({ words, left, top, right, bottom });
  const [start, end] = [data.length - data.trimStart().length, data.trimEnd().length];
  const [only, second] = rectsOf(start, end);
  if (!only || only.left > clip.right) return [];
  const isCut = (second ? range.getBoundingClientRect() : only).right > clip.right + 0.5;
  if (!second && !isCut && isShown(only)) return [pieceOf(data.slice(start, end), only)];

  const pieces: Piece[] = [];
  let at = start;
  for (const character of data.slice(start, end)) {
    const rect = rectsOf(at, at + character.length).at(-1);
    at += character.length;
    if (!rect || !isShown(rect)) continue;
    const last = pieces.at(-1);
    const line = last && Math.abs(last.top - rect.top) < rect.height / 2 ? last : undefined;
    const ends = isCut && rect.right > clip.right - room;
    if (line) Object.assign(line, { words: line.words + (ends ? "…" : character), right: rect.right });
    else if (character.trim()) pieces.push(pieceOf(ends ? "…" : character, rect));
    if (ends) break;
  }
  return pieces;
}
