// Prints the recipes for the requests on standard input. e2e/reference runs their commands.
import { readFileSync } from "node:fs";
import { withLLVM } from "../src/reproduce/llvm";
import { withPasslens } from "../src/reproduce/passlens";
import type { Request } from "../src/reproduce/request";

const { description, runs }: { description: Request["description"]; runs: Request[] } = JSON.parse(
  readFileSync(0, "utf8"),
);
const recipes = runs.map((run) =>
  run.module.steps.map((_, step) => {
    const request = { ...run, description, step };
    return { passlens: withPasslens(request), llvm: withLLVM(request) };
  }),
);
console.log(JSON.stringify(recipes));
