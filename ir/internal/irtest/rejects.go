package irtest

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir"
)

func forEach(t *testing.T, archive string, test func(t *testing.T, source string, line int, message string)) {
	cases, err := txtar.ParseFile(archive)
	if err != nil || len(cases.Files) == 0 {
		t.Fatalf("no cases in %s: %v", archive, err)
	}
	for _, file := range cases.Files {
		t.Run(file.Name, func(t *testing.T) {
			before, after, ok := strings.Cut(string(file.Data), "; ERROR: ")
			if !ok {
				t.Fatal("the case expects no error")
			}
			message, _, _ := strings.Cut(after, "\n")
			test(t, string(file.Data), strings.Count(before, "\n")+1, message)
		})
	}
}

// Rejects expects check to give the error of each module in a txtar archive. A module has "; ERROR: text" on the line of its mistake.
func Rejects(t *testing.T, archive string, check func(t *testing.T, source string) error) {
	forEach(t, archive, func(t *testing.T, source string, line int, message string) {
		err := check(t, source)
		var got *ir.Error
		if !errors.As(err, &got) || got.Line != line || got.Column == 0 || !strings.Contains(got.Message, message) {
			t.Errorf("got %v, want an error on line %d with %q", err, line, message)
		}
	})
}

// LLVMRejects expects opt to turn each module down too; with sameLine, on the same line.
func LLVMRejects(t *testing.T, archive string, sameLine bool) {
	opt := tooltest.Need(t, "opt")
	forEach(t, archive, func(t *testing.T, source string, line int, _ string) {
		t.Parallel()
		cmd := exec.Command(opt, "-disable-output")
		cmd.Stdin = strings.NewReader(source)
		// LLVM only warns of bad debug info, and drops it.
		complaint, _ := cmd.CombinedOutput()
		if len(complaint) == 0 || sameLine && !strings.Contains(string(complaint), fmt.Sprintf("<stdin>:%d:", line)) {
			t.Errorf("we reject line %d, but opt says %q", line, complaint)
		}
	})
}
