package mir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
)

var (
	load   = &mir.Opcode{Name: "LOAD", Traits: mir.MayLoad}
	add    = &mir.Opcode{Name: "ADD"}
	branch = &mir.Opcode{Name: "BRANCH", Traits: mir.Terminator | mir.Branch}
	ret    = &mir.Opcode{Name: "RET", Traits: mir.Terminator | mir.Barrier}
)

// swapLoop has two phis that exchange their values on every turn.
type swapLoop struct {
	*mir.Func
	entry, loop, exit *mir.Block
	a, b, x, y        *mir.Reg
	slot              *mir.FrameObject
}

func newSwapLoop(t *testing.T) swapLoop {
	t.Helper()
	m, err := reader.Read([]byte("define void @f() {\nentry:\n  %buf = alloca i64\n  ret void\n}\n"))
	if err != nil {
		t.Fatal(err)
	}
	m.Journal = &ir.Journal{}
	source := m.Funcs()[0].Entry()
	s := swapLoop{Func: mir.NewModule(m).NewFunc(m.Funcs()[0])}
	s.entry, s.loop, s.exit = s.LowerBlock(source), s.NewBlock("loop", 4), s.NewBlock("needs quotes", 4)
	s.entry.AddSucc(s.loop)
	s.loop.AddSucc(s.loop)
	s.loop.AddSucc(s.exit)
	s.entry.LiveIns = []*mir.Reg{s.Module().Physical("sp")}
	s.slot = s.LowerAlloca(source.First(), mir.DefaultObject, 8, 8)
	at := mir.AtEnd(s.entry).Lower(source.Last())
	s.a = at.Value("r32", load, mir.FrameIndex(s.slot))
	s.b = at.Value("r32", add, mir.Use(s.a), mir.Imm(-1), mir.Def(s.Module().Physical("flags")).With(mir.Implicit|mir.Dead))
	s.x, s.y = s.NewReg("r32"), s.NewReg("r32")
	at.MoveTo(s.loop, nil)
	at.Instr(mir.Phi, mir.Def(s.x), mir.Use(s.a), mir.Label(s.entry), mir.Use(s.y), mir.Label(s.loop))
	at.Instr(mir.Phi, mir.Def(s.y), mir.Use(s.b), mir.Label(s.entry), mir.Use(s.x), mir.Label(s.loop))
	at.Instr(branch, mir.Use(s.x), mir.Label(s.loop))
	at.MoveTo(s.exit, nil)
	at.Instr(ret, mir.Use(s.b).With(mir.Killed))
	return s
}

func (s swapLoop) text() string { return s.List(ir.NewLister(s.Module().IR)).Text }

func TestAFunctionIsPrintedAsMIR(t *testing.T) {
	const want = `name:            f
frameInfo:
  stackSize:       0
  maxAlignment:    8
stack:
  - { id: 0, name: buf, type: default, offset: 0, size: 8, alignment: 8 }
body:            |
  bb.0.entry:
    successors: %bb.1
    liveins: $sp
    %0:r32 = LOAD %stack.0.buf
    %1:r32 = ADD %0, -1, implicit-def dead $flags

  bb.1.loop:
    successors: %bb.1, %bb.2
    %2:r32 = PHI %0, %bb.0, %3, %bb.1
    %3:r32 = PHI %1, %bb.0, %2, %bb.1
    BRANCH %2, %bb.1

  bb.2:
    RET killed %1
`
	if diff := cmp.Diff(want, newSwapLoop(t).text()); diff != "" {
		t.Error(diff)
	}
}

func TestWhatIsLoweredKeepsItsID(t *testing.T) {
	s := newSwapLoop(t)
	source := s.IR.Entry()
	got := []int{s.entry.ID(), s.slot.ID(), s.entry.First().ID()}
	if diff := cmp.Diff([]int{source.ID(), source.First().ID(), source.Last().ID()}, got); diff != "" {
		t.Error(diff)
	}
	if link := s.Module().IR.Journal.Links[0]; link.From.ID != source.Last().ID() || link.To.ID != s.entry.Last().ID() {
		t.Errorf("the second instruction is not linked to its cause: %+v", link)
	}
}

func TestLivenessAndLoops(t *testing.T) {
	s := newSwapLoop(t)
	live, flow := mir.FindLiveness(s.Func, (*mir.Reg).IsVirtual), s.Flow()
	var got []string
	for _, b := range s.Blocks {
		got = append(got, fmt.Sprint(live.In(b), live.Out(b), flow.LoopDepth(b)))
	}
	if diff := cmp.Diff([]string{"[] [%0 %1] 0", "[%1] [%3 %1 %2] 1", "[%1] [] 0"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestPhisThatSwapStillSwapAsCopies(t *testing.T) {
	s := newSwapLoop(t)
	if err := (&passes.Run{Module: s.Module().IR, Machine: s.Module()}).Apply(codegen.PhiElimination()); err != nil {
		t.Fatal(err)
	}
	const want = "%2:r32 = COPY %4\n    %3:r32 = COPY %5\n    %4:r32 = COPY %3\n    %5:r32 = COPY %2\n    BRANCH %2"
	if _, err := mir.Verify(s.Module()); err != nil || !strings.Contains(s.text(), want) {
		t.Errorf("%v\n%s", err, s.text())
	}
}

func TestEdgesThatComeAndGoKeepTheirOrder(t *testing.T) {
	s := newSwapLoop(t)
	before := s.Flow()
	if s.Flow() != before || s.Flow().Idom(s.exit) != s.loop {
		t.Error("the flow of an unchanged graph is not kept, or is wrong")
	}
	s.entry.AddSucc(s.exit)
	s.loop.RemoveSuccs()
	s.loop.AddSucc(s.exit)
	s.loop.AddSucc(s.exit)
	s.exit.RemoveSucc(s.loop)
	got := fmt.Sprint(s.exit.NumPreds(), s.exit.Preds(), s.loop.Preds(), s.loop.Succs(), s.Flow().Idom(s.exit))
	if want := "2 [%bb.0 %bb.1] [%bb.0] [%bb.2] %bb.0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheVerifierFindsDamage(t *testing.T) {
	for want, damage := range map[string]func(swapLoop){
		"follows a terminator":       func(s swapLoop) { mir.After(s.exit.Last()).Value("r32", add) },
		"which is no successor":      func(s swapLoop) { s.loop.Last().Operands[1].Block = s.entry },
		"are not the predecessors":   func(s swapLoop) { s.exit.AddSucc(s.loop) },
		"not at the head":            func(s swapLoop) { mir.Before(s.loop.First()).Value("r32", add) },
		"is never defined":           func(s swapLoop) { s.entry.First().Erase() },
		"is defined twice":           func(s swapLoop) { mir.Before(s.exit.First()).Instr(add, mir.Def(s.a)) },
		"does not dominate":          func(s swapLoop) { s.entry.Last().Operands[1].Reg = s.x },
		"which is not in the frame":  func(s swapLoop) { s.Frame.Objects = nil },
		"is not a power of two":      func(s swapLoop) { s.slot.Align = 3 },
		"has no origin":              func(s swapLoop) { s.entry.Insert(s.NewInstr(add, 0), nil) },
		"is not in the function":     func(s swapLoop) { s.Blocks = s.Blocks[:2] },
		"two blocks are called %bb.": func(s swapLoop) { s.exit.SetNumber(0) },
	} {
		s := newSwapLoop(t)
		if _, err := mir.Verify(s.Module()); err != nil {
			t.Fatal(err)
		}
		damage(s)
		if f, err := mir.Verify(s.Module()); err == nil || f != s.Func || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAWriterSplitsLinesAndKeepsSpansWithinASCII(t *testing.T) {
	s := newSwapLoop(t)
	w := mir.NewWriter(s.Func)
	w.Reg("r0", s.a).Text(" é ").Reg("r1", s.b).Text("\nsecond").End(s.exit.First())
	lines := w.Listing().Lines
	if len(lines) != 2 || lines[1].Text != "second" || lines[1].ID != lines[0].ID || len(lines[0].Names) != 1 {
		t.Errorf("got %+v", lines)
	}
}
