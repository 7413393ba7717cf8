import { pixels, split } from "./css";
import { drawRect, inset, isEmpty, make, overlap, paint, type Rect, rounded, type Sheet } from "./sheet";
import { stripesOf } from "./stripes";

const sides = ["top", "right", "bottom", "left"] as const;

/** Draws what an element has behind its content: background, shadows without blur, border and outline. */
export function drawBox(sheet: Sheet, box: Rect, style: CSSStyleDeclaration) {
  if (isEmpty(box)) return;
  const size = Math.min(box.right - box.left, box.bottom - box.top);
  const corners = [style.borderTopLeftRadius, style.borderTopRightRadius];
  const radius = Math.min(...corners.map((corner) => pixels(corner, size)), size / 2);
  const fill = paint("fill", style.backgroundColor);
  if (fill) drawRect(sheet, box, { rx: radius > 0 && radius, ...fill });
  if (style.backgroundImage !== "none") drawGradients(sheet, box, style);
  drawBorder(sheet, box, radius, style);
  if (style.boxShadow !== "none")
    for (const shadow of split(style.boxShadow, ",")) drawShadow(sheet, box, radius, shadow);
  const outline = lineOf(style, "outline");
  if (outline) drawRect(sheet, inset(box, -pixels(style.outlineOffset) - outline.width / 2), outline.look);
}

function lineOf(style: CSSStyleDeclaration, name: string) {
  const kind = style.getPropertyValue(`${name}-style`);
  if (kind === "none") return undefined;
  const width = pixels(style.getPropertyValue(`${name}-width`));
  const stroke = width > 0 && paint("stroke", style.getPropertyValue(`${name}-color`));
  const dashes = { dashed: `${3 * width} ${2 * width}`, dotted: `${width}` }[kind];
  return stroke
    ? { width, look: { fill: "none", ...stroke, "stroke-width": width, "stroke-dasharray": dashes } }
    : undefined;
}

function drawBorder(sheet: Sheet, box: Rect, radius: number, style: CSSStyleDeclaration) {
  const lines = sides.map((side) => lineOf(style, `border-${side}`));
  const [first] = lines;
  if (first && lines.every((line) => JSON.stringify(line) === JSON.stringify(first)))
    return drawRect(sheet, inset(box, first.width / 2), { rx: radius > 0 && radius, ...first.look });
  const shown = overlap(box, sheet.clip);
  for (const [index, side] of sides.entries()) {
    const line = lines[index];
    if (!line || isEmpty(shown) || shown[side] !== box[side]) continue;
    const middle = inset(box, line.width / 2)[side];
    const { left, top, right, bottom } = shown;
    const [x1, y1, x2, y2] = index % 2 ? [middle, top, middle, bottom] : [left, middle, right, middle];
    make("line", { x1, y1, x2, y2, ...line.look }, sheet.group);
  }
}

/** The pictures use shadows as rings around a box and as bars along one of its sides. */
function drawShadow(sheet: Sheet, box: Rect, radius: number, shadow: string) {
  const [colour = "", ...rest] = split(shadow, " ");
  const [x = 0, y = 0, blur, spread = 0] = rest.map((length) => pixels(length));
  const isInside = rest.includes("inset");
  const [fill, stroke] = [paint("fill", colour), paint("stroke", colour)];
  if (blur || !fill) return;
  if (spread) {
    const ring = inset(box, isInside ? spread / 2 : -spread / 2);
    return drawRect(sheet, ring, { rx: radius > 0 && radius, fill: "none", ...stroke, "stroke-width": spread });
  }
  const { left, top, right, bottom } = box;
  if (isInside && x)
    drawRect(
      sheet,
      overlap(box, { top, bottom, left: x > 0 ? left : right + x, right: x > 0 ? left + x : right }),
      fill,
    );
  if (isInside && y)
    drawRect(
      sheet,
      overlap(box, { left, right, top: y > 0 ? top : bottom + y, bottom: y > 0 ? top + y : bottom }),
      fill,
    );
  if (!isInside && y > 0) drawRect(sheet, { left, right, top: bottom, bottom: bottom + y }, fill);
}

function drawGradients(sheet: Sheet, box: Rect, style: CSSStyleDeclaration) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  // The first layer is on top.
  for (const [layer, image] of [...split(style.backgroundImage, ",").entries()].reverse()) {
    const ofLayer = (list: string) => {
      const values = split(list, ",");
      return values[layer % values.length] ?? "";
    };
    const [across = "auto"] = split(ofLayer(style.backgroundSize), " ");
    const step = across === "auto" ? width : pixels(across, width);
    const first = box.left + pixels(ofLayer(style.backgroundPositionX), width - step);
    const end = ofLayer(style.backgroundRepeat) === "no-repeat" ? first + step : box.right;
    const paths = new Map<string, string>();
    for (let left = first; step > 0 && rounded(end - left) > 0; left += step) {
      const tile = { left, top: box.top, right: left + step, bottom: box.top + height };
      const within = overlap(overlap(tile, box), sheet.clip);
      if (isEmpty(within)) continue;
      for (const { colour, path } of stripesOf(image, tile, within))
        paths.set(colour, (paths.get(colour) ?? "") + path);
    }
    for (const [colour, d] of paths) {
      const fill = paint("fill", colour);
      if (fill) make("path", { d, ...fill }, sheet.group);
    }
  }
}
