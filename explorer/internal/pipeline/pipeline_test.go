package pipeline

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/passes"
)

var known = []*passes.Pass{
	{Name: "mem2reg", Scope: passes.FunctionScope},
	{Name: "simplifycfg", Scope: passes.FunctionScope, Options: []passes.Option{{Name: "keep-loops"}, {Name: "bonus-inst-threshold", Number: true}}},
	{Name: "licm", Scope: passes.LoopScope},
	{Name: "loop-deletion", Scope: passes.LoopScope},
	{Name: "coro-early", Scope: passes.ModuleScope},
	{Name: "coro-split", Scope: passes.CGSCCScope, Options: []passes.Option{{Name: "reuse-storage"}, {Name: "ours", Caveat: "Not LLVM's."}}},
}

var spellings = map[string]string{
	"mem2reg":                    "function(mem2reg)",
	" mem2reg ,\n simplifycfg, ": "function(mem2reg,simplifycfg)",
	"mem2reg,coro-early,coro-split,coro-split":        "function(mem2reg),coro-early,cgscc(coro-split),cgscc(coro-split)",
	"module(cgscc(function<eager-inv>(licm)))":        "function(loop-mssa(licm))",
	"loop(coro-early,loop-deletion),mem2reg":          "coro-early,function(loop(loop-deletion),mem2reg)",
	"coro-split < reuse-storage >,coro-split<>":       "cgscc(coro-split<reuse-storage>),cgscc(coro-split)",
	"simplifycfg<keep-loops;bonus-inst-threshold=4;>": "function(simplifycfg<keep-loops;bonus-inst-threshold=4>)",
}

func TestSpellingIsCanonical(t *testing.T) {
	for text, want := range spellings {
		for _, text := range []string{text, want} {
			if stages, err := Parse(text, known); err != nil || Spell(stages) != want {
				t.Errorf("%q is spelled %q, %v; want %q", text, Spell(stages), err, want)
			}
		}
	}
}

func TestLLVMAcceptsTheSpelling(t *testing.T) {
	opt := tooltest.Need(t, "opt")
	for _, text := range spellings {
		command := exec.Command(opt, "-passes="+text, "-disable-output")
		command.Stdin = strings.NewReader("define void @f() {\n br label %l\nl:\n br label %l\n}")
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("opt -passes=%s: %s", text, output)
		}
	}
}

func TestMistakesArePositioned(t *testing.T) {
	for _, c := range []struct{ text, at, message string }{
		{"coro-early,mem2rge", "mem2rge", "unknown pass 'mem2rge'; did you mean 'mem2reg'?"},
		{"funcction(mem2reg)", "funcction", "unknown pass 'funcction'; did you mean 'function'?"},
		{"lowerswitch", "lowerswitch", "unknown pass 'lowerswitch'; LLVM has 'lower-switch', and passlens does not"},
		{"\u00a0é", "é", "unknown pass 'é'"},
		{"mem2reg,loop-unroll<O2>", "loop-unroll", "unsupported pass 'loop-unroll': LLVM has it, and passlens does not"},
		{"default<O2>", "default<O2>", "unsupported pipeline 'default<O2>': it needs passes that passlens lacks"},
		{"coro-split<reuse-storag>", "reuse-storag", "coro-split has no option 'reuse-storag'; did you mean 'reuse-storage'?"},
		{"simplifycfg<switch-to-lookup>", "switch-to-lookup", "unsupported option 'switch-to-lookup': LLVM's simplifycfg has it, and passlens's does not"},
		{"simplifycfg<bonus-inst-threshold=x>", "bonus-inst-threshold=x", "'bonus-inst-threshold' needs a whole number, as in bonus-inst-threshold=4"},
		{"simplifycfg<keep-loops=1>", "keep-loops=1", "'keep-loops' takes no value"},
		{"coro-split<a,b>", ",", "expected ';' or '>' among the options, not ','"},
		{"coro-split<reuse-storage", "<", "this '<' is never closed"},
		{"function(mem2reg", "(", "this '(' is never closed"},
		{"mem2reg)", ")", "this ')' closes nothing"},
		{"mem2reg licm", "licm", "expected ',' before 'licm'"},
		{"function", "", "expected '(' after 'function', not the end of the pipeline"},
		{"(mem2reg)", "(", "expected the name of a pass, not '('"},
	} {
		var got *diag.Error
		if _, err := Parse(c.text, known); !errors.As(err, &got) {
			t.Errorf("%q gives %v", c.text, err)
		} else if at := string([]rune(c.text)[got.Column-1:][:got.Length]); at != c.at || got.Message != c.message {
			t.Errorf("%q gives, at %q: %s\nwant, at %q: %s", c.text, at, got.Message, c.at, c.message)
		}
	}
}

func TestLimits(t *testing.T) {
	long := func(n int) string { return strings.Repeat("licm,", n) }
	deep := func(n int) string { return strings.Repeat("module(", n) + "licm" + strings.Repeat(")", n) }
	for text, want := range map[string]string{
		long(limits.Passes): "", long(limits.Passes + 1): "limit of 1000 passes",
		deep(limits.Nesting): "", deep(limits.Nesting + 1): "limit of 256 levels",
	} {
		if _, err := Parse(text, known); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%d bytes give %v, want %q", len(text), err, want)
		}
	}
}

func TestCaveatsAreThoseOfTheOptionsInUse(t *testing.T) {
	stages, err := Parse("coro-split<reuse-storage;ours>", known)
	if err != nil || !slices.Equal(stages[0].Caveats(), []string{"Not LLVM's."}) {
		t.Errorf("got %v, %v", stages, err)
	}
}

func TestListOfLLVMsPassesIsCurrent(t *testing.T) {
	output, err := exec.Command(tooltest.Need(t, "opt"), "--print-passes").Output()
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	wanted := false
	for line := range strings.Lines(string(output)) {
		if line[0] != ' ' {
			wanted = strings.Contains(line, "passes") && !strings.Contains(line, "WIP")
		} else if wanted {
			want = append(want, strings.Fields(line)[0])
		}
	}
	slices.Sort(want)
	if diff := cmp.Diff(slices.Compact(want), strings.Fields(llvmPasses)); diff != "" {
		t.Errorf("llvm-passes.txt (-opt +ours):\n%s", diff)
	}
}
