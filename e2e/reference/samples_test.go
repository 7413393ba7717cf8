// Package reference checks what the viewer says of passes against the engine: the samples of the pass
// reference, and the commands that reproduce a step.
package reference

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// entry is one of web/client/src/reference/passes.json.
type entry struct {
	Text, Sample, Example, Differs string
	Changes                        *bool
	Remarks                        []string
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(product.Root(), path))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func entries(t *testing.T) (all map[string]entry) {
	t.Helper()
	if err := json.Unmarshal(read(t, "web/client/src/reference/passes.json"), &all); err != nil {
		t.Fatal(err)
	}
	return all
}

// job is an input, and what to do with it.
type job struct {
	explorer.RunRequest
	source []byte
	file   string
}

// examples are by name.
func examples() map[string]job {
	all := map[string]job{}
	for _, example := range explorer.Examples() {
		source, _ := explorer.ExampleSource(example.ExampleRef)
		all[example.Name] = job{RunRequest: explorer.RunRequest{Pipeline: example.Pipeline, Target: example.Target}, source: []byte(source)}
	}
	return all
}

func samples(t *testing.T) map[string]job {
	t.Helper()
	all := map[string]job{}
	for _, file := range txtar.Parse(read(t, "web/client/src/reference/samples.txtar")).Files {
		all[file.Name] = job{source: file.Data}
	}
	return all
}

// job is what the page runs for a pass.
func (e entry) job(t *testing.T, pass explorer.PassInfo) job {
	t.Helper()
	if e.Example != "" {
		return examples()[e.Example]
	}
	sample := samples(t)[e.Sample]
	if pass.Targets == nil {
		sample.Pipeline = pass.Name
	}
	return sample
}

func TestEveryPassChangesItsSample(t *testing.T) {
	engine, all, unused := explorer.NewEngine(), entries(t), samples(t)
	manual := string(read(t, "docs/passes.md")) + string(read(t, "docs/fidelity.md"))
	for _, pass := range engine.Describe().Passes {
		entry := all[pass.Name]
		delete(all, pass.Name)
		delete(unused, entry.Sample)
		job := entry.job(t, pass)
		if entry.Text == "" || job.source == nil {
			t.Errorf("%s needs a text and a sample in web/client/src/reference", pass.Name)
			continue
		}
		if pass.Fidelity == passes.OwnChoices && entry.Differs == "" && !strings.Contains(manual, "| `"+pass.Name+"` ") {
			t.Errorf("nothing says how %s differs from LLVM", pass.Name)
		}
		trace := engine.Run(job.RunRequest, job.source).Trace
		if trace.Error != nil {
			t.Errorf("%s: %s", pass.Name, trace.Error.Message)
			continue
		}
		own := slices.DeleteFunc(trace.Modules[0].Steps, func(step explorer.Step) bool { return step.Pass != pass.Name })
		changes := slices.ContainsFunc(own, func(step explorer.Step) bool { return step.Changes != nil })
		if len(own) == 0 || changes != (entry.Changes == nil) {
			t.Errorf("%s runs %d times on its sample; that it changes it is %v", pass.Name, len(own), changes)
		} else if !changes && own[0].Remarks == 0 && pass.Name != "verify" {
			t.Errorf("%s neither changes its sample nor remarks on it", pass.Name)
		}
	}
	if len(all)+len(unused) > 0 {
		t.Errorf("no pass has these entries and samples: %q, %q", slices.Sorted(maps.Keys(all)), slices.Sorted(maps.Keys(unused)))
	}
}

func TestEveryRemarkIsOnThePageOfItsPass(t *testing.T) {
	engine, all := explorer.NewEngine(), entries(t)
	// These are of no one pass: the driver's, and those on a log or on clang's own figures.
	general := []string{passes.OptnoneRemark, "log", "clang"}
	isOnPage := func(code, pass string) bool {
		prefix, _, _ := strings.Cut(code, ".")
		return prefix == pass || slices.Contains(all[pass].Remarks, prefix) || slices.Contains(general, prefix)
	}
	for _, code := range passes.RemarkCodes() {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(all)), func(pass string) bool { return isOnPage(code, pass) }) {
			t.Errorf("no page lists %s", code)
		}
	}
	jobs := slices.Collect(maps.Values(examples()))
	for _, pass := range engine.Describe().Passes {
		jobs = append(jobs, all[pass.Name].job(t, pass))
	}
	// The passes' own cases reach far more of their remarks, with any pipeline.
	cases, _ := filepath.Glob(filepath.Join(product.Root(), "passes/*/testdata/*/*.ll"))
	for _, path := range cases {
		source, _ := os.ReadFile(path)
		for _, ready := range engine.Describe().Pipelines[6:] {
			jobs = append(jobs, job{RunRequest: explorer.RunRequest{Pipeline: ready.Pipeline}, source: source})
		}
	}
	missing := map[string]bool{}
	for _, job := range jobs {
		run := engine.Run(job.RunRequest, job.source)
		for _, module := range run.Trace.Modules {
			for i, step := range module.Steps {
				remarks, _ := run.Remarks(explorer.RemarksQuery{Step: i})
				for _, remark := range remarks {
					if !isOnPage(remark.Code, step.Pass) {
						missing[step.Pass+" gives "+remark.Code] = true
					}
				}
			}
		}
	}
	if len(missing) > 0 {
		t.Errorf("their pages lack these: %q", slices.Sorted(maps.Keys(missing)))
	}
}
