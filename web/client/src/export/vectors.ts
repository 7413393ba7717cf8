import { pixels } from "./css";
import { type Attributes, cover, make, paint, rounded, type Sheet } from "./sheet";
import { fontOf, writable } from "./text";

const geometry = ["d", "x", "y", "width", "height", "r", "rx", "cx", "cy", "points", "transform", "marker-end"];
const ofMarker = ["id", "viewBox", "refX", "refY", "markerWidth", "markerHeight", "markerUnits", "orient"];

/** Copies a drawing that is SVG already, with its styles as attributes. */
export function drawVectors(sheet: Sheet, root: SVGSVGElement) {
  const matrix = root.getScreenCTM();
  if (!matrix) return;
  const transform = `matrix(${[matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f].map((n) => +n.toFixed(4))})`;
  let group: Element | undefined;
  for (const child of root.children) {
    // Few programs know of strokes that are not scaled, so such a path is scaled here.
    if (getComputedStyle(child).vectorEffect === "non-scaling-stroke") {
      copy(child, sheet.group)?.setAttribute("d", placed(child.getAttribute("d") ?? "", matrix));
      group = undefined;
    } else {
      group ??= make("g", { transform }, sheet.group);
      copy(child, group);
    }
    if (child instanceof SVGGraphicsElement) cover(sheet, child.getBoundingClientRect());
  }
}

/** Only for paths of M, H and V. */
function placed(path: string, { a, d, e, f }: DOMMatrixReadOnly): string {
  return path.replace(
    /([MHV ])(-?[\d.]+)/g,
    (_, command: string, number: string) =>
      command + rounded("MH".includes(command) ? a * Number(number) + e : d * Number(number) + f),
  );
}

function copy(source: Element, parent: Element): Element | undefined {
  const style = getComputedStyle(source);
  const isMarker = source instanceof SVGMarkerElement;
  if (source instanceof SVGTitleElement || (!isMarker && style.display === "none")) return undefined;
  const own = Object.fromEntries(
    (isMarker ? ofMarker : geometry).map((name) => [name, source.getAttribute(name) ?? false]),
  );
  const attributes = { ...own, opacity: style.opacity !== "1" && style.opacity };
  if (source instanceof SVGTextElement) return copyText(source, style, attributes, parent);
  if (source instanceof SVGGeometryElement)
    return make(
      source.localName,
      { ...attributes, fill: "none", ...paint("fill", style.fill), ...strokeOf(style) },
      parent,
    );
  const group = make(source.localName, attributes, parent);
  for (const child of source.children) copy(child, group);
  return group;
}

function strokeOf(style: CSSStyleDeclaration): Attributes | undefined {
  const stroke = paint("stroke", style.stroke);
  return (
    stroke && {
      ...stroke,
      ...(style.strokeOpacity !== "1" && { "stroke-opacity": style.strokeOpacity }),
      "stroke-width": pixels(style.strokeWidth),
      "stroke-dasharray": style.strokeDasharray !== "none" && style.strokeDasharray.replaceAll("px", ""),
      "stroke-linecap": style.strokeLinecap !== "butt" && style.strokeLinecap,
      "stroke-linejoin": style.strokeLinejoin !== "miter" && style.strokeLinejoin,
    }
  );
}

/** Slide programs know neither dominant-baseline nor paint-order, so the baseline is worked out and a halo is a box. */
function copyText(source: SVGTextElement, style: CSSStyleDeclaration, attributes: Attributes, parent: Element) {
  const { look, space } = fontOf(style);
  const { x, y, width, height } = source.getBBox();
  const halo = paint("fill", style.stroke);
  if (halo) make("rect", { x: x - 3, y, width: width + 6, height, rx: 3, ...halo }, parent);
  const place = { y: y + space.fontBoundingBoxAscent, "text-anchor": style.textAnchor };
  const text = make("text", { ...attributes, ...place, ...look, ...paint("fill", style.fill) }, parent);
  const words = [...source.childNodes].map((node) => (node instanceof Text ? node.data : ""));
  text.textContent = writable(words.join(""));
  return text;
}
