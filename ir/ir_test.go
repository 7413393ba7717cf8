package ir_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/irtest"
	"github.com/passlens/passlens/ir/verify"
)

func TestDominatorsAgreeWithTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		n := 2 + random.IntN(14)
		source := "define void @f(i1 %c) {\n"
		for i := range n {
			source += fmt.Sprintf("b%d: br i1 %%c, label %%b%d, label %%b%d\n", i, 1+random.IntN(n-1), min(i+1+random.IntN(2), n-1))
		}
		f := irtest.Read(t, source+"}").Funcs()[0]
		for without := range f.Blocks() {
			reached := map[*ir.Block]bool{}
			for pending := []*ir.Block{f.Entry()}; len(pending) > 0; pending = pending[1:] {
				if b := pending[0]; b != without && !reached[b] {
					reached[b], pending = true, append(pending, b.Succs()...)
				}
			}
			for b := range f.Blocks() {
				if got := f.Dominators().Dominates(without, b); got == reached[b] {
					t.Fatalf("Dominates(%s, %s) = %v in\n%s", without.Name(), b.Name(), got, source)
				}
			}
		}
	}
}

func TestSizesAndAlignments(t *testing.T) {
	const x64, x86 = "e-i64:64-i128:128-f80:128", "e-p:32:32-f64:32:64-f80:32-p3:16:16"
	for _, c := range []struct {
		layout, typ string
		size, align uint64
	}{
		{"", "i64", 8, 4}, {x64, "i64", 8, 8}, {x64, "i24", 4, 4}, {x64, "i200", 32, 16}, {x64, "i1", 1, 1},
		{x64, "x86_fp80", 16, 16}, {x86, "x86_fp80", 12, 4}, {x86, "ptr", 4, 4}, {x86, "ptr addrspace(3)", 2, 2}, {x86, "ptr addrspace(9)", 4, 4},
		{x64, "<3 x i32>", 16, 16}, {x64, "<9 x i1>", 2, 2}, {x64, "{ i8, double, i8 }", 24, 8}, {x86, "{ i8, double, i8 }", 16, 4},
		{x64, "<{ i8, i64 }>", 9, 1}, {x64, "[3 x { i32, i8 }]", 24, 4}, {x64, "{}", 0, 1},
		{x64, "[4294967296 x [4294967296 x i64]]", math.MaxUint64, 8},
	} {
		m := irtest.Read(t, fmt.Sprintf("target datalayout = %q\n@g = external global %s", c.layout, c.typ))
		typ := m.Lookup("g").ValueType
		if size, align := m.DataLayout.Size(typ), m.DataLayout.Align(typ); size != c.size || align != c.align {
			t.Errorf("%s under %q has size %d and alignment %d, want %d and %d", c.typ, c.layout, size, align, c.size, c.align)
		}
	}
}

func TestFloatsAreRoundedAsHardwareRounds(t *testing.T) {
	m, random := ir.NewModule(), rand.New(rand.NewPCG(5, 6))
	for range 20000 {
		x := math.Ldexp(random.Float64()-0.5, random.IntN(320)-170)
		c, exact := m.Float(m.Primitive(ir.FloatKind), x)
		if got, _ := c.Float64(); got != float64(float32(x)) || exact != (got == x) {
			t.Fatalf("%g becomes %g, exact %v", x, got, exact)
		}
	}
	for x, want := range map[float64]string{1: "0xH3C00", 65504: "0xH7BFF", 65520: "0xH7C00", 0x1p-24: "0xH0001", 0x1p-25: "0xH0000", 2049: "0xH6800"} {
		if c, _ := m.Float(m.Primitive(ir.HalfKind), x); c.String() != want {
			t.Errorf("half %g is %s, want %s", x, c, want)
		}
	}
}

func TestPredicatesInvertAndSwap(t *testing.T) {
	for _, c := range [][3]ir.Predicate{
		{ir.EQ, ir.NE, ir.EQ}, {ir.ULT, ir.UGE, ir.UGT}, {ir.SGE, ir.SLT, ir.SLE},
		{ir.FloatOLT, ir.FloatUGE, ir.FloatOGT}, {ir.FloatULE, ir.FloatOGT, ir.FloatUGE}, {ir.FloatORD, ir.FloatUNO, ir.FloatORD},
	} {
		if c[0].Inverse() != c[1] || c[0].Swapped() != c[2] {
			t.Errorf("%s has the inverse %s and swaps to %s", c[0], c[0].Inverse(), c[0].Swapped())
		}
	}
}

const described = `define i32 @f(i32 %0) {
  %2 = add i32 %0, 1
    #dbg_value(i32 %2, !7, !DIExpression(), !7)
  %3 = mul i32 %2, %2
  ret i32 %3, !note !7
}
define void @g() #5 {
  ret void
}
attributes #5 = { cold }
!7 = !{}`

func TestEditsKeepUsesRecordsAndTheJournal(t *testing.T) {
	m := irtest.Read(t, described)
	m.Journal = &ir.Journal{}
	f := m.Funcs()[0]
	add := f.Entry().First()
	mul := add.Next()
	twice := ir.Before(mul).For(mul, "to double").Binary(ir.Add, add, add, "x")
	mul.ReplaceWith(twice)
	add.ReplaceWith(f.Params()[0])
	f.Entry().Split(twice.Next(), "x")

	const want = "define i32 @f(i32 %0) {\n    #dbg_value(i32 %0, !7, !DIExpression(), !7)\n  %x = add i32 %0, %0\n  br label %x1\n\n" +
		"x1:                                               ; preds = %1\n  ret i32 %x, !note !7\n}\n"
	if got := ir.NewLister(m).Func(f).Text; got != want || verify.Func(f) != nil {
		t.Errorf("got (%v)\n%s", verify.Func(f), got)
	}
	handle := func(e ir.Entity) ir.Handle { return ir.Handle{Func: f, ID: e.ID()} }
	if links := m.Journal.Links; !slices.Equal(links, []ir.Link{
		{Kind: ir.Derived, From: handle(mul), To: handle(twice), Reason: "to double"},
		{Kind: ir.Replaced, From: handle(mul), To: handle(twice)},
		{Kind: ir.Replaced, From: handle(add), To: handle(f.Params()[0])},
	}) {
		t.Errorf("the journal has %v", links)
	}
	if got := m.OriginLines(m.MergeOrigins(twice.Origin(), add.Origin())); !slices.Equal(got, []int{2, 4}) {
		t.Errorf("the merged origin is %v", got)
	}
}

func TestListingsKeepNumbersAndShareWhatIsUntouched(t *testing.T) {
	m := irtest.Read(t, described)
	lister, f, g := ir.NewLister(m), m.Funcs()[0], m.Funcs()[1]
	before, other := lister.Func(f), lister.Func(g)
	globals, metadata := lister.Rest()
	ir.Ahead(f.Entry().First()).Instr(ir.Freeze, m.IntType(32), "", f.Params()[0])

	after := lister.Func(f)
	if newGlobals, newMetadata := lister.Rest(); lister.Func(g) != other || newGlobals != globals || newMetadata != metadata {
		t.Error("something that did not change was listed anew")
	}
	old, renumbered := before.Lines[3], after.Lines[4]
	if renumbered.Text != "  %4 = mul i32 %3, %3" || old.ID != renumbered.ID || old.Names[1].ID != renumbered.Names[1].ID || old.Origin != ir.LineOrigin(4) {
		t.Errorf("%+v became %+v", old, renumbered)
	}
	if ret := after.Lines[5]; ret.Text[ret.Attached.Start:ret.Attached.End] != ", !note !7" || !strings.Contains(other.Text, "#5") {
		t.Errorf("the input's numbers are lost in %q or %q", ret.Text, other.Text)
	}
	if text := m.String(); !strings.Contains(text, "!note !0") || !strings.Contains(text, "@g() #0") {
		t.Errorf("the module's own text is not numbered as LLVM's:\n%s", text)
	}
}
