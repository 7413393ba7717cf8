import assert from "node:assert/strict";
import { test } from "node:test";
import type { LinkState, Module, Step, Trace } from "../src/protocol";
import { locate, neighbourStep } from "../src/state/place";

const changes = (unit: string): Step["changes"] => [{ unit, status: "changed", added: 1, removed: 0, changed: 0 }];
const step = (pass: string, more: Partial<Step> = {}): Step => ({ pass, title: pass, level: "ir", ...more });
const unit = (name: string, first = 0) => ({ name, label: name, first, last: 4 });

const module: Module = {
  name: "input",
  units: [unit("globals"), unit("@main"), unit("@gen"), unit("@gen.resume", 3)],
  steps: [
    step("input"),
    step("dce", { changes: changes("@main") }),
    step("coro-early"),
    step("coro-split", {
      changes: changes("@gen"),
      pictures: [{ kind: "coroutine-frame", function: "@gen", parts: ["@gen.resume"], size: 24, align: 8 }],
    }),
    step("dce", { occurrence: 1, changes: changes("@gen") }),
  ],
};
const trace: Trace = { version: 1, llvm: "22.1", pipeline: "", modules: [module] };

function where(view: Partial<LinkState>, within = trace) {
  const place = locate(within, { pipeline: "", ...view });
  return place && `${place.unit.name} ${place.from}-${place.step} ${place.tab}`;
}

test("a view that names nothing opens on the first picture", () => {
  assert.equal(where({}), "@gen 2-3 frame");
});

test("the function does not change with the step", () => {
  assert.equal(where({ step: { pass: "dce" } }), "@gen 0-1 diff");
  assert.equal(where({ step: { pass: "dce", occurrence: 1 } }), "@gen 3-4 diff");
});

test("a frame can be shown from its step on, also for the parts", () => {
  assert.equal(
    where({ view: "frame", step: { pass: "dce", occurrence: 1 }, unit: "@gen.resume" }),
    "@gen.resume 3-4 frame",
  );
  assert.equal(where({ view: "frame", step: { pass: "input" } }), "@gen 0-0 diff");
});

test("only an earlier step is compared with", () => {
  assert.equal(where({ from: { pass: "input" } }), "@gen 0-3 frame");
  assert.equal(where({ from: { pass: "coro-split" }, step: { pass: "dce" } }), "@gen 0-1 diff");
});

test("after a failure the last step that ran is shown", () => {
  const failed: Trace = { ...trace, error: { in: "input", message: "unsupported" } };
  assert.equal(where({ step: { pass: "gvn" } }, failed), "@gen 3-4 diff");
  assert.equal(where({}, { ...failed, modules: null }), null);
});

test("stepping skips passes that did nothing and stops at the ends", () => {
  assert.equal(neighbourStep(module, 1, 1), 3);
  assert.equal(neighbourStep(module, 3, -1), 1);
  assert.equal(neighbourStep(module, 1, -1), 0);
  assert.equal(neighbourStep(module, 4, 1), undefined);
});

const compiled: Module = {
  ...module,
  output: { language: "ptx", file: "k.ptx", step: 4 },
  steps: [
    ...module.steps.slice(0, 3),
    step("prolog", {
      level: "mir",
      pictures: [
        { kind: "stack-frame", function: "@main", size: 0, align: 1 },
        { kind: "stack-frame", function: "@gen", size: 8, align: 8 },
      ],
    }),
    step("print", { level: "asm" }),
  ],
};
const compiledTrace: Trace = { ...trace, modules: [compiled] };

test("only the tabs that apply are offered", () => {
  assert.deepEqual(locate(trace, { pipeline: "" })?.tabs, ["diff", "frame", "graph", "run"]);
  assert.deepEqual(locate(compiledTrace, { pipeline: "" })?.tabs, ["diff", "stack", "graph", "run", "output"]);
  const refused = {
    ...trace,
    target: { triple: "nvptx64" },
    modules: [{ ...module, steps: module.steps.slice(0, 2) }],
  };
  assert.deepEqual(locate(refused, { pipeline: "" })?.tabs, ["diff", "graph", "run"]);
  assert.equal(where({ view: "stack" }), "@gen 2-3 frame");
});

test("a compiled module opens on a stack that has something in it", () => {
  assert.equal(where({}, compiledTrace), "@gen 2-3 stack");
});

test("the output is shown only once it is printed", () => {
  assert.equal(where({ view: "output", step: { pass: "print" } }, compiledTrace), "@gen 3-4 output");
  assert.equal(where({ view: "output", step: { pass: "gone" } }, compiledTrace), "@gen 3-4 output");
  assert.equal(where({ view: "output", step: { pass: "prolog" } }, compiledTrace), "@gen 2-3 diff");
});
