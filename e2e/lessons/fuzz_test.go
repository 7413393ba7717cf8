// Package lessons fuzzes the viewer's reader of lessons, which is TypeScript, in a Node process.
package lessons

import (
	"bufio"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/internal/tooltest"
)

// dense has each part of the format in few bytes. The fuzzer cannot see Node's coverage, so its changes must land on them by chance.
const dense = "# T\nI\n## A\n~~~llvm input\nx\n~~~\n~~~show\npass: a (2)\ntarget: -O0 -mcpu=b -c=1\nrun: @f(i8[1, 2]) on 2\n~~~\n" +
	"[1](# \"size x; pass: end\") [s](#show \"view: run\") [w](https://a/) ![i](b) <b> *e* `c`\n\n|a|\n|-|\n|b|\n" +
	"### Task\n~~~check\nedit: input\nsame @f\n *r*\nkeep @f\nsize < 9\n~~~\n### Hint\n1. > h\n### Solution\n~~~diff\n-x\n@@\n+y\n~~~\n" +
	"## B\n### Question\n- [x] a\n  > r\n- [ ] b\n## C\n### Question\n~~~answer\ncount phi\n2\n r\n~~~\n"

func FuzzLesson(f *testing.F) {
	f.Add(dense)
	for _, step := range strings.Split(dense, "\n### ")[1:] {
		f.Add("# T\n## A\n~~~show\nexample: e\n~~~\n### " + step)
	}
	for _, file := range []string{"lessons/ssa.md", "lessons/sgpr-spills.md", "e2e/browser/testdata/hostile.md"} {
		text, err := os.ReadFile(filepath.Join(product.Root(), file))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}

	node := exec.CommandContext(f.Context(), tooltest.Need(f, "node"), "--import", "tsx", "test/lesson-reader.ts")
	node.Dir, node.Stderr = filepath.Join(product.Root(), "web", "client"), os.Stderr
	questions, err := node.StdinPipe()
	if err != nil {
		f.Fatal(err)
	}
	stdout, err := node.StdoutPipe()
	if err != nil {
		f.Fatal(err)
	}
	if err := node.Start(); err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = node.Wait() }) // It reports being killed by the test's context.
	answers := bufio.NewReader(stdout)
	if line, err := answers.ReadString('\n'); line != "ready\n" {
		f.Fatalf("the reader did not start; run `make build` first: %q, %v", line, err)
	}

	f.Fuzz(func(t *testing.T, markdown string) {
		if _, err := fmt.Fprintln(questions, base64.StdEncoding.EncodeToString([]byte(markdown))); err != nil {
			t.Fatal(err)
		}
		if fault, err := answers.ReadString('\n'); fault != "\n" {
			t.Fatalf("%s%v", fault, err)
		}
	})
}
