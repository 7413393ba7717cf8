package robust

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first module")
	count     = flag.Uint64("modules", 100, "how many mutated modules to try; llvm-stress makes a tenth as many")
	from      = flag.String("from", "", "a pattern for the files to mutate, in place of the project's own")
	keep      = flag.String("keep", "", "a folder for the modules that fail")
)

// try runs trials, a few of them with views or a judge, and counts those that were not refused.
func try(t *testing.T, random *rand.Rand, name, source string, trials []trial) (done int) {
	// Nothing can stop a pass that hangs, but the trace of this panic shows where it is.
	defer time.AfterFunc(10*time.Minute, func() { panic(fmt.Sprintf("%s hangs:\n%s", name, source)) }).Stop()
	for i, c := range trials {
		c.views, c.judged = random.IntN(16) == 0, random.IntN(12) == 0
		if c.target != nil {
			c.views, c.judged = random.IntN(4) == 0, random.IntN(4) == 0
		}
		refusal, err := c.run(t, source)
		if err == nil && refusal == nil {
			done++
		}
		if err == nil {
			continue
		}
		t.Errorf("%s: %s: %v", name, c, err)
		if *keep != "" {
			summary, _, _ := strings.Cut(err.Error(), "\n")
			text := fmt.Sprintf("; %s\n; %s\n%s", c, summary, source)
			expectNone(t, os.WriteFile(filepath.Join(*keep, fmt.Sprint(name, "-", i, ".ll")), []byte(text), 0o600))
		}
	}
	return done
}

func TestMutatedModules(t *testing.T) {
	originals := append(modules(t), files(t, "e2e/robust/testdata/found/*.ll")...)
	if *from != "" {
		originals = withoutComments(filesAt(t, *from))
	}
	lines, rare := strings.SplitAfter(strings.Join(originals, "\n"), "\n"), rareConstructs(t)
	originals = slices.DeleteFunc(originals, func(source string) bool { return len(source) > 10_000 || readValid(source) == nil })
	tried, done := 0, 0
	for seed := *firstSeed; seed < *firstSeed+*count; seed++ {
		u := mutator{rand.New(rand.NewPCG(seed, 1)), lines, rare}
		source, all := u.mutate(pick(u.Rand, originals...), 1<<u.IntN(5)), trials(u.Rand)
		tried, done = tried+len(all), done+try(t, u.Rand, fmt.Sprint("mutated-", seed), source, all)
	}
	if t.Logf("%d of %d trials ran to their end", done, tried); done < tried/2 {
		t.Error("most were refused, so little is tested")
	}
}

func TestOddCode(t *testing.T) {
	done := 0
	for seed := *firstSeed; seed < *firstSeed+*count; seed++ {
		u := mutator{Rand: rand.New(rand.NewPCG(seed, 3))}
		source := "define void @f() {\n" + u.oddCode() + "ret void\n}\n"
		done += try(t, u.Rand, fmt.Sprint("odd-", seed), source, append(backendTrials(u.Rand), trial{pipeline: "sroa,instcombine,sccp,gvn"}))
	}
	if t.Logf("%d trials ran to their end", done); done < 2*int(*count) {
		t.Error("most were refused, so little is tested")
	}
}

func TestOddCallsOfIntrinsics(t *testing.T) {
	_, table, _ := strings.Cut(files(t, "ir/internal/intrinsics/table.txt")[0], "\n\n")
	all := strings.Split(strings.TrimSpace(table), "\n")
	// Passes know few of those in the large families, so the others are tried more often.
	plain := slices.DeleteFunc(slices.Clone(all), regexp.MustCompile(`^(nvvm|amdgcn|spv|vp|experimental|objc)\.`).MatchString)
	done := 0
	for seed := *firstSeed; seed < *firstSeed+2**count; seed++ {
		u := mutator{Rand: rand.New(rand.NewPCG(seed, 4))}
		if source := u.oddCall(pick(u.Rand, pick(u.Rand, all, plain)...)); source != "" {
			trials := append(backendTrials(u.Rand)[3*u.IntN(2):][:3], trial{pipeline: "instcombine,sccp,gvn,coro-early,coro-split,coro-cleanup"})
			done += try(t, u.Rand, fmt.Sprint("call-", seed), source, trials)
		}
	}
	if t.Logf("%d trials ran to their end", done); done < int(*count) {
		t.Error("most were refused, so little is tested")
	}
}

func TestLLVMStress(t *testing.T) {
	stress, compiled := tooltest.Need(t, "llvm-stress"), 0
	for seed := *firstSeed; seed < *firstSeed+*count/10; seed++ {
		random, name := rand.New(rand.NewPCG(seed, 2)), fmt.Sprint("stress-", seed)
		source, err := exec.CommandContext(t.Context(), stress, "-seed="+strconv.FormatUint(seed, 10), "-size="+pick(random, "15", "40", "150")).Output()
		if expectNone(t, err); readValid(string(source)) == nil {
			t.Fatalf("%s is not read:\n%s", name, source)
		}
		try(t, random, name, string(source), slices.DeleteFunc(trials(random), func(c trial) bool { return c.target != nil }))
		for _, c := range backendTrials(random) {
			compiled += try(t, random, name+"-"+c.target.Arch()+c.target.Level, withoutUnsupported(t, c, string(source)), []trial{c})
		}
	}
	if t.Logf("%d modules were compiled", compiled); compiled < int(*count/10) {
		t.Error("most were refused, so little is tested")
	}
}

// withoutUnsupported erases the instructions that a back end refuses, one by one, so that it gets to the others.
func withoutUnsupported(t *testing.T, c trial, source string) string {
	for range 30 {
		refusal, err := c.run(t, source)
		if refusal == nil || err != nil {
			break
		}
		m := readValid(source)
		all := slices.Collect(m.Funcs()[0].Instrs())
		i := slices.IndexFunc(all, func(in *ir.Instr) bool { return ir.PosOf(in).Line == refusal.Line && !in.Op.IsTerminator() })
		if i < 0 {
			break
		}
		if all[i].NumUses() > 0 {
			all[i].ReplaceUses(m.Zero(all[i].Type()))
		}
		all[i].Erase()
		source = m.String()
	}
	return source
}

func TestModulesThatOnceFailed(t *testing.T) {
	for _, source := range files(t, "e2e/robust/testdata/found/*.ll") {
		if readValid(source) == nil {
			t.Fatalf("this is not valid:\n%s", source)
		}
		for _, c := range trials(rand.New(rand.NewPCG(1, 1))) {
			c.views, c.judged = true, true
			if _, err := c.run(t, source); err != nil {
				t.Errorf("%s: %v\n%s", c, err, source)
			}
		}
	}
}
