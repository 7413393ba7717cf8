// What the engine has: passes, ready pipelines, examples and targets.

export interface Description {
  llvm: string;
  passes: PassInfo[];
  pipelines: ReadyPipeline[];
  examples: Example[];
  targets: TargetInfo[];
  inputBytes: number;
  logBytes: number;
}

export interface TargetInfo {
  name: string;
  title: string;
  triples: string[];
  cpus?: string[];
  features?: string[];
  flags?: TargetFlag[];
}

export interface TargetFlag {
  name: string;
  purpose: string;
  default?: number;
  /** Whether it is another way to give features, and no number. */
  features?: boolean;
}

export interface Target {
  triple?: string;
  cpu?: string;
  features?: string;
  level?: "O0" | "O2";
  flags?: Record<string, number>;
}

export type Fidelity = "same-result" | "own-choices" | "imported";

export interface PassInfo {
  name: string;
  purpose: string;
  fidelity: Fidelity;
  scope: "module" | "cgscc" | "function" | "loop";
  options?: PassOption[];
  /** The back ends that the pass belongs to, if it is no pass of the optimiser. */
  targets?: string[];
}

export interface PassOption {
  name: string;
  purpose: string;
  number?: boolean;
  caveat?: string;
}

export interface ReadyPipeline {
  title: string;
  pipeline: string;
}

export interface ExampleRef {
  name: string;
  revision: number;
}

export interface Example extends ExampleRef {
  group: string;
  title: string;
  summary: string;
  pipeline?: string;
  target?: Target;
}
