import { figure } from "../ui/format";
import type { Traced } from "./trace";

/** A canvas of this size works in every browser. */
const largest = { side: 16_384, area: 2 ** 26 };

/** At twice the size, which is sharp on a slide, or as near to that as a canvas allows. */
export async function pngOf({ svg, width, height }: Traced): Promise<Uint8Array<ArrayBuffer>> {
  const scale = Math.min(2, largest.side / Math.max(width, height), Math.sqrt(largest.area / (width * height)));
  if (scale < 0.75)
    throw new Error(`${figure(width)} by ${figure(height)} pixels is too large for a PNG; save it as SVG`);
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
