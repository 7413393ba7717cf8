import { layOut } from "./layout";
import type { Shape } from "./shape";

self.onmessage = ({ data }: MessageEvent<Shape>) => self.postMessage(layOut(data));
