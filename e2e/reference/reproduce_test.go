package reference

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/passes"
)

type recipe struct{ Command, Verdict string }

type recipes struct {
	Passlens []recipe
	LLVM     recipe
}

// recipesOf asks the viewer's own code for the commands of each step of each run.
func recipesOf(t *testing.T, jobs []job, runs []*explorer.Run) (all [][]recipes) {
	t.Helper()
	var requests []map[string]any
	for i, job := range jobs {
		requests = append(requests, map[string]any{
			"trace": runs[i].Trace, "module": runs[i].Trace.Modules[0], "fileName": job.file,
			"isStandard": job.Pipeline == "" && job.Off == nil, "ignoreOptnone": job.IgnoreOptnone,
		})
	}
	input, err := json.Marshal(map[string]any{"description": explorer.NewEngine().Describe(), "runs": requests})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"llvm", "passlens", "request", "shell", "stops"} {
		read(t, "web/client/src/reproduce/"+name+".ts") // So that the test cache knows of them.
	}
	node := exec.CommandContext(t.Context(), tooltest.Need(t, "node"), "--import", "tsx", "test/recipes.ts")
	node.Dir, node.Stdin, node.Stderr = filepath.Join(product.Root(), "web/client"), bytes.NewReader(input), t.Output()
	output, err := node.Output()
	if err = cmp.Or(err, json.Unmarshal(output, &all)); err != nil {
		t.Fatal(err)
	}
	return all
}

var complaint = regexp.MustCompile(`error|not a recognized`)

// shell runs commands in a folder that has a job's file, with the tools under the names that the commands use.
func shell(t *testing.T, job job) func(command string) string {
	t.Helper()
	folder, tools := t.TempDir(), t.TempDir()
	err := cmp.Or(
		os.WriteFile(filepath.Join(folder, job.file), job.source, 0o600),
		os.Symlink(product.Binary(t), filepath.Join(tools, "passlens")),
		os.Symlink(tooltest.Need(t, "opt"), filepath.Join(tools, "opt-22")),
		os.Symlink(tooltest.Need(t, "llc"), filepath.Join(tools, "llc-22")))
	if err != nil {
		t.Fatal(err)
	}
	return func(command string) string {
		t.Helper()
		var complaints strings.Builder
		sh := exec.CommandContext(t.Context(), "sh", "-c", command)
		sh.Dir, sh.Stderr, sh.Env = folder, &complaints, append(os.Environ(), "PATH="+tools+":"+os.Getenv("PATH"))
		output, err := sh.Output()
		// The page warns of this beside the command: one example has a budget that only our allocator can meet.
		isTooTight := strings.HasPrefix(command, "llc-22") && strings.Contains(complaints.String(), "requires more registers")
		if !isTooTight && (err != nil || complaint.MatchString(complaints.String())) {
			t.Errorf("%s\n%v: %.500s", command, err, &complaints)
		}
		return string(output) + complaints.String()
	}
}

// A step keeps the input's numbers for metadata and attribute groups, and a file counts them anew.
var renumbered = regexp.MustCompile(`[!#]\d+|\s+`)

// codeOf is the text of each function at a step, from its first block on.
func codeOf(run *explorer.Run, step int) (functions []string) {
	for _, unit := range run.Trace.Modules[0].Units {
		diff, _ := run.Diff(explorer.DiffQuery{Unit: unit.Name, From: step, To: step})
		var text strings.Builder
		for _, row := range diff.Rows {
			text.WriteString(row.After.Text + "\n")
		}
		if strings.HasPrefix(unit.Name, "@") && text.Len() > 0 {
			functions = append(functions, text.String()[max(strings.Index(text.String(), "bb.0"), 0):])
		}
	}
	return functions
}

var operation = regexp.MustCompile(`(?m)^(?: *(define) |\s+(?:\S+ = )?(?:tail |musttail )?(call|store|br|switch|ret|phi|alloca|S_\w+|V_\w+|BUFFER_\w+|SI_\w+)\b)`)

var deadBlock = regexp.MustCompile(`; No predecessors!\n(.+\n)*?(\n|})`)

// operations counts what no difference in names, order, reloads or dead blocks can change.
func operations(code string) map[string]int {
	counts := map[string]int{}
	for _, match := range operation.FindAllStringSubmatch(deadBlock.ReplaceAllString(code, ""), -1) {
		counts[match[1]+match[2]]++
	}
	return counts
}

func unusualJobs(t *testing.T) map[string]job {
	t.Helper()
	all := examples()
	with := func(example string, request explorer.RunRequest, file string) job {
		return job{RunRequest: request, source: all[example].source, file: file}
	}
	type request = explorer.RunRequest
	noLanes := map[string]int{"amdgpu-spill-sgpr-to-vgpr": 0}
	return map[string]job{
		"a dash":     with("sum-loop", request{Pipeline: "mem2reg"}, "-o.ll"),
		"an at sign": with("sum-loop", request{Pipeline: "dce"}, "@flags"),
		"quotes":     with("depot", request{Pipeline: "sroa"}, `it's "größe" $HOME;* \.ll`),
		"off and repeated": with("inline-and-fold", request{
			Pipeline: "sroa,gvn,inline<threshold=9>,sroa<preserve-cfg>,instcombine,licm,simplifycfg<no-keep-loops;bonus-inst-threshold=2>", Off: []int{1},
		}, ""),
		"optnone": with("optnone", request{Pipeline: "mem2reg,inline", IgnoreOptnone: true}, ""),
		"rounds": with("nested-frames", request{
			Pipeline: "coro-early,cgscc(inline,sroa,instcombine,coro-elide,coro-split<reuse-storage;no-remat>),coro-cleanup", Off: []int{3},
		}, ""),
		"nvptx -O0":          with("copy-loops", request{Target: &passes.Target{Level: "O0", CPU: "sm_80", Features: "+ptx78"}}, ""),
		"nvptx, edited":      with("depot", request{Pipeline: "mem2reg,pre-isel-intrinsic-lowering<threshold=8>,nvptx-isel,phi-node-elimination"}, ""),
		"nvptx, one off":     with("indexed-array", request{Off: []int{2}, IgnoreOptnone: true}, ""),
		"a back end's pass":  with("copy-loops", request{Pipeline: "nvptx-lower-aggr-copies<threshold=16>"}, ""),
		"amdgpu -O0":         with("spill-straddle", request{Target: &passes.Target{Level: "O0", Flags: map[string]int{"amdgpu-num-vgpr": 64}}}, ""),
		"spirv's extensions": with("spirv-double", request{Target: &passes.Target{Features: "+SPV_KHR_no_integer_wrap_decoration"}}, ""),
		"coroutine on a GPU": with("generator", request{Target: &passes.Target{Triple: "nvptx64-nvidia-cuda"}}, ""),
		"mir":                {source: read(t, "targets/amdgpu/testdata/spill/lanes.mir"), file: "lanes.txt"},
		"mir, both passes":   {RunRequest: request{Target: &passes.Target{Flags: noLanes}}, source: read(t, "targets/amdgpu/testdata/spill/memory.mir")},
	}
}

func TestCommandsReproduceEveryStep(t *testing.T) {
	all := examples()
	maps.Copy(all, unusualJobs(t))
	names := slices.Sorted(maps.Keys(all))
	var jobs []job
	var runs []*explorer.Run
	for _, name := range names {
		job := all[name]
		job.file = cmp.Or(job.file, "input.ll")
		run := explorer.NewEngine().Run(job.RunRequest, job.source)
		if run.Trace.Error != nil {
			t.Fatalf("%s: %s", name, run.Trace.Error.Message)
		}
		jobs, runs = append(jobs, job), append(runs, run)
	}
	// LLVM is slow to start, so of the commands that cannot be compared it gets each only once.
	tried := map[string]bool{}
	for i, steps := range recipesOf(t, jobs, runs) {
		t.Run(names[i], func(t *testing.T) {
			sh := shell(t, jobs[i])
			for step, recipes := range steps {
				ours := checkPasslens(t, sh, recipes.Passlens, runs[i], step)
				if llvm := recipes.LLVM; llvm.Verdict == "same" || llvm.Verdict == "differs" && !tried[llvm.Command] {
					tried[llvm.Command] = true
					checkLLVM(t, sh, llvm, ours)
				}
			}
		})
	}
}

func checkPasslens(t *testing.T, sh func(string) string, recipes []recipe, run *explorer.Run, step int) (output string) {
	t.Helper()
	output = sh(recipes[0].Command)
	for _, code := range codeOf(run, step) {
		if !strings.Contains(renumbered.ReplaceAllString(output, ""), renumbered.ReplaceAllString(code, "")) {
			t.Errorf("%s\ndoes not print the code of step %d:\n%.600s", recipes[0].Command, step, code)
		}
	}
	if pictures := run.Trace.Modules[0].Steps[step].Pictures; len(recipes) != 1+min(len(pictures), 1) {
		t.Errorf("step %d has %d pictures, and the commands %v", step, len(pictures), recipes)
	} else if len(pictures) > 0 {
		var explanation explorer.Explanation
		err := json.NewDecoder(strings.NewReader(sh(strings.Replace(recipes[1].Command, "explain", "explain --json", 1)))).Decode(&explanation)
		if last := len(explanation.Layouts) - 1; err != nil || last < 0 || explanation.Layouts[last].Size != pictures[len(pictures)-1].Size {
			t.Errorf("%s\ndoes not give the layout of step %d: %v", recipes[1].Command, step, err)
		}
	}
	return output
}

var stopFlag = regexp.MustCompile(`-stop-after=([\w-]+)(?:,(\d))?`)

func checkLLVM(t *testing.T, sh func(string) string, llvm recipe, ours string) {
	t.Helper()
	// Given a pass to stop after that it knows and does not run, llc goes on to the end. Its list of passes shows that.
	stop := stopFlag.FindStringSubmatch(llvm.Command)
	output := sh(stopFlag.ReplaceAllString(llvm.Command, "$0 -debug-pass=Arguments"))
	if stop != nil {
		if skipped, _ := strconv.Atoi(stop[2]); strings.Count(output, " -"+stop[1]+" ") <= skipped {
			t.Errorf("%s\ndoes not come to that pass", llvm.Command)
		}
	}
	if output == "" || llvm.Verdict == "same" && !maps.Equal(operations(ours), operations(output)) {
		t.Errorf("%s\ngives %v, and the step has %v", llvm.Command, operations(output), operations(ours))
	}
}

func TestACommandCutsAStepFromItsLog(t *testing.T) {
	log := job{file: "-a=b.log", source: []byte(`; *** IR Dump Before DCEPass on f ***
define void @f() {
  %unused = add i32 1, 2
  %also = add i32 3, 4
  ret void
}
; *** IR Dump After DCEPass on f ***
define void @f() {
  %also = add i32 3, 4
  ret void
}
; *** IR Dump After ADCEPass on f ***
define void @f() {
  ret void
}
`)}
	steps := recipesOf(t, []job{log}, []*explorer.Run{explorer.NewEngine().Run(log.RunRequest, log.source)})[0]
	sh := shell(t, log)
	if got := sh(steps[1].Passlens[1].Command); got != "; *** IR Dump After DCEPass on f ***\ndefine void @f() {\n  %also = add i32 3, 4\n  ret void\n}\n" {
		t.Errorf("got %q", got)
	}
	if got := sh(steps[1].Passlens[0].Command); !strings.Contains(got, "ADCEPass") || steps[1].LLVM != (recipe{Verdict: "none"}) {
		t.Errorf("got %q, and for LLVM %v", got, steps[1].LLVM)
	}
}
