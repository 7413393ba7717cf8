package transform_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/verify"
	"github.com/passlens/passlens/passes/internal/passtest"
	"github.com/passlens/passlens/passes/internal/transform"
)

func readBlocks(t *testing.T, source string) (*ir.Func, map[string]*ir.Block) {
	f, blocks := passtest.Read(t, source).Lookup("f").Func(), map[string]*ir.Block{}
	for b := range f.Blocks() {
		blocks[b.Name()] = b
	}
	return f, blocks
}

func TestSplitEdge(t *testing.T) {
	for edge, want := range map[[2]string]string{
		{"entry", "join"}: "entry entry.join_crit_edge then join",
		{"entry", "then"}: "entry then.split then join",
		{"then", "join"}:  "entry then then.split join",
	} {
		f, blocks := readBlocks(t, `define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  %one = phi i32 [ 1, %entry ]
  br label %join
join:
  %v = phi i32 [ %one, %then ], [ 2, %entry ]
  ret i32 %v
}`)
		from, to := blocks[edge[0]], blocks[edge[1]]
		middle := transform.SplitEdge(from, to)
		var order []string
		for b := range f.Blocks() {
			order = append(order, b.Name())
		}
		if err := verify.Func(f); err != nil || middle.SinglePred() != from || middle.SingleSucc() != to || strings.Join(order, " ") != want {
			t.Errorf("splitting %v, want %s (%v):\n%s", edge, want, err, f.Module())
		}
	}
}

func TestSSAUpdaterAddsOnlyNeededPhis(t *testing.T) {
	f, blocks := readBlocks(t, `define i32 @f(i1 %c, i32 %x) {
entry:
  %first = add i32 %x, 1
  br label %idle
idle:
  br i1 %c, label %idle, label %fork
fork:
  br i1 %c, label %a, label %b
a:
  %second = add i32 %x, 2
  br label %b
b:
  br i1 %c, label %a, label %done
done:
  ret i32 %first
}`)
	first, second := blocks["entry"].First(), blocks["a"].First()
	updater := transform.NewSSAUpdater(first, "v", "for the test")
	updater.Define(blocks["entry"], first)
	updater.Define(blocks["a"], second)
	updater.Rewrite(first.Uses()[0])
	if err := verify.Func(f); err != nil || len(updater.Phis) != 1 {
		t.Fatalf("want one phi (%v):\n%s", err, f.Module())
	}
	if phi := updater.Phis[0]; blocks["done"].Terminator().Operand(0) != phi || phi.IncomingFor(blocks["fork"]) != first || phi.IncomingFor(blocks["a"]) != second {
		t.Errorf("the phi is wrong:\n%s", f.Module())
	}
}

func TestSalvage(t *testing.T) {
	for text, want := range map[string]string{
		"sub i32 %x, 3":  "DW_OP_constu 3 DW_OP_minus",
		"shl i32 %x, 2":  "DW_OP_constu 2 DW_OP_shl",
		"add i32 %x, %x": "none",
		"udiv i32 %x, 3": "none",
		"getelementptr { i8, i32 }, ptr %p, i64 1, i32 1": "DW_OP_plus_uconst 12",
		"getelementptr i8, ptr %p, i32 %x":                "none",
		"sext i32 %x to i64":                              "DW_OP_LLVM_convert 32 DW_ATE_signed DW_OP_LLVM_convert 64 DW_ATE_signed",
		"ptrtoint ptr %p to i64":                          "",
	} {
		f, _ := readBlocks(t, "define void @f(i32 %x, ptr %p) {\n%v = "+text+"\nret void\n}")
		in := f.Entry().First()
		base, words, ok := transform.Salvage(in)
		if !ok {
			words = []string{"none"}
		}
		if !slices.Equal(words, strings.Fields(want)) || ok && base != in.Operand(0) {
			t.Errorf("%s: got %v, want %s", text, words, want)
		}
	}
}
