package explorer_test

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/tooltest"
)

// programs has the C++ that the tests of the page open too.
const programs = "../e2e/browser/testdata/"

// printedByClang runs the native clang on a file as the page runs its own.
func printedByClang(t *testing.T, source explorer.Source, path string) (printed []byte) {
	t.Helper()
	clang := tooltest.Need(t, "clang")
	own := strings.Fields("-" + cmp.Or(source.Level, "O2") + " -g -fno-discard-value-names -S -emit-llvm -o - " + source.Flags)
	for flags := explorer.ClangFlags(source, nil); flags != nil; flags = explorer.ClangFlags(source, printed) {
		var code, messages bytes.Buffer
		command := exec.Command(clang, slices.Concat(own, flags, []string{filepath.Base(path)})...)
		command.Dir, command.Stdout, command.Stderr = filepath.Dir(path), &code, &messages
		if err := command.Run(); err != nil {
			t.Fatalf("%v\n%s", err, &messages)
		}
		printed = slices.Concat(printed, code.Bytes(), []byte{0}, messages.Bytes(), []byte{0})
	}
	return printed
}

func runProgram(t *testing.T, request explorer.RunRequest, path string) *explorer.Run {
	t.Helper()
	run := explorer.NewEngine().Run(request, printedByClang(t, *request.Source, path))
	if run.Trace.Error != nil {
		t.Fatal(run.Trace.Error.Report(path))
	}
	return run
}

func writeProgram(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func cxx(level string) *explorer.Source {
	return &explorer.Source{Language: "c++", Level: level, Flags: "--target=x86_64-linux-gnu -std=c++20"}
}
