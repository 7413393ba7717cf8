import assert from "node:assert/strict";
import { test } from "node:test";
import { Text } from "@codemirror/state";
import { asksForAnother, changedTarget, targetInUse, withFeature } from "../src/target/choice";

const nvptx = "nvptx64-nvidia-cuda";
const amdgpu = "amdgcn-amd-amdhsa";

test("only what was picked is kept, so the input still chooses the rest", () => {
  assert.deepEqual(changedTarget(undefined, { level: "O0" }, nvptx), { level: "O0" });
  assert.deepEqual(changedTarget({ cpu: "sm_80" }, { flags: { a: 0 } }, nvptx), { cpu: "sm_80", flags: { a: 0 } });
  assert.equal(changedTarget({ cpu: "sm_80", flags: { a: 1 } }, { cpu: "", flags: {} }, nvptx), undefined);
});

test("another back end keeps the level and nothing else", () => {
  const picked = { cpu: "sm_80", level: "O0" } as const;
  assert.deepEqual(changedTarget(picked, { triple: amdgpu }, nvptx), { triple: amdgpu, level: "O0" });
  assert.deepEqual(changedTarget(picked, { triple: "nvptx-nvidia-cuda" }, nvptx), {
    ...picked,
    triple: "nvptx-nvidia-cuda",
  });
});

test("the last run fills in the target only for its own back end", () => {
  const completed = { triple: nvptx, cpu: "sm_90", level: "O2" } as const;
  assert.deepEqual(targetInUse(undefined, completed), completed);
  assert.deepEqual(targetInUse({ level: "O0" }, completed), { ...completed, level: "O0" });
  assert.deepEqual(targetInUse({ triple: amdgpu }, completed), { triple: amdgpu });
});

test("a pasted text asks for another back end only by naming one", () => {
  const naming = (triple: string) => Text.of(["; a comment", `target triple = "${triple}"`]);
  assert.equal(asksForAnother(naming(amdgpu), nvptx), true);
  assert.equal(asksForAnother(naming("nvptx-unknown-cuda"), nvptx), false);
  assert.equal(asksForAnother(Text.of(["define void @f() {"]), nvptx), false);
});

test("a feature is named once", () => {
  assert.equal(withFeature(undefined, "+a"), "+a");
  assert.equal(withFeature("+a,+ab,-c", "-a"), "+ab,-c,-a");
});
