import assert from "node:assert/strict";
import { test } from "node:test";
import { figure } from "../src/ui/format";

test("figures are written as Intl writes them", () => {
  const intl = new Intl.NumberFormat("en-US");
  for (const value of [0, 7, 999, 1000, -1000, -123456, 1234567, 2 ** 53, 0.5, 1234.567, 1024.1, 2 / 3])
    assert.equal(figure(value), intl.format(value));
});
