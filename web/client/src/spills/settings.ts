import type { Target } from "../protocol";
import { featureList } from "../target/choice";

export const sgprBudget = "amdgpu-num-sgpr";
export const vgprBudget = "amdgpu-num-vgpr";
export const spillsToLanes = "amdgpu-spill-sgpr-to-vgpr";

/** Waves of 32 came with gfx10. */
export function hasWave32(cpu: string): boolean {
  return /^gfx1\d{3}/.test(cpu);
}

/** The other features stay. Without a size, the processor's own applies. */
export function withWaveSize({ features }: Target, size?: number): Partial<Target> {
  const others = featureList(features).filter((feature) => !feature.includes("wavefrontsize"));
  return { features: [...others, ...(size ? [`+wavefrontsize${size}`] : [])].join(",") || undefined };
}

export function withProcessor(target: Target, cpu: string): Partial<Target> {
  return { cpu, ...(hasWave32(cpu) === hasWave32(target.cpu ?? "") ? {} : withWaveSize(target)) };
}
