import type { Step } from "../protocol";

/** Where llc is nearest to a step whose pass it has under another name, or not at all: at -O2, and at -O0. */
const standIns: Record<string, [string, string?]> = {
  "lower-switch": ["lowerswitch"],
  "two-address-instruction": ["twoaddressinstruction"],
  "expand-variadics": ["nvptx-lower-ctor-dtor"],
  "amdgpu-codegenprepare": ["amdgpu-codegenprepare", "atomic-expand"],
  "register-coalescer": ["register-coalescer", "twoaddressinstruction"],
  "sgpr-regalloc": ["virtregrewriter", "regallocfast"],
  "vgpr-regalloc": ["virtregrewriter,2", "regallocfast,2"],
  "branch-folder": ["branch-folder", "postrapseudos"],
  "spirv-lower-builtins": ["spirv-regularizer"],
  "spirv-lower-intrinsics": ["prepare-functions"],
  "spirv-deduce-pointees": ["emit-intrinsics"],
  "spirv-isel": ["instruction-select"],
  "spirv-decorate": ["instruction-select"],
  "spirv-cleanup-branches": ["finalize-isel"],
  "spirv-expand-pseudos": ["postrapseudos"],
  "spirv-module-analysis": ["postrapseudos"],
};

/** Passes that llc has only when it optimises. */
const onlyAtO2 = ["nvptx-lower-alloca", "infer-address-spaces", "stack-coloring"];

/** The optimiser's passes in llc's pipeline for NVPTX, by their occurrence in ours. */
const optimisers: Record<string, string[]> = { sroa: ["sroa", "sroa,1"], "early-cse": ["early-cse", "early-cse,2"] };

/** The value of llc's -stop-after that is nearest to a step; undefined if llc has no such point. */
export function stopAfter({ pass, occurrence = 0 }: Step, owners: string[], backend: string, isO0: boolean) {
  const [atO2, atO0 = atO2] = standIns[pass] ?? [pass];
  if (pass === "lower-switch" && backend === "amdgpu") return atO2;
  if (owners.length === 0) return backend === "nvptx" && !isO0 ? optimisers[pass]?.[occurrence] : undefined;
  if (!owners.includes(backend) || (isO0 && onlyAtO2.includes(pass))) return undefined;
  return isO0 ? atO0 : atO2;
}
