import { render, type VNode } from "preact";
import { type Traced, trace } from "./trace";

/** Subject is a picture that can be saved. */
export interface Subject {
  name: string;
  /** The elements on screen that make it up. */
  parts: Element[];
  /** The view that they are in, whose styles they need. */
  root: Element;
  /** For a part that draws only what is in sight: all of it. */
  whole?: { of: Element; draw(): VNode };
  /** In pixels; by default, about that of the view. */
  width?: number;
}

const leastWidth = 720;

/** Lays a copy of a picture out by itself, unseen and with nothing scrolled away, and traces that. */
export function capture(subject: Subject, caption: string): Traced {
  const stage = Object.assign(document.createElement("div"), { className: "export-stage", inert: true });
  const heading = Object.assign(document.createElement("p"), { className: "export-caption", textContent: caption });
  const content = copyOf(subject.root, subject);
  if (!(content instanceof HTMLElement)) throw new Error("the picture has left the screen");
  content.style.width = `${subject.width ?? Math.max(subject.root.clientWidth, leastWidth)}px`;
  stage.append(heading, content);
  document.body.append(stage);
  try {
    unfold(stage);
    solidifyPseudoElements(stage);
    return trace(stage, caption);
  } finally {
    stage.remove();
  }
}

function copyOf(element: Element, subject: Subject): Node | undefined {
  const { parts, whole } = subject;
  if (element === whole?.of) {
    const host = document.createElement("div");
    render(whole.draw(), host);
    const copy = host.firstChild?.cloneNode(true);
    render(null, host);
    return copy;
  }
  if (parts.includes(element)) return withChoices(element);
  if (![...parts, whole?.of].some((part) => element.contains(part ?? null))) return undefined;
  const copy = element.cloneNode(false);
  for (const child of element.children) {
    const kept = copyOf(child, subject);
    if (kept) copy.appendChild(kept);
  }
  return copy;
}

/** A copy in which each menu is the text of its choice. */
function withChoices(element: Element): Element {
  const copy = element.cloneNode(true) as Element;
  const chosen = [...element.querySelectorAll("select")].map((menu) => menu.selectedOptions[0]?.text);
  for (const [index, menu] of copy.querySelectorAll("select").entries())
    menu.replaceWith(Object.assign(document.createElement("span"), { textContent: chosen[index] }));
  return copy;
}

function unfold(stage: Element) {
  for (const section of stage.querySelectorAll<HTMLDetailsElement>(".frame-section")) section.open = true;
  for (const closed of stage.querySelectorAll("details:not([open])")) closed.remove();
  const scrollers = [...stage.querySelectorAll<HTMLElement>("*")].filter((element) =>
    /auto|scroll/.test(getComputedStyle(element).overflow),
  );
  for (const { style } of scrollers) Object.assign(style, { overflow: "visible", height: "auto", maxHeight: "none" });
}

/** A script cannot measure ::before and ::after, so each is replaced by an element that looks the same. */
function solidifyPseudoElements(stage: Element) {
  const found = [...stage.querySelectorAll("*")].flatMap((element) =>
    ["::before", "::after"].flatMap((pseudo) => {
      const style = getComputedStyle(element, pseudo);
      if (!style.content.startsWith('"')) return [];
      const span = document.createElement("span");
      for (const name of style) if (name !== "content") span.style.setProperty(name, style.getPropertyValue(name));
      span.textContent = /^"(.*?)"/.exec(style.content)?.[1] ?? "";
      return [{ element, pseudo, span }];
    }),
  );
  stage.classList.add("solid");
  for (const { element, pseudo, span } of found) element[pseudo === "::before" ? "prepend" : "append"](span);
}
