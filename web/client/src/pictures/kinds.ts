import type { ComponentType } from "preact";
import type { LayoutKind, Picture } from "../protocol";
import type { Screen, Spot } from "../state/screen";
import { bytes, counted } from "../ui/format";

/** Drawing is the code for one kind of picture. It is fetched when that kind is first shown or explained. */
export interface Drawing {
  /** The tab's content. The screen has no layout if the function has no picture of this kind. */
  View: ComponentType<{ screen: Screen }>;
  /** Stands in the Why panel for an item of such a layout. Without it, the item's place and remarks are given. */
  Reasons?: ComponentType<{ spot: Spot; screen: Screen }>;
}

interface PictureKind {
  /** The `view` of a link. */
  tab: string;
  title: string;
  /** What it is a picture of, as in "Show the frame". */
  noun: string;
  /** Stands beside the function in the picker, and on the step that made the picture. */
  badge(picture: Picture): string;
  load(): Promise<Drawing>;
}

/** In the order of their tabs. A layout of any other kind is not shown. */
export const pictureKinds: Partial<Record<LayoutKind, PictureKind>> = {
  "coroutine-frame": {
    tab: "frame",
    title: "Frame",
    noun: "frame",
    badge: ({ size }) => `frame of ${bytes(size)}`,
    load: () => import("../frame/FrameView").then(({ FrameView }) => ({ View: FrameView })),
  },
  "stack-frame": {
    tab: "stack",
    title: "Stack",
    noun: "stack",
    badge: ({ size }) => (size ? `stack of ${bytes(size)}` : "no stack"),
    load: () => import("../stack"),
  },
  spills: {
    tab: "spills",
    title: "Spills",
    noun: "map of spills",
    badge: ({ spilled }) => (spilled ? counted(spilled, "spill slot") : "no spills"),
    load: () => import("../spills"),
  },
  "spirv-module": {
    tab: "module",
    title: "Module",
    noun: "module",
    badge: ({ size }) => `module of ${bytes(size)}`,
    load: () => import("../module"),
  },
};

export function kindOfTab(tab?: string): LayoutKind | undefined {
  return (Object.keys(pictureKinds) as LayoutKind[]).find((kind) => pictureKinds[kind]?.tab === tab);
}
