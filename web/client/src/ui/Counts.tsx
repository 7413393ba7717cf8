import type { Counts as LineCounts } from "../protocol";
import { figure } from "./format";

const brief = (count: number) => (count < 10_000 ? count : `${Math.round(count / 1000)}k`);

export function Counts({ added, removed, changed }: LineCounts) {
  const label = `Lines: ${figure(added)} added, ${figure(removed)} removed, ${figure(changed)} changed`;
  return (
    <span class="counts" role="img" aria-label={label} title={label}>
      {added > 0 && <span class="added">+{brief(added)}</span>}
      {removed > 0 && <span class="removed">−{brief(removed)}</span>}
      {changed > 0 && <span class="changed">~{brief(changed)}</span>}
    </span>
  );
}
