package amdgpu

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// programs are modules whose kernel @k fills its first buffer, from its second.
func programs(t *testing.T) []string { return sources(t, "programs/*.kernel") }

func sources(t *testing.T, pattern string) (texts []string) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/" + pattern)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	if texts == nil {
		t.Fatalf("no file is called %s", pattern)
	}
	return texts
}

func programLaunch() launch {
	l := launch{groups: 2, groupSize: groupSize, buffers: [][]uint64{make([]uint64, 2*groupSize), make([]uint64, 2*groupSize)}}
	for i := range l.buffers[1] {
		l.buffers[1][i] = uint64(i+1) * 0x9E3779B97F4A7C15
	}
	return l
}

func title(source string) string { return source[:strings.IndexByte(source, '\n')] }

func TestProgramsComputeWhatTheirIRDoes(t *testing.T) {
	l := programLaunch()
	for _, source := range programs(t) {
		want := l.interpret(t, source)
		for i, target := range everyTarget() {
			target.Level = []string{passes.O2, passes.O0}[i%2]
			if err := l.emulateWatched(mustCompile(t, source, target), want, map[passes.SpillPath]int{}); err != nil {
				t.Errorf("%s\n%+v: %v", title(source), target, err)
			}
		}
	}
}

// The page's controls reach budgets that no compiler would choose.
func TestATinyBudgetIsKeptOrRefused(t *testing.T) {
	l, targets, kept := programLaunch(), everyTarget(), 0
	for _, source := range programs(t) {
		want, random := l.interpret(t, source), rand.New(rand.NewPCG(*firstSeed, 2))
		for range *kernels {
			target := targets[random.IntN(len(targets))]
			target.Flags = map[string]int{gcn.FlagLanes: random.IntN(2), gcn.FlagSGPRs: 1 + random.IntN(30), gcn.FlagVGPRs: 1 + random.IntN(14)}
			c, err := compile(t, source, target)
			if err == nil {
				kept, err = kept+1, l.emulateWatched(c, want, map[passes.SpillPath]int{})
			} else if strings.Contains(err.Error(), "budget") {
				continue
			}
			if err != nil {
				t.Errorf("%s\n%+v: %v", title(source), target, err)
			}
		}
	}
	if kept == 0 {
		t.Error("every budget was refused")
	}
}
