package amdgpu

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave/device"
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

func TestProgramsComputeWhatTheirIRDoes(t *testing.T) {
	l := launch{groups: 2, groupSize: groupSize, buffers: [][]uint64{make([]uint64, 2*groupSize), make([]uint64, 2*groupSize)}}
	for i := range l.buffers[1] {
		l.buffers[1][i] = uint64(i+1) * 0x9E3779B97F4A7C15
	}
	for _, source := range programs(t) {
		want := l.interpret(t, source)
		for i, target := range everyTarget() {
			target.Level = []string{passes.O2, passes.O0}[i%2]
			c := mustCompile(t, source, target)
			d := device.New(c.Module)
			watch(d, c, map[passes.SpillPath]int{})
			if err := l.emulate(d, c, want); err != nil {
				t.Errorf("%s\n%+v: %v", source[:strings.IndexByte(source, '\n')], target, err)
			}
		}
	}
}
