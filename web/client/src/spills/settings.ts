import type { Target } from "../protocol";

export const sgprBudget = "amdgpu-num-sgpr";
export const vgprBudget = "amdgpu-num-vgpr";
export const spillsToLanes = "amdgpu-spill-sgpr-to-vgpr";

/** Waves of 32 came with gfx10. */
export function hasWave32(cpu: string): boolean {
  return /^gfx1\d{3}/.test(cpu);
}

/** The other features stay. Without a size, the processor's own applies. */
export function withWaveSize({ features = "" }: Target, size?: number): Partial<Target> {
  const others = features.split(",").filter((feature) => feature && !feature.includes("wavefrontsize"));
  return { features: [...others, ...(size ? [`+wavefrontsize${size}`] : [])].join(",") || undefined };
}

export function withProcessor(target: Target, cpu: string): Partial<Target> {
  return { cpu, ...(hasWave32(cpu) === hasWave32(target.cpu ?? "") ? {} : withWaveSize(target)) };
}

/** The other flags stay. Without a value, the flag is taken away. */
export function withFlag({ flags }: Target, name: string, value?: number): Partial<Target> {
  const entries = Object.entries(flags ?? {}).filter(([other]) => other !== name);
  if (value !== undefined) entries.push([name, value]);
  return { flags: entries.length ? Object.fromEntries(entries) : undefined };
}
