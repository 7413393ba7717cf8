// Package cli tests the command line of the program that `make build` made.
package cli

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/passlens/passlens/e2e/internal/product"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare output with")

func TestScripts(t *testing.T) {
	bin := filepath.Dir(product.Binary(t))
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("XDG_CACHE_HOME", filepath.Join(bin, "cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the command `exits STATUS PROGRAM ARGS...`.
func exits(script *testscript.TestScript, _ bool, args []string) {
	var exit *exec.ExitError
	if err := script.Exec(args[1], args[2:]...); !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
		script.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
