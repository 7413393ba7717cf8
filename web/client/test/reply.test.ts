import assert from "node:assert/strict";
import { test } from "node:test";
import { parseReply } from "../src/engine/reply";

test("a diff that is parsed in pieces is the same as one parsed whole", async () => {
  const rows = Array.from({ length: 20 }, (_, number) => ({
    status: "added",
    after: { number, text: `é ,{"status":"same"} ${number}` },
  }));
  for (const reply of [{ result: { rows, added: 20, removed: 0, changed: 0 } }, { result: rows }, { error: "no" }]) {
    for (const piece of [1, 200, 1 << 20]) {
      assert.deepEqual(await parseReply(new TextEncoder().encode(JSON.stringify(reply)), piece), reply);
    }
  }
});
