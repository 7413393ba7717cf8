// Package tooltest finds and runs the outside programs that some tests compare passlens with.
package tooltest

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// Missing begins the message of a test that lacks a tool. The summary of `make test` looks for it.
const Missing = "missing tool: "

// Need returns the path of a program, such as "opt", "clang" or "chromium". Without it the test
// is skipped, or fails if CI is "true". A program of LLVM's counts only if it is version 22.
func Need(t testing.TB, name string) string {
	t.Helper()
	lookup, _ := lookups.LoadOrStore(name, sync.OnceValue(func() string { return find(name) }))
	path := lookup.(func() string)()
	switch {
	case path != "":
	case os.Getenv("CI") == "true":
		t.Fatalf("%s%s (`make tools` installs it)", Missing, name)
	default:
		t.Skipf("%s%s (`make tools` installs it)", Missing, name)
	}
	return path
}

// Run gives a program that Need finds an input, and returns its standard output. The test fails if the program does.
func Run(t testing.TB, name, input string, args ...string) string {
	t.Helper()
	output, _ := run(t, name, input, args)
	return output
}

// Messages is like Run, but returns the standard error, which has LLVM's dumps and remarks.
func Messages(t testing.TB, name, input string, args ...string) string {
	t.Helper()
	_, messages := run(t, name, input, args)
	return messages
}

func run(t testing.TB, name, input string, args []string) (output, messages string) {
	t.Helper()
	var stdout, stderr strings.Builder
	command := exec.CommandContext(t.Context(), Need(t, name), args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := command.Run(); err != nil {
		t.Fatalf("%s: %v\n%.4000s", command, err, &stderr)
	}
	return stdout.String(), stderr.String()
}

// lookups saves asking a program for its version in every subtest.
var lookups sync.Map

func find(name string) string {
	if path, err := exec.LookPath(name + "-22"); err == nil {
		return path
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return ""
	}
	banner, _ := exec.Command(path, "--version").CombinedOutput() // Not every program has the flag.
	if isOtherLLVM(banner) {
		return ""
	}
	return path
}

func isOtherLLVM(banner []byte) bool {
	for _, lead := range []string{"LLVM version ", "clang version ", "LLD "} {
		if _, version, ok := bytes.Cut(banner, []byte(lead)); ok {
			return !bytes.HasPrefix(version, []byte("22."))
		}
	}
	return false
}
