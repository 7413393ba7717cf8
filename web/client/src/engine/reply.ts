import type { Diff, Reply, Row } from "../protocol";

const diffHead = '{"result":{"rows":[';
/** No string can hold this, since it would have its quotes escaped. */
const betweenRows = ',{"status":';

/** Parses a reply. A long diff is taken in pieces of about so many characters, with other tasks between them. */
export async function parseReply(bytes: Uint8Array, piece = 1 << 19): Promise<Reply> {
  const text = new TextDecoder().decode(bytes);
  if (text.length < piece || !text.startsWith(diffHead)) return JSON.parse(text);
  const pieces: Row[][] = [];
  let at = diffHead.length;
  for (let end = text.indexOf(betweenRows, at + piece); end >= 0; end = text.indexOf(betweenRows, at + piece)) {
    pieces.push(JSON.parse(`[${text.slice(at, end)}]`));
    at = end + 1;
    await new Promise((resolve) => setTimeout(resolve));
  }
  const { result }: { result: Diff } = JSON.parse(diffHead + text.slice(at));
  return { result: { ...result, rows: ([] as Row[]).concat(...pieces, result.rows ?? []) } };
}
