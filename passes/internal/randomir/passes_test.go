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
	programs  = flag.Uint64("programs", 100, "how many programs to try")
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

// tryProgram reports whether the program has a defined behaviour to keep, and how a pass failed to.
func tryProgram(t *testing.T, seed uint64, all []*passes.Pass) (defined bool, failure error) {
	random := rand.New(rand.NewPCG(seed, 0))
	m := passtest.Read(t, randomir.Program(random))
	want, _ := observe(t, m)
	if want.ending != interp.Returned || want.result == "poison" {
		return false, nil
	}
	for step := range pipelineLength {
		pass := all[random.IntN(len(all))]
		if step == 0 && random.IntN(2) == 0 { // That is mem2reg, before which most passes have little to do.
			pass = all[0]
		}
		options, input := someOptions(random, pass), m.String()
		err := apply(pass, options, m)
		if err == nil {
			if got, problem := observe(t, m); got != want {
				err = fmt.Errorf("the program's behaviour went from %q to %q", want, got)
				if problem != nil {
					err = fmt.Errorf("%w: %w", err, problem)
				}
			}
		}
		if err != nil {
			keepInput(t, fmt.Sprintf("%s-%d.ll", pass.Name, seed), input)
			return true, fmt.Errorf("with -seed=%d, step %d, %s %v: %w", seed, step+1, pass.Name, options, err)
		}
	}
	return true, nil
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
		counts, failure := tryProgram(t, seed, all)
		if failure != nil {
			t.Error(failure)
		}
		if counts {
			defined++
		}
	}
	t.Logf("%d of %d programs have defined behaviour", defined, *programs)
	if defined < *programs/2 {
		t.Error("that is too few to test the passes")
	}
}

func TestWrongPassesAreCaught(t *testing.T) {
	for name, spoil := range map[string]func(*ir.Instr){
		"forgets a sign": func(in *ir.Instr) {
			if in.Op == ir.ICmp && in.Predicate() == ir.SLT {
				in.SetPredicate(ir.ULT)
			}
		},
		"promises too much": func(in *ir.Instr) {
			if in.Op == ir.Sub {
				in.SetFlags(ir.NUW)
			}
		},
	} {
		wrong := &passes.Pass{Name: name, OnFunc: func(_ *passes.Run, f *ir.Func) {
			for in := range f.Instrs() {
				spoil(in)
			}
		}}
		var failure error
		for seed := uint64(0); seed < 50 && failure == nil; seed++ {
			_, failure = tryProgram(t, seed, []*passes.Pass{wrong})
		}
		if failure == nil {
			t.Errorf("a pass that %s is not noticed", name)
		}
	}
}
