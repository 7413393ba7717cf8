// Command summary runs `go test` with its own arguments. It prints the output of what failed,
// then the totals and the tools for want of which tests were skipped.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"

	"github.com/passlens/passlens/internal/tooltest"
)

func main() {
	log.SetFlags(0)
	tests := exec.Command("go", append([]string{"test", "-json"}, os.Args[1:]...)...)
	tests.Stderr = os.Stderr
	events, err := tests.StdoutPipe()
	if err == nil {
		err = tests.Start()
	}
	if err != nil {
		log.Fatal(err)
	}
	skipped, err := summarise(events, os.Stdout)
	if err := errors.Join(err, tests.Wait()); err != nil {
		log.Fatal("go test: ", err)
	}
	if skipped > 0 && os.Getenv("CI") == "true" {
		log.Fatal("with CI=true, a skipped test is a failure")
	}
}

// event is a line of `go test -json`.
type event struct{ Action, Package, Test, Output string }

func summarise(events io.Reader, out io.Writer) (skipped int, err error) {
	totals := map[string]int{}
	unfinished := map[string][]string{} // output, by package and test
	skips := map[string][]string{}      // tests, by cause
	for decoder := json.NewDecoder(events); decoder.More(); {
		var e event
		if err := decoder.Decode(&e); err != nil {
			return 0, err
		}
		key := e.Package + " " + e.Test
		switch e.Action {
		case "build-output":
			fmt.Fprint(out, e.Output)
		case "output":
			if !strings.HasPrefix(e.Output, "=== ") && e.Output != "PASS\n" {
				unfinished[key] = append(unfinished[key], e.Output)
			}
		case "pass", "fail", "skip":
			output := strings.Join(unfinished[key], "")
			delete(unfinished, key)
			if e.Action == "fail" || e.Action == "pass" && e.Test == "" {
				fmt.Fprint(out, output)
			}
			if e.Test == "" {
				continue
			}
			totals[e.Action]++
			if e.Action == "skip" {
				test, _, _ := strings.Cut(e.Test, "/")
				skips[cause(output)] = append(skips[cause(output)], path.Base(e.Package)+"."+test)
			}
		}
	}
	// A test that timed out or crashed its process never ends.
	for _, key := range slices.Sorted(maps.Keys(unfinished)) {
		fmt.Fprint(out, strings.Join(unfinished[key], ""))
	}
	for _, why := range slices.Sorted(maps.Keys(skips)) {
		slices.Sort(skips[why])
		fmt.Fprintf(out, "Skipped %s:\n    %s\n", why, strings.Join(slices.Compact(skips[why]), "\n    "))
	}
	fmt.Fprintf(out, "%d passed, %d failed, %d skipped\n", totals["pass"], totals["fail"], totals["skip"])
	return totals["skip"], nil
}

func cause(output string) string {
	if _, rest, ok := strings.Cut(output, tooltest.Missing); ok {
		tool, _, _ := strings.Cut(rest, "\n")
		return "for want of " + tool
	}
	return "for other reasons"
}
