interface Embedding {
  /** A link to the explorer. */
  url: string;
  title: string;
  isEditable: boolean;
}

/** The HTML of an iframe that shows what a link does. */
export function snippetOf({ url, title, isEditable }: Embedding): string {
  const source = new URL(`embed.html${isEditable ? "?editable" : ""}${new URL(url).hash}`, url);
  const attributes = {
    src: source.href,
    title: `passlens: ${title}`,
    width: "100%",
    height: "600",
    loading: "lazy",
    allow: "clipboard-write",
    style: "border: 1px solid #8886",
  };
  const quoted = (value: string) => value.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${quoted(value)}"`);
  return `<iframe ${written.join(" ")}></iframe>`;
}
