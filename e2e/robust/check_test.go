// Package robust gives the engine input that nobody would write: fuzzed, random, mutated, huge and oddly encoded.
package robust

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
)

var engine = explorer.NewEngine()

// files reads what matches patterns that begin at the top of the repository.
func files(t testing.TB, patterns ...string) (texts []string) {
	t.Helper()
	for _, pattern := range patterns {
		texts = append(texts, filesAt(t, "../../"+pattern)...)
	}
	return texts
}

func filesAt(t testing.TB, pattern string) (texts []string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || paths == nil {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

// modules are all the examples and test cases, without their lines of comment.
func modules(t testing.TB) []string {
	t.Helper()
	return withoutComments(files(t, "explorer/examples/*.ll", "e2e/ptx/testdata/*.ll", "ir/*/testdata/*.ll", "passes/coro/testdata/cases/*/*.ll",
		"passes/ipo/testdata/*.ll", "passes/scalar/testdata/*/*.ll", "targets/*/testdata/*.ll", "targets/*/testdata/*/*.ll"))
}

func withoutComments(texts []string) []string {
	for i, text := range texts {
		isComment := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), ";") }
		texts[i] = strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), isComment), "\n")
	}
	return texts
}

// checkFailure accepts a refusal that says where the fault is, and no report of a bug.
func checkFailure(failure *explorer.Failure) error {
	switch {
	case failure == nil:
		return nil
	case strings.HasPrefix(failure.Message, "internal error"):
		return errors.New(failure.Message)
	case failure.Line < 1 && !isAboutWholeInput(failure.Message):
		return fmt.Errorf("this has no position: %s", failure.Message)
	}
	return nil
}

// isAboutWholeInput knows the errors that have no line: those of a binary file, and of the choice of a target.
func isAboutWholeInput(message string) bool {
	return slices.ContainsFunc([]string{"SPIR-V", "target", "processor", "feature"}, func(word string) bool { return strings.Contains(message, word) })
}

// checkRun asks for every view of every step that changed something.
func checkRun(run *explorer.Run) error {
	err := cmp.Or(checkFailure(run.Trace.Error), sendable(run.Trace, nil))
	for m, module := range run.Trace.Modules {
		for step := range module.Steps {
			err = cmp.Or(err, checkStep(run, m, step))
		}
		if module.Output != nil {
			err = cmp.Or(err, sendable(run.Output(explorer.OutputQuery{Module: m})))
		}
		for _, unit := range module.Units {
			err = cmp.Or(err, sendable(run.Follow(explorer.FollowQuery{Module: m, Selector: &explorer.Selector{Line: unit.Line + 2}})))
		}
		err = cmp.Or(err, sendable(run.Elisions(explorer.ElisionsQuery{Module: m})))
	}
	return err
}

func checkStep(run *explorer.Run, m, i int) error {
	step := run.Trace.Modules[m].Steps[i]
	_, err := run.Remarks(explorer.RemarksQuery{Module: m, Step: i})
	for _, change := range step.Changes {
		query := explorer.DiffQuery{Module: m, Unit: change.Unit, From: max(i-1, 0), To: i, HideDebug: i%2 == 0}
		_, failed := run.Diff(query)
		if failed == nil && strings.HasPrefix(change.Unit, "@") && step.Level != explorer.Assembly {
			_, failed = run.Graph(explorer.GraphQuery{DiffQuery: query})
		}
		err = cmp.Or(err, failed)
	}
	for _, picture := range step.Pictures {
		err = cmp.Or(err, sendable(run.Layout(explorer.LayoutQuery{Module: m, Step: i, Function: picture.Function})))
	}
	if err != nil {
		return fmt.Errorf("a view of %s: %w", step.Title, err)
	}
	return nil
}

// checkInterpreter runs the first functions for a while, before and after the passes. Any outcome will do.
func checkInterpreter(run *explorer.Run) error {
	if run.Trace.Error != nil {
		return nil
	}
	runnables, err := run.Runnables(explorer.RunnablesQuery{})
	for _, runnable := range runnables[:min(len(runnables), 2)] {
		query := explorer.InterpretQuery{To: len(run.Trace.Modules[0].Steps) - 1}
		query.Function, query.Budget.Steps = runnable.Function, 2000
		for _, param := range runnable.Params {
			query.Args = append(query.Args, param.Suggestion)
		}
		err = cmp.Or(err, sendable(run.Interpret(query)))
	}
	return err
}

func sendable(result any, err error) error {
	if err == nil {
		_, err = json.Marshal(result)
	}
	return err
}

// checkReprint holds that what opt printed is valid, and is printed the same again.
func checkReprint(printed string) error {
	switch again := engine.Opt(explorer.OptRequest{}, []byte(printed), io.Discard); {
	case again.Error != nil:
		return fmt.Errorf("what was printed is refused: %w\n%s", &again.Error.Error, printed)
	case again.Output != printed:
		return fmt.Errorf("what was printed reads as something else:\n%s\n%s", printed, again.Output)
	}
	return nil
}
