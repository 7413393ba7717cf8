import assert from "node:assert/strict";
import { test } from "node:test";
import { pixels } from "../src/export/css";
import { releaseOf } from "../src/offline/release";
import { snippetOf } from "../src/share/snippet";

test("a snippet stays under the site's path, and a title stays text", () => {
  const url = "https://example.org/a%20b/index.html?x=1#v1/22.1/DATA/00";
  const snippet = snippetOf({ url, title: '"><script>&', isEditable: true });
  assert.ok(snippet.includes('src="https://example.org/a%20b/embed.html?editable#v1/22.1/DATA/00"'));
  assert.ok(snippet.includes('title="passlens: &#34;&#62;&#60;script&#62;&#38;"'));
  assert.ok(!snippetOf({ url, title: "", isEditable: false }).includes("editable"));
});

test("only a site's own assets belong to a release", () => {
  const site = "https://example.org/course/";
  assert.equal(releaseOf(`${site}assets/0123456789ab/app.js`, site), "0123456789ab");
  for (const url of [`${site}clang/22/a.gzip`, `${site}assets/logo.png`, `${site}b/assets/0123456789ab/app.js`])
    assert.equal(releaseOf(url, site), undefined);
});

test("computed lengths are resolved", () => {
  const lengths = ["3px", "25%", "calc(50% - 1.5px)", "max(1%, 3px)", "-2px"];
  assert.deepEqual(
    lengths.map((length) => pixels(length, 200)),
    [3, 50, 98.5, 3, -2],
  );
});
