package instrinfo

import (
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

func newFunc(blocks int) *mir.Func {
	m := ir.NewModule()
	f := mir.NewModule(m).NewFunc(m.NewFunc("f", m.FuncType(m.Void(), nil, false), 1))
	for range blocks {
		f.NewBlock("", 1)
	}
	return f
}

func at(b *mir.Block) *mir.Builder { return mir.AtEnd(b).For(b, "") }

func undef(b *mir.Block) mir.Operand { return mir.Use(at(b).Value(IDClass, Opcode(grammar.OpUndef))) }

func end(b *mir.Block, op grammar.Op, operands ...mir.Operand) {
	at(b).Instr(Opcode(op), operands...)
	for _, o := range operands {
		if o.Block != nil {
			b.AddSucc(o.Block)
		}
	}
}

func expectCode(t *testing.T, f *mir.Func, want ...string) {
	t.Helper()
	if _, err := mir.Verify(f.Module()); err != nil {
		t.Error(err)
	}
	var got []string
	for _, line := range f.List(ir.NewLister(f.Module().IR)).Lines {
		if line.Kind == ir.InstrLine {
			got = append(got, strings.TrimSpace(line.Text))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the code is\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestBranchesAreAnalysedRemovedAndInserted(t *testing.T) {
	f := newFunc(3)
	entry, middle, exit := f.Blocks[0], f.Blocks[1], f.Blocks[2]
	condition := undef(entry)
	end(entry, grammar.OpBranchConditional, condition, mir.Label(middle), mir.Label(exit))
	end(middle, grammar.OpBranch, mir.Label(exit))
	end(exit, grammar.OpReturn)
	for b, want := range map[*mir.Block]Branch{entry: {condition.Reg, middle, exit}, middle: {True: exit}} {
		if got, ok := AnalyzeBranch(b); !ok || got != want {
			t.Errorf("%v ends in %+v, want %+v", b, got, want)
		}
	}
	old := RemoveBranch(entry)
	if len(entry.Succs())+len(middle.Preds()) > 0 || entry.Last() == old {
		t.Error("the branch or its edges are still there")
	}
	InsertBranch(entry, Branch{True: middle}, old)
	InsertBranch(middle, Branch{condition.Reg, exit, middle}, RemoveBranch(middle))
	expectCode(t, f, "%0:id = OpUndef", "OpBranch %bb.1", "OpBranchConditional %0, %bb.2, %bb.1", "OpReturn")
	if !slices.Equal(middle.Preds(), []*mir.Block{entry, middle}) || !slices.Equal(exit.Preds(), []*mir.Block{middle}) {
		t.Errorf("the predecessors are %v and %v", middle.Preds(), exit.Preds())
	}
}

func TestOtherEndsAreLeftAlone(t *testing.T) {
	f := newFunc(3)
	end(f.Blocks[0], grammar.OpSwitch, undef(f.Blocks[0]), mir.Label(f.Blocks[1]))
	end(f.Blocks[1], grammar.OpReturn)
	for _, b := range f.Blocks {
		if _, ok := AnalyzeBranch(b); ok || RemoveBranch(b) != nil {
			t.Errorf("%v was taken for a branch", b)
		}
	}
	expectCode(t, f, "%0:id = OpUndef", "OpSwitch %0, %bb.1", "OpReturn")
}

func TestCopiesAreResolvedInAnyOrderOfBlocks(t *testing.T) {
	f := newFunc(3)
	entry, last, middle := f.Blocks[0], f.Blocks[1], f.Blocks[2]
	source := undef(entry)
	end(entry, grammar.OpBranch, mir.Label(middle))
	first := mir.Use(at(middle).Value(IDClass, mir.Copy, source))
	end(middle, grammar.OpBranch, mir.Label(last))
	end(last, grammar.OpReturnValue, mir.Use(at(last).Value(IDClass, mir.Copy, first)))
	if copies := ResolveCopies(f); len(copies) != 2 {
		t.Errorf("%d copies were resolved", len(copies))
	}
	expectCode(t, f, "%0:id = OpUndef", "OpBranch %bb.2", "OpReturnValue %0", "OpBranch %bb.1")
}

func TestPseudosBecomeRealInstructions(t *testing.T) {
	f := newFunc(2)
	entry, b := f.Blocks[0], f.Blocks[1]
	x := undef(entry)
	end(entry, grammar.OpBranch, mir.Label(b))
	at(b).Value(IDClass, mir.Phi, x, mir.Label(entry))
	InfoOf(b.Last()).Type = x.Reg
	named := func(names string) (operands []mir.Operand) {
		for name := range strings.FieldsSeq(names) {
			operands = append(operands, mir.Literal(name))
		}
		return operands
	}
	at(b).Value(IDClass, CompareExchange, named("pair int bool pointer scope equal unequal new expected")...)
	at(b).Value(IDClass, Sample, named("texel sampled image sampler place level")...)
	end(b, grammar.OpReturn)
	for in := range f.Instrs() {
		if isPseudo := in.Op.Is(mir.Pseudo); ExpandPseudo(in) != isPseudo {
			t.Errorf("%s was taken for what it is not", in.Op.Name)
		}
	}
	expectCode(t, f, "%0:id = OpUndef", "OpBranch %bb.1",
		"%1:id = OpPhi %0, %0, %bb.0",
		"%4:id = OpAtomicCompareExchange int, pointer, scope, equal, unequal, new, expected",
		"%5:id = OpIEqual bool, %4, expected",
		"%2:id = OpCompositeConstruct pair, %4, %5",
		"%6:id = OpSampledImage sampled, image, sampler",
		"%3:id = OpImageSampleExplicitLod texel, %6, place, Lod, level",
		"OpReturn")
}

func TestAllStandsOnlyForTheKnownExtensions(t *testing.T) {
	target := passes.Target{Features: "all,-" + LinkOnceODR}
	if !Enabled(target, NoIntegerWrap) || Enabled(target, LinkOnceODR) || Enabled(target, "SPV_KHR_shader_ballot") || Enabled(passes.Target{}, NoIntegerWrap) {
		t.Error("the wrong extensions are enabled")
	}
}
