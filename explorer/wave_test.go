package explorer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
)

// arrivalFault says what is wrong with the end of a stepping, or nothing.
func arrivalFault(s *targets.Stepping, value passes.Spilled, move passes.Move) string {
	first, last := s.States[0], s.States[len(s.States)-1]
	if first.Exec != last.Exec {
		return "EXEC changed"
	}
	var arrived []int
	inRegisters := !move.Store || move.Path == passes.Borrowed
	if inRegisters {
		arrived = slices.Clone(last.Scalars)
	}
	for row, vector := range s.Vectors {
		for lane, bit := range vector.Protected {
			if bit == '1' && first.Vectors[row][lane] != last.Vectors[row][lane] {
				return "a protected lane changed"
			}
		}
		if inRegisters && value.Vector && !vector.Memory || !inRegisters && (vector.Memory || move.Path == passes.ToLanes) {
			arrived = append(arrived, last.Vectors[row]...)
		}
	}
	for word := range int(value.Size / 4) {
		if !slices.ContainsFunc(arrived, func(i int) bool { return s.Contents[i].Kind == "value" && s.Contents[i].Word == word }) {
			return "a word did not arrive"
		}
	}
	return ""
}

// stepEverything steps through each move of a run's spills, and returns the paths that it met.
func stepEverything(t *testing.T, run *explorer.Run) (paths []passes.SpillPath) {
	t.Helper()
	for step, each := range run.Trace.Modules[0].Steps {
		for _, picture := range each.Pictures {
			query := explorer.WaveQuery{LayoutQuery: explorer.LayoutQuery{Step: step, Function: picture.Function}}
			for _, value := range must(run.Layout(query.LayoutQuery)).Spills.Values {
				for index, move := range value.Moves {
					if move.Path == passes.Pending {
						continue
					}
					paths, query.Item, query.Move = append(paths, move.Path), value.Key, index
					for _, query.Exec = range []string{"0110", "1", strings.Repeat("10", 32)} {
						stepping := must(run.Wave(query))
						if fault := arrivalFault(stepping, value, move); fault != "" || stepping.States[1].Text == "" {
							t.Errorf("%s, move %d of %s, with EXEC %s: %s", each.Pass, index, value.Name, query.Exec, fault)
						}
					}
				}
			}
		}
	}
	return paths
}

func TestEachExampleOfSpillsTakesItsPath(t *testing.T) {
	for name, path := range map[string]passes.SpillPath{
		"spill-lanes": passes.ToLanes, "spill-straddle": passes.ToLanes, "spill-saved-exec": passes.SavedExec,
		"spill-inverted-exec": passes.InvertedExec, "spill-callee-saved": passes.Direct, "spill-long-branch": passes.Borrowed,
	} {
		examples := explorer.Examples()
		example := examples[slices.IndexFunc(examples, func(e explorer.Example) bool { return e.Name == name })]
		run := explorer.NewEngine().Run(explorer.RunRequest{Target: example.Target}, []byte(must(explorer.ExampleSource(example.ExampleRef))))
		if paths := stepEverything(t, run); !slices.Contains(paths, path) {
			t.Errorf("%s takes the paths %q, and not %s", name, paths, path)
		}
	}
}

func TestSpillsCanBeSteppedAtAnySetting(t *testing.T) {
	source := []byte(must(explorer.ExampleSource(explorer.ExampleRef{Name: "spill-lanes", Revision: 1})))
	for _, cpu := range []string{"gfx900", "gfx90a", "gfx1030", "gfx1100"} {
		for toLanes := range 2 {
			flags := map[string]int{"amdgpu-spill-sgpr-to-vgpr": toLanes, "amdgpu-num-sgpr": 22, "amdgpu-num-vgpr": 8}
			run := explorer.NewEngine().Run(explorer.RunRequest{Target: &passes.Target{CPU: cpu, Flags: flags}}, source)
			if run.Trace.Error != nil {
				t.Fatal(cpu, run.Trace.Error.Message)
			}
			if len(stepEverything(t, run)) == 0 {
				t.Errorf("nothing is spilled on %s", cpu)
			}
		}
	}
}

func TestWaveRefusesWhatIsNotThere(t *testing.T) {
	run := explorer.NewEngine().Run(explorer.RunRequest{}, []byte(must(explorer.ExampleSource(explorer.ExampleRef{Name: "spill-straddle", Revision: 1}))))
	step := slices.IndexFunc(run.Trace.Modules[0].Steps, func(s explorer.Step) bool { return s.Pictures != nil })
	at := explorer.LayoutQuery{Step: step, Function: "@straddle"}
	for want, query := range map[string]explorer.WaveQuery{
		"made no layout": {Item: "image"},
		`no move 0 of "`: {LayoutQuery: at, Item: "nothing"},
		"no move 2":      {LayoutQuery: at, Item: "image", Move: 2},
		"each 0 or 1":    {LayoutQuery: at, Item: "image", Exec: "012"},
	} {
		if _, err := run.Wave(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", query, err, want)
		}
	}
}
