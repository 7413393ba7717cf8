package spill_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// metadataName is how either side spells a node.
const metadataName = `!\d+|<0x\w+>|!DILocation\(.*`

const hsa = "amdgcn-amd-amdhsa"

var targets = []passes.Target{
	{Triple: hsa, CPU: "gfx900"},
	{Triple: hsa, CPU: "gfx900", Features: "+enable-flat-scratch"},
	{Triple: hsa, CPU: "gfx90a"},
	{Triple: hsa, CPU: "gfx1030"},
	{Triple: hsa, CPU: "gfx1030", Features: "+wavefrontsize64,+enable-flat-scratch"},
	{Triple: hsa, CPU: "gfx1100"},
	{Triple: hsa, CPU: "gfx1100", Features: "+wavefrontsize64"},
	{Triple: hsa, CPU: "gfx942"},
	{Triple: hsa, CPU: "fiji"},
	{Triple: "amdgcn", CPU: "gfx908"},
	{Triple: "amdgcn", CPU: "gfx1010", Features: "+enable-flat-scratch"},
	{Triple: "amdgcn", CPU: "tahiti"},
}

func ours(target passes.Target, pass string, file []byte) *explorer.LlcResult {
	return explorer.NewEngine().Llc(explorer.LlcRequest{Target: target, RunPass: pass}, file, io.Discard)
}

func llc(t *testing.T, target passes.Target, pass string, file []byte) (output, complaint string) {
	t.Helper()
	command := exec.Command(tooltest.Need(t, "llc"), "-x=mir", "-mtriple="+target.Triple, "-mcpu="+target.CPU, "-mattr="+target.Features,
		fmt.Sprint("-amdgpu-spill-sgpr-to-vgpr=", target.Flag(gcn.FlagLanes, 1)), "-run-pass="+pass, "-o=-")
	var stderr bytes.Buffer
	command.Stdin, command.Stderr = bytes.NewReader(file), &stderr
	out, err := command.Output()
	if err != nil {
		return "", err.Error() + ": " + stderr.String()
	}
	return string(out), ""
}

var (
	// annotations say what is live and what memory is touched, and are no part of the code.
	annotations = regexp.MustCompile(`,? implicit(-def)? ((dead|killed|undef|renamable) )*\$\w+|(killed|dead|undef|renamable|frame-setup|frame-destroy) |\(tied-def \d\)| ::.*|:vgpr_32|` + metadataName)
	placed      = regexp.MustCompile(`stackSize: +\d+|id: \d+,[^}]*?offset: -?\d+, size: \d+`)
	unplaced    = regexp.MustCompile(`\s+|name: '',`)
)

// essence is each function's frame and instructions, by name.
func essence(mir string) map[string][]string {
	functions := map[string][]string{}
	for _, document := range strings.Split(mir, "\nname:")[1:] {
		head, body, _ := strings.Cut(document, "\nbody:")
		var lines []string
		for _, place := range placed.FindAllString(head, -1) {
			lines = append(lines, unplaced.ReplaceAllString(place, ""))
		}
		for line := range strings.Lines(body) {
			if strings.HasPrefix(line, "  ") && !strings.Contains(line, "liveins:") && !strings.Contains(line, "successors:") {
				lines = append(lines, strings.TrimSpace(annotations.ReplaceAllString(line, "")))
			}
		}
		functions[strings.Fields(head)[0]] = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	}
	return functions
}

// compare gives LLVM in one file the samples that passlens takes, and alone the first that it gives up on.
func compare(t *testing.T, pass string, count int, generate func(*generator, string) sample) {
	for i, target := range targets {
		t.Run(target.CPU+target.Features, func(t *testing.T) {
			t.Parallel()
			if i%2 == 1 && pass == "prologepilog" {
				target.Flags = map[string]int{gcn.FlagLanes: 0}
			}
			var taken []sample
			var gaveUp bool
			for seed := range count {
				g := &generator{Rand: rand.New(rand.NewPCG(uint64(i), uint64(seed))), Subtarget: gcn.SubtargetOf(target, nil), kernel: seed%3 == 0}
				s := generate(g, fmt.Sprint("f", seed))
				switch failure := ours(target, pass, fileOf(s)).Error; {
				case failure == nil:
					taken = append(taken, s)
				case !strings.HasPrefix(failure.Message, "in function"):
					if !strings.HasPrefix(failure.Message, "unsupported") {
						t.Errorf("%s\n%s", failure.Message, fileOf(s))
					}
				case !gaveUp:
					gaveUp = true
					if _, complaint := llc(t, target, pass, fileOf(s)); complaint == "" {
						t.Errorf("LLVM takes this, and passlens says %s\n%s", failure.Message, fileOf(s))
					}
				}
			}
			if len(taken) < count*2/3 {
				t.Errorf("only %d of %d samples were taken", len(taken), count)
			}
			want, complaint := llc(t, target, pass, fileOf(taken...))
			if complaint != "" {
				t.Fatalf("%.3000s", complaint)
			}
			output := ours(target, pass, fileOf(taken...)).Output
			if _, complaint := llc(t, target, "machineverifier", []byte(output)); complaint != "" {
				t.Errorf("LLVM does not take the output: %s", complaint[max(strings.Index(complaint, "***"), 0):])
			}
			wanted, got := essence(want), essence(output)
			for _, s := range taken {
				name := strings.Fields(s.document)[1]
				if diff := cmp.Diff(wanted[name], got[name]); diff != "" || len(got[name]) == 0 {
					t.Fatalf("-LLVM +passlens:\n%s\n%s", diff, fileOf(s))
				}
			}
		})
	}
}

func TestLanesAreLLVMs(t *testing.T) { compare(t, "si-lower-sgpr-spills", 24, (*generator).forLanes) }

func TestFramesAreLLVMs(t *testing.T) { compare(t, "prologepilog", 48, (*generator).forMemory) }
