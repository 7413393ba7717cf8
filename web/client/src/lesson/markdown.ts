import MarkdownIt, { type Token } from "markdown-it";
import { Mistake } from "./model";

/** Node is a piece of Markdown with its line. Nothing is ever made into HTML text. */
export interface Node {
  /** markdown-it's name for it, less "_open". */
  type: string;
  tag: string;
  line: number;
  /** Of text, code or a fence. */
  text: string;
  /** The words after a fence's backticks. */
  info: string[];
  attributes: Map<string, string>;
  children: Node[];
}

const deepest = 16;

// markdown-it drops in silence what is nested past its limit, so that is set above ours.
const markdown = new MarkdownIt({ html: false, maxNesting: 2 * deepest });
// prose.ts decides which links are kept.
markdown.validateLink = () => true;

export function parseBlocks(text: string): Node[] {
  const tokens = markdown.parse(text, {});
  const lines = text.split("\n");
  for (const { type, map, markup } of tokens) {
    if (type !== "fence" || !map) continue;
    if (map[1] - map[0] < 2 || !lines[map[1] - 1]?.includes(markup)) {
      throw new Mistake(map[0] + 1, `this block has no closing ${markup.slice(0, 8)}`);
    }
  }
  return treeOf(tokens, 1, 0);
}

export function parseInline(text: string, line: number): Node[] {
  return treeOf(markdown.parseInline(text, {})[0]?.children ?? [], line, 0);
}

function treeOf(tokens: Token[], firstLine: number, depth: number): Node[] {
  const top: Node[] = [];
  const open: Node[] = [];
  let line = firstLine;
  for (const token of tokens) {
    const siblings = open.at(-1)?.children ?? top;
    if (token.map) line = token.map[0] + 1;
    if (depth + open.length > deepest) throw new Mistake(line, `this is nested more than ${deepest} levels deep`);
    const inner = treeOf(token.children ?? [], line, depth + open.length);
    if (token.nesting < 0) {
      open.pop();
    } else if (token.type === "inline") {
      for (const node of inner) siblings.push(node);
    } else {
      const node: Node = {
        type: token.type.replace(/_open$/, ""),
        tag: token.tag,
        line,
        text: token.content,
        info: token.info.split(/\s+/).filter(Boolean),
        attributes: new Map(token.attrs?.map(([name, value]) => [name, String(value)])),
        children: inner,
      };
      siblings.push(node);
      if (token.nesting > 0) open.push(node);
      if (token.type.endsWith("break")) line++;
    }
  }
  return top;
}

export function wordsOf(nodes: Node[]): string {
  return nodes.map((node) => (node.type.endsWith("break") ? " " : node.text || wordsOf(node.children))).join("");
}

export function isFence(node: Node, word: string): boolean {
  return node.type === "fence" && node.info.some((each) => each.toLowerCase() === word);
}

/** The lines of a fence that are not blank, each with its number in the file. */
export function linesOf(fence: Node): { text: string; line: number }[] {
  return fence.text
    .split("\n")
    .map((text, index) => ({ text, line: fence.line + 1 + index }))
    .filter(({ text }) => text.trim());
}

export interface Section {
  heading: Node;
  title: string;
  body: Node[];
}

/** Cuts nodes at the headings that begin a section. */
export function sectionsOf(nodes: Node[], begins: (heading: Node) => boolean): { lead: Node[]; sections: Section[] } {
  const lead: Node[] = [];
  const sections: Section[] = [];
  for (const node of nodes) {
    if (node.type === "heading" && begins(node)) {
      sections.push({ heading: node, title: wordsOf(node.children).trim(), body: [] });
    } else {
      (sections.at(-1)?.body ?? lead).push(node);
    }
  }
  return { lead, sections };
}
