package randomir_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/ir/verify"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/passtest"
	"github.com/passlens/passlens/passes/internal/randomir"
	"github.com/passlens/passlens/passes/ipo"
	"github.com/passlens/passlens/passes/scalar"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first program")
	programs  = flag.Uint64("programs", 150, "how many programs to try")
	keep      = flag.String("keep", "", "a folder for the input of each pass that fails")
)

const pipelineLength = 14

// behaviour is all that a pass must keep.
type behaviour struct {
	ending         interp.Ending
	result, output string
}

func observe(t *testing.T, m *ir.Module) (behaviour, *ir.Error) {
	outcome, err := interp.Run(m.Lookup("main").Func(), interp.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return behaviour{outcome.Ending, outcome.Result, outcome.Output}, outcome.Problem
}

// apply runs a pass with some of its options, and says how it failed if it did.
func apply(pass *passes.Pass, options passes.Options, m *ir.Module) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	m.Journal = &ir.Journal{}
	if err := (&passes.Run{Module: m, Options: options, Report: &passes.Report{}}).Apply(pass); err != nil {
		return err
	}
	return verify.Module(m)
}

func someOptions(random *rand.Rand, pass *passes.Pass) passes.Options {
	options := passes.Options{}
	for _, option := range pass.Options {
		if random.IntN(4) == 0 {
			options[option.Name] = random.IntN(2) * random.IntN(100)
		}
	}
	return options
}

// tryProgram reports whether the program has a defined behaviour to keep.
func tryProgram(t *testing.T, seed uint64, all []*passes.Pass) bool {
	random := rand.New(rand.NewPCG(seed, 0))
	m := passtest.Read(t, randomir.Program(random))
	want, _ := observe(t, m)
	if want.ending != interp.Returned || want.result == "poison" {
		return false
	}
	for step := range pipelineLength {
		pass := all[random.IntN(len(all))]
		if step == 0 && random.IntN(2) == 0 { // Most passes have little to do before there is SSA form.
			pass = all[slices.IndexFunc(all, func(pass *passes.Pass) bool { return pass.Name == "mem2reg" })]
		}
		options, input := someOptions(random, pass), m.String()
		err := apply(pass, options, m)
		if err == nil {
			if got, problem := observe(t, m); got != want {
				err = fmt.Errorf("the program's behaviour went from %q to %q (%v)", want, got, problem)
			}
		}
		if err != nil {
			t.Errorf("with -seed=%d, step %d, %s %v: %v", seed, step+1, pass.Name, options, err)
			keepInput(t, fmt.Sprintf("%s-%d.ll", pass.Name, seed), input)
			break
		}
	}
	return true
}

func keepInput(t *testing.T, name, input string) {
	if *keep == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(*keep, name), []byte(input), 0o644); err != nil {
		t.Error(err)
	}
}

func TestRandomPipelinesKeepBehaviour(t *testing.T) {
	all := slices.Concat(scalar.Passes(), ipo.Passes())
	var defined uint64
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		if tryProgram(t, seed, all) {
			defined++
		}
	}
	t.Logf("%d of %d programs have defined behaviour", defined, *programs)
	if defined < *programs/2 {
		t.Error("that is too few to test the passes")
	}
}
