export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Attributes = Record<string, string | number | undefined | false>;

/** Sheet is an SVG group that is drawn on in the page's coordinates. */
export interface Sheet {
  group: Element;
  /** What lies outside this is hidden on the page. */
  clip: Rect;
  /** Grows with all that is drawn. */
  bounds: Rect;
}

export function make(tag: string, attributes: Attributes = {}, parent?: Element): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "number") element.setAttribute(name, String(rounded(value)));
    else if (value) element.setAttribute(name, value);
  }
  parent?.append(element);
  return element;
}

export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

export function overlap(a: Rect, b: Rect): Rect {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return { left, top, right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

export function isEmpty({ left, top, right, bottom }: Rect): boolean {
  return right <= left || bottom <= top;
}

export function inset({ left, top, right, bottom }: Rect, by: number): Rect {
  return { left: left + by, top: top + by, right: right - by, bottom: bottom - by };
}

export function cover({ bounds }: Sheet, { right, bottom }: Rect) {
  bounds.right = Math.max(bounds.right, right);
  bounds.bottom = Math.max(bounds.bottom, bottom);
}

export function drawRect(sheet: Sheet, whole: Rect, attributes: Attributes) {
  const rect = overlap(whole, sheet.clip);
  if (isEmpty(rect)) return;
  const { left: x, top: y, right, bottom } = rect;
  make("rect", { x, y, width: right - x, height: bottom - y, ...attributes }, sheet.group);
  cover(sheet, rect);
}

const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const colours = new Map<string, [string, number]>();

/** Any colour of CSS as the hexadecimal and the opacity that every reader of SVG knows; nothing if it is transparent. */
export function paint(property: "fill" | "stroke", colour: string): Attributes | undefined {
  if (colour === "none") return undefined;
  const [hex, opacity] = colours.get(colour) ?? plainColour(colour);
  colours.set(colour, [hex, opacity]);
  return opacity > 0 ? { [property]: hex, [`${property}-opacity`]: opacity < 1 && opacity } : undefined;
}

function plainColour(colour: string): [string, number] {
  if (!canvas) throw new Error("this browser has no canvas");
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return [`#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`, alpha / 255];
}

export function measure(font: string, text: string): TextMetrics {
  if (!canvas) throw new Error("this browser has no canvas");
  canvas.font = font;
  return canvas.measureText(text);
}
