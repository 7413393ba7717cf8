package spill_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// Hand-written MIR has mistakes that LLVM's verifier would catch. They must get errors, and never crash a pass or its picture.
func TestDamagedMIR(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/spill/*.mir")
	var sources []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, regexp.MustCompile(`(?m)^ *[#;].*\n`).ReplaceAllString(string(text), ""))
	}
	random, engine, valid := rand.New(rand.NewPCG(1, 2)), explorer.NewEngine(), 0
	for len(sources) < 24 {
		g := &generator{Rand: random, Subtarget: gcn.SubtargetOf(targets[len(sources)%2], nil), kernel: len(sources)%3 == 0}
		sources = append(sources, string(fileOf(g.forMemory("f"))))
	}
	const rounds = 1500
	tokens := regexp.MustCompile(`[-\w.$@%!]+|\s+|.`)
	for round := range rounds {
		words := tokens.FindAllString(sources[round%len(sources)], -1)
		at := random.IntN(len(words))
		alike := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word[0] != words[at][0] })
		words[at] = []string{"", "0", "$noreg", words[random.IntN(len(words))], alike[random.IntN(len(alike))]}[min(random.IntN(8), 4)]
		source, target := strings.Join(words, ""), targets[round%2]
		target.Flags = map[string]int{gcn.FlagLanes: random.IntN(2)}
		failure := engine.Run(explorer.RunRequest{Target: &target}, []byte(source)).Trace.Error
		if failure == nil {
			valid++
		} else if strings.Contains(failure.Message, "internal error") || failure.Line == 0 {
			t.Fatalf("%s, for %v in:\n%s", failure.Message, target, source)
		}
	}
	if valid < rounds/10 || valid > rounds*9/10 {
		t.Errorf("%d of the damaged files are valid, so one side is hardly tested", valid)
	}
}

func TestInputChoosesItsPasses(t *testing.T) {
	const (
		lanes, memory = "si-lower-sgpr-spills", "prologepilog"
		spill         = "stack: [ { id: 0, size: 4, stack-id: sgpr-spill } ]\nmachineFunctionInfo: { hasSpilledSGPRs: true }\n"
		restore       = "$sgpr4 = SI_SPILL_S32_RESTORE %stack.0"
	)
	for _, c := range []struct {
		keys, code string
		toLanes    int
		want       string
		notice     bool
	}{
		{spill, restore, 1, lanes, false},
		{spill, restore, 0, lanes + "," + memory, false},
		{"", "%0:vgpr_32 = IMPLICIT_DEF", 0, lanes, true},
		{spill + "frameInfo: { isCalleeSavedInfoValid: true, maxCallFrameSize: 4294967295 }\n", restore, 0, memory, false},
		{"frameInfo: { isCalleeSavedInfoValid: true, maxCallFrameSize: 0 }\n", "S_NOP 0", 1, "", true},
	} {
		source := "name: f\n" + c.keys + "body: |\n  bb.0:\n    " + c.code
		trace := explorer.NewEngine().Run(explorer.RunRequest{Target: &passes.Target{Flags: map[string]int{gcn.FlagLanes: c.toLanes}}}, []byte(source)).Trace
		if trace.Error != nil || trace.Pipeline != c.want || (len(trace.Notices) == 1 && trace.Notices[0].Code == "no-spills") != c.notice {
			t.Errorf("got %q with %+v and %+v, want %q, for:\n%s", trace.Pipeline, trace.Error, trace.Notices, c.want, source)
		}
	}
}
