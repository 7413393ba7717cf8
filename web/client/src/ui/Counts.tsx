import type { Counts as LineCounts } from "../protocol";
import { figure } from "./format";

export function Counts({ added, removed, changed }: LineCounts) {
  const label = `Lines: ${figure(added)} added, ${figure(removed)} removed, ${figure(changed)} changed`;
  return (
    <span class="counts" role="img" aria-label={label} title={label}>
      {added > 0 && <span class="added">+{figure(added)}</span>}
      {removed > 0 && <span class="removed">−{figure(removed)}</span>}
      {changed > 0 && <span class="changed">~{figure(changed)}</span>}
    </span>
  );
}
