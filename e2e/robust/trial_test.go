package robust

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/passes"
)

// trial is one thing to do with a module: a pipeline of passes on IR, or a whole back end.
type trial struct {
	pipeline string
	target   *passes.Target
	// views asks for every view of every step too, and judged for the verdict of an outside tool on the result.
	views, judged bool
}

func (c trial) String() string {
	if c.target != nil {
		return fmt.Sprintf("llc -mtriple=%s -mcpu=%s -%s", c.target.Triple, c.target.CPU, c.target.Level)
	}
	return "opt -passes=" + c.pipeline
}

// trials are every pass alone, every ready pipeline, a random one, and each back end at both levels.
func trials(random *rand.Rand) (all []trial) {
	offered := engine.Describe()
	var names, mixed []string
	for _, pass := range offered.Passes {
		if pass.Targets == nil {
			names, all = append(names, withOptions(random, pass)), append(all, trial{pipeline: withOptions(random, pass)})
		}
	}
	for _, ready := range offered.Pipelines {
		all = append(all, trial{pipeline: ready.Pipeline})
	}
	for range 12 {
		mixed = append(mixed, pick(random, names...))
	}
	all = append(all, trial{pipeline: strings.Join(mixed, ",")})
	return append(all, backendTrials(random)...)
}

func backendTrials(random *rand.Rand) (all []trial) {
	for _, level := range []string{passes.O0, passes.O2} {
		all = append(all,
			trial{target: &passes.Target{Triple: "nvptx64-nvidia-cuda", CPU: "sm_90", Level: level}},
			trial{target: &passes.Target{Triple: "amdgcn-amd-amdhsa", CPU: pick(random, "gfx900", "gfx90a", "gfx1030", "gfx1100"), Level: level}},
			trial{target: &passes.Target{Triple: pick(random, "spirv64-unknown-unknown", "spirv32-unknown-unknown"), Level: level}})
	}
	return all
}

func withOptions(random *rand.Rand, pass explorer.PassInfo) string {
	var options []string
	for _, option := range pass.Options {
		if !option.Number && random.IntN(3) == 0 {
			options = append(options, option.Name)
		}
	}
	if options == nil {
		return pass.Name
	}
	return pass.Name + "<" + strings.Join(options, ";") + ">"
}

// run gives the refusal if there was a fair one, and an error if passlens is at fault.
func (c trial) run(t *testing.T, source string) (refusal *explorer.Failure, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if c.views {
		run := engine.Run(explorer.RunRequest{Pipeline: c.pipeline, Target: c.target}, []byte(source))
		if err := cmp.Or(checkRun(run), checkInterpreter(run)); err != nil {
			return nil, err
		}
	}
	if c.target != nil {
		isBinary := strings.HasPrefix(c.target.Triple, "spirv")
		result := engine.Llc(explorer.LlcRequest{Target: *c.target, Object: isBinary}, []byte(source), io.Discard)
		// Inline assembly is passed on as it is, whatever target it was written for.
		if result.Error != nil || !c.judged || strings.Contains(source, " asm ") {
			return result.Error, checkFailure(result.Error)
		}
		return nil, judgeOutput(t, *c.target, cmp.Or(result.Output, string(result.Binary)))
	}
	result := engine.Opt(explorer.OptRequest{Pipeline: c.pipeline, DisableOutput: !c.views && !c.judged}, []byte(source), io.Discard)
	if result.Error != nil || result.Output == "" {
		return result.Error, checkFailure(result.Error)
	}
	if readValid(result.Output) == nil {
		return nil, checkReprint(result.Output)
	}
	// A judge takes longer than many passes, so only dce stands for those that change nothing.
	if c.judged && (c.pipeline == "dce" || result.Output != engine.Opt(explorer.OptRequest{}, []byte(source), io.Discard).Output) {
		if err := judgeIR(t, result.Output); err != nil && judgeIR(t, source) == nil {
			return nil, err
		}
	}
	return nil, nil
}

func judgeIR(t *testing.T, text string) error {
	return judge(t, text, "opt", "-passes=verify", "-disable-output")
}

func judgeOutput(t *testing.T, target passes.Target, output string) error {
	switch target.Arch() {
	case "nvptx64":
		return judge(t, output, "ptxas", "-arch="+target.CPU, "-O0", "--compile-only", "-o", os.DevNull, "-")
	case "amdgcn":
		return judge(t, output, "llvm-mc", "-triple="+target.Triple, "-mcpu="+target.CPU, "-filetype=obj", "-o", "-")
	}
	return judge(t, output, "spirv-val", "-")
}

// tooMuchForTheDevice is what ptxas says of valid code that needs more memory of some kind than a GPU has. LLVM prints that too.
const tooMuchForTheDevice = "uses too much"

var warning = regexp.MustCompile(`(?i)warning`)

func judge(t *testing.T, input, tool string, args ...string) error {
	command := exec.CommandContext(t.Context(), tooltest.Need(t, tool), args...)
	var complaints bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(input), &complaints
	if err := command.Run(); err != nil && !strings.Contains(complaints.String(), tooMuchForTheDevice) {
		lines := slices.DeleteFunc(strings.Split(complaints.String(), "\n"), warning.MatchString)
		return fmt.Errorf("%s rejects the result: %.600s", tool, strings.Join(lines, "\n"))
	}
	return nil
}
