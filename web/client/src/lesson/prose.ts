import { type Node, wordsOf } from "./markdown";
import { readMeasure } from "./measures";
import { Mistake, noting, type Piece, type Prose, plainTags } from "./model";
import { readSettings, splitSettings } from "./settings";

const directives = ["input", "show", "check", "answer"];

/** Makes prose of Markdown, keeping only what is known to be harmless. */
export function proseOf(nodes: Node[], mistakes: Mistake[]): Prose {
  return nodes.flatMap((node) => noting(mistakes, () => pieceOf(node, mistakes)) ?? []);
}

function pieceOf(node: Node, mistakes: Mistake[]): Piece | Prose {
  switch (node.type) {
    case "text":
      return node.text;
    case "softbreak":
      return " ";
    case "code_inline":
      return { kind: "code", text: node.text };
    case "fence":
    case "code_block":
      return listingOf(node);
    case "image":
      return `[${wordsOf(node.children) || "image"}]`;
    case "link":
      return linkOf(node, proseOf(node.children, mistakes));
  }
  const children = proseOf(node.children, mistakes);
  const tag = node.type === "heading" ? "h4" : plainTags.find((each) => each === node.tag);
  return tag ? { kind: "plain", tag, children, start: Number(node.attributes.get("start")) || undefined } : children;
}

function listingOf(node: Node): Piece {
  const directive = node.info.find((word) => directives.includes(word.toLowerCase()));
  if (directive) {
    const place = { check: "under ### Task", answer: "under ### Question" }[directive] ?? "in a step, before any ###";
    throw new Mistake(node.line, `a block marked “${directive}” belongs ${place}, once, and not in a list or a quote`);
  }
  return { kind: "listing", language: node.info[0] ?? "", text: node.text.trimEnd() };
}

/** A link that is of none of the known kinds is left as its words. */
function linkOf(node: Node, children: Prose): Piece | Prose {
  const url = node.attributes.get("href") ?? "";
  const title = node.attributes.get("title");
  if (url === "#" && title) {
    return { kind: "figure", written: wordsOf(node.children), measure: readMeasure(title, node.line) };
  }
  if (url === "#show") {
    if (!title) throw new Mistake(node.line, 'a #show link needs settings, as in [words](#show "pass: sroa")');
    return { kind: "show", changes: readSettings(splitSettings(title), node.line), children };
  }
  const name = /^(?:\.\/)?([a-z-]+)\.md$/.exec(url)?.[1];
  if (name) return { kind: "lesson", name, children };
  return /^https?:\/\//i.test(url) ? { kind: "web", url, children } : children;
}
