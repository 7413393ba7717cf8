import type { Fidelity } from "../protocol";

const fidelities: Record<Fidelity, { sign: string; claim: (llvm: string) => string }> = {
  "same-result": { sign: "=", claim: (llvm) => `Same result as LLVM\u00a0${llvm}` },
  "own-choices": { sign: "≈", claim: () => "Same meaning as LLVM, own choices" },
  imported: { sign: "→", claim: () => "Imported from a real compiler" },
};

export function FidelityLine({ fidelity, llvm }: { fidelity: Fidelity; llvm: string }) {
  const { sign, claim } = fidelities[fidelity];
  return (
    <p class={`fidelity ${fidelity}`}>
      <b aria-hidden="true">{sign}</b> <span>{claim(llvm)}</span>
    </p>
  );
}
