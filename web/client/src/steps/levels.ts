import type { Step } from "../protocol";

export const levels: Record<Step["level"], string> = { ir: "IR", mir: "Machine IR", asm: "Assembly" };
