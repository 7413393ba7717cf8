import { drawBox } from "./boxes";
import { pixels } from "./css";
import { make, overlap, paint, rounded, type Sheet } from "./sheet";
import { drawText, type Flow, writable } from "./text";
import { drawVectors } from "./vectors";

export interface Traced {
  svg: string;
  width: number;
  height: number;
}

/**
 * Turns what the browser has laid out into plain SVG: rectangles, paths and text, with no style sheet.
 * So a picture has one drawing, the page's, and its export cannot come to differ from it.
 */
export function trace(root: HTMLElement, title: string): Traced {
  const style = getComputedStyle(root);
  const margin = pixels(style.paddingRight);
  const { left, top, right, bottom } = root.getBoundingClientRect();
  const bounds = { left, top, right: right - margin, bottom: bottom - margin };
  const clip = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  const group = make("g");
  drawContent({ group, clip, bounds }, root, style, {});

  const [width, height] = [Math.ceil(bounds.right + margin - left), Math.ceil(bounds.bottom + margin - top)];
  const svg = make("svg", { width, height, viewBox: `${rounded(left)} ${rounded(top)} ${width} ${height}` });
  make("title", {}, svg).textContent = writable(title);
  make("rect", { x: left, y: top, width, height, ...paint("fill", style.backgroundColor) }, svg);
  svg.append(group);
  for (const text of group.querySelectorAll("text")) tidy(text);
  return {
    svg: `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(svg)}\n`,
    width,
    height,
  };
}

/** A line has its font once, and keeps its spaces. */
function tidy(text: Element) {
  text.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  for (const name of ["font-family", "font-size"]) {
    const value = text.firstElementChild?.getAttribute(name);
    if (!value) continue;
    text.setAttribute(name, value);
    for (const span of text.children) if (span.getAttribute(name) === value) span.removeAttribute(name);
  }
}

function drawElement(outer: Sheet, element: Element, flow: Flow) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.opacity === "0") return;
  const sheet = { ...outer };
  if (style.opacity !== "1") sheet.group = make("g", { opacity: style.opacity }, outer.group);
  const isVisible = style.visibility === "visible";
  if (isVisible) for (const box of element.getClientRects()) drawBox(sheet, box, style);
  if (element instanceof SVGSVGElement) return isVisible && drawVectors(sheet, element);
  const isInline = style.display === "inline" || style.display === "contents";
  const clips = /hidden|clip/.test(style.overflowX) || /strict|paint/.test(style.contain);
  if (clips && !isInline) sheet.clip = overlap(outer.clip, element.getBoundingClientRect());
  return drawContent(sheet, element, style, isInline && sheet.group === outer.group ? flow : {});
}

function drawContent(sheet: Sheet, element: Element, style: CSSStyleDeclaration, flow: Flow) {
  for (const child of element.childNodes) {
    if (child instanceof Element) drawElement(sheet, child, flow);
    else if (child instanceof Text && style.visibility === "visible") drawText(sheet, child, style, flow);
  }
}
