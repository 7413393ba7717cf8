// Package product gives tests the program that `make build` made.
package product

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// Root is the top folder of the repository.
var Root = sync.OnceValue(func() string {
	manifest, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		panic(err)
	}
	return filepath.Dir(strings.TrimSpace(string(manifest)))
})

// Binary is the path of bin/passlens.
func Binary(t testing.TB) string {
	t.Helper()
	path := filepath.Join(Root(), "bin", "passlens")
	// The test cache notes the Stat, so a new build runs the tests again.
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("run `make build` first: %v", err)
	}
	return path
}

// Serve runs `passlens serve` on a free loopback port until the test ends.
// It returns the page's URL, which ends in a slash.
func Serve(t testing.TB) string {
	t.Helper()
	return ServeWith(t, Binary(t))
}

// ServeWith is Serve with another copy of the program. It runs in an empty folder.
func ServeWith(t testing.TB, program string) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), program, "serve", "--addr", "127.0.0.1:0")
	server.Dir, server.Stderr = t.TempDir(), t.Output()
	stdout, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // It reports being killed by the test's context.
	line, err := bufio.NewReader(stdout).ReadString('\n')
	url := regexp.MustCompile(`http://\S+/`).FindString(line)
	if url == "" {
		t.Fatalf("serve printed no URL: %q, %v", line, err)
	}
	return url
}
