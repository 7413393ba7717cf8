package cli

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/internal/tooltest"
)

const dumped = `@g = global i32 1
declare void @declared()
define i32 @f(i32 %a) nounwind {
  %p = alloca i32
  store i32 %a, ptr %p
  %v = load i32, ptr %p
  %unused = add i32 %v, 1
  ret i32 %v
}
define void @"g h"() { ret void }
define void @skipped() noinline optnone { ret void }
`

// dumps splits what a program prints at the headers, and sorts the pieces: LLVM takes one function
// through all passes, and passlens takes one pass through all functions.
func dumps(t *testing.T, program string, args ...string) []string {
	t.Helper()
	command := exec.Command(program, append(args, "-disable-output")...)
	command.Stdin = strings.NewReader(dumped)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	// passlens has no pass managers to report on, and LLVM has no notes.
	text := regexp.MustCompile(`(?m)^(\*\*\* IR Pass .* ignored \*\*\*|<stdin>.*: note: .*)\n`).ReplaceAllString(string(output), "")
	pieces := strings.Split(regexp.MustCompile(`(?m)^(; )?\*\*\* `).ReplaceAllString(text, "\f$0"), "\f")
	slices.Sort(pieces)
	return pieces
}

func TestDumpsAreLLVMs(t *testing.T) {
	opt := tooltest.Need(t, "opt")
	for _, flags := range []string{
		"-print-before-all",
		"-print-after-all",
		"-print-before-all -print-after-all -filter-print-funcs=f",
		"-print-changed",
		"-print-changed=quiet",
		"-print-changed -filter-print-funcs=f,skipped -passes=mem2reg,dce",
		"-print-before=dce -print-after=mem2reg,coro-early",
		"-print-after=mem2reg,coro-cleanup -print-module-scope -filter-print-funcs=f",
	} {
		args := strings.Fields(flags)
		if !strings.Contains(flags, "-passes") {
			args = append(args, "-passes=coro-early,cgscc(coro-split),function(mem2reg,dce,simplifycfg),coro-cleanup,verify")
		}
		want, got := dumps(t, opt, args...), dumps(t, product.Binary(t), append([]string{"opt"}, args...)...)
		if diff := cmp.Diff(want, got); diff != "" || len(want) < 2 {
			t.Errorf("%s (-LLVM +passlens):\n%s", flags, diff)
		}
	}
}
