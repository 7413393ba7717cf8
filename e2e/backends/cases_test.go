// Package backends runs the cases under targets/*/testdata, as internal/casetest describes them.
// A case begins with "; llc: FLAGS".
package backends

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/casetest"
	"github.com/passlens/passlens/passes"
)

func requestOf(flags string) explorer.LlcRequest {
	request := explorer.LlcRequest{Target: passes.Target{Flags: map[string]int{}}}
	texts := map[string]*string{
		"mtriple": &request.Target.Triple, "mcpu": &request.Target.CPU, "mattr": &request.Target.Features, "run-pass": &request.RunPass,
		"start-before": &request.StartBefore, "start-after": &request.StartAfter, "stop-before": &request.StopBefore, "stop-after": &request.StopAfter,
	}
	for flag := range strings.FieldsSeq(flags) {
		name, value, hasValue := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		switch number, err := strconv.Atoi(value); {
		case texts[name] != nil:
			*texts[name] = value
		case !hasValue:
			request.Target.Level = name
		case err == nil:
			request.Target.Flags[name] = number
		default:
			request.Target.Features = strings.Trim(request.Target.Features+","+value, ",")
		}
	}
	return request
}

func TestCases(t *testing.T) {
	for _, c := range casetest.Read(t, filepath.Join(product.Root(), "targets"), "llc:", true) {
		t.Run(strings.Replace(c.Name, "/testdata", "", 1), func(t *testing.T) {
			engine, request := explorer.NewEngine(), requestOf(c.Pipeline)
			result := engine.Llc(request, []byte(c.Source), io.Discard)
			if result.Error != nil && c.Fails {
				c.ExpectError(t, &result.Error.Error)
				return
			}
			if result.Error != nil || c.Fails {
				t.Fatalf("the error is %+v", result.Error)
			}
			run := engine.Run(explorer.RunRequest{Pipeline: result.Pipeline, Target: &request.Target}, []byte(c.Source))
			if run.Trace.Error != nil {
				t.Fatalf("only with recording on: %+v", run.Trace.Error)
			}
			units := lastTexts(t, run)
			for name, text := range units {
				if strings.HasPrefix(name, "@") && result.Extension != ".mir" && !strings.Contains(result.Output, text) {
					t.Errorf("with recording off %s differs:\n%s", name, cmp.Diff(text, result.Output))
				}
			}
			said, drawn := report(t, run)
			c.RunChecks(t, units, said+drawn)
			c.CompareGolden(t, result.Output+said)
			walk(t, run)
		})
	}
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func lastTexts(t *testing.T, run *explorer.Run) map[string]string {
	t.Helper()
	module, units := run.Trace.Modules[0], map[string]string{}
	last := len(module.Steps) - 1
	for _, unit := range module.Units {
		for _, row := range must(run.Diff(explorer.DiffQuery{Unit: unit.Name, From: last, To: last})).Rows {
			units[unit.Name] += row.After.Text + "\n"
		}
	}
	return units
}

var sentences = regexp.MustCompile(`"sentence":(\[\{.*?\}\])[,}]`)

// report has the remarks and each layout's fields, and apart from them every sentence that a layout holds.
func report(t *testing.T, run *explorer.Run) (said, drawn string) {
	t.Helper()
	for i, step := range run.Trace.Modules[0].Steps {
		for _, r := range must(run.Remarks(explorer.RemarksQuery{Step: i})) {
			said += fmt.Sprintf("; %s %s in %s: %s\n", r.Kind, r.Code, r.Function, r.Sentence)
		}
		for _, picture := range step.Pictures {
			layout := must(run.Layout(explorer.LayoutQuery{Step: i, Function: picture.Function}))
			said += fmt.Sprintf("; %s of %s: %d bytes, align %d\n", layout.Kind, layout.Function, layout.Size, layout.Align)
			for _, field := range layout.Fields {
				said += fmt.Sprintf(";   at %d, %d bytes of %s", field.Offset, field.Size, field.Role)
				for _, item := range field.Items {
					said += " " + item.Name
				}
				said += "\n"
			}
			for _, match := range sentences.FindAllSubmatch(must(json.Marshal(layout)), -1) {
				var sentence passes.Sentence
				if err := json.Unmarshal(match[1], &sentence); err != nil {
					t.Fatal(err)
				}
				drawn += sentence.String() + "\n"
			}
		}
	}
	return said, drawn
}

// walk asks what the page would. Every instruction must be in the graph, and lead back to a line of the input.
func walk(t *testing.T, run *explorer.Run) {
	t.Helper()
	for i, step := range run.Trace.Modules[0].Steps {
		for _, change := range step.Changes {
			if !strings.HasPrefix(change.Unit, "@") || change.Status == explorer.Removed {
				continue
			}
			graph := must(run.Graph(explorer.GraphQuery{DiffQuery: explorer.DiffQuery{Unit: change.Unit, From: max(i-1, 0), To: i}}))
			if len(graph.Blocks) == 0 {
				t.Fatalf("after %s, %s has no graph", step.Pass, change.Unit)
			}
			for _, row := range graph.Blocks[0].Rows {
				if row.After == nil {
					continue
				}
				story := must(run.Follow(explorer.FollowQuery{Step: i, Value: &passes.Ref{Function: change.Unit, ID: row.After.ID}}))
				if story == nil || len(story.Lines) == 0 {
					t.Fatalf("after %s, %q has no story that begins in the input", step.Pass, row.After.Text)
				}
			}
		}
	}
}
