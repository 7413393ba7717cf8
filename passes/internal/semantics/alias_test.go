package semantics_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/passlens/passlens/internal/graphtest"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/passes/internal/semantics"
)

const aliasModule = `
@g = global i32 0
@h = global i32 0
@byte = global i8 0
declare void @keep(ptr)
declare void @look(ptr captures(none) readonly)
declare void @opaque()
define void @f(ptr %%p, ptr %%q, ptr noalias %%own, i64 %%i, i64 %%k, i32 %%n, i1 %%c) {
  %%local = alloca [8 x i32]
  %%shared = alloca i32
  call void @keep(ptr %%shared)
  %%loaded = load ptr, ptr %%p
  %%pair = load { ptr, i32 }, ptr %%p
  %%member = extractvalue { ptr, i32 } %%pair, 0
  %%either = select i1 %%c, ptr %%local, ptr @g
  %%p2 = getelementptr i8, ptr %%p, i64 2
  %%p4 = getelementptr i8, ptr %%p, i64 4
  %%at_i = getelementptr i32, ptr %%p, i64 %%i
  %%at_k = getelementptr i32, ptr %%p, i64 %%k
  %%next = add i64 %%i, 1
  %%after_i = getelementptr i32, ptr %%p, i64 %%next
  %%first_of_i = getelementptr { i32, i32 }, ptr %%p, i64 %%i, i32 0
  %%second_of_k = getelementptr { i32, i32 }, ptr %%p, i64 %%k, i32 1
  %%low = and i64 %%i, 3
  %%beyond = getelementptr i32, ptr %%p4, i64 %%low
  %%at_n = getelementptr i32, ptr %%p, i32 %%n
  %%wraps = add i32 %%n, -2147483648
  %%wrapped = getelementptr i32, ptr %%p, i32 %%wraps
  %s
  %%read = load i32, ptr %s
  ret void
}
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"pair", !2, i64 0, !2, i64 4}
!11 = !{!1, !1, i64 0}
!12 = !{!2, !2, i64 0}
!13 = !{!3, !3, i64 0}
!14 = !{!4, !2, i64 0}
!15 = !{!4, !2, i64 4}
`

func readFunc(t *testing.T, source string) *ir.Func {
	t.Helper()
	m, err := reader.Read([]byte(source))
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return m.Lookup("f").Func()
}

func TestWhatMayWrite(t *testing.T) {
	for _, c := range []struct {
		write, read string
		want        bool
	}{
		{"store i32 0, ptr %p", "%q", true},
		{"store i32 0, ptr %p", "@g", true},
		{"store i32 0, ptr @h", "@g", false},
		{"store i8 0, ptr @byte", "%p", false},
		{"store i32 0, ptr %p", "%own", false},
		{"store i32 0, ptr %p", "%shared", false},
		{"store i32 0, ptr %loaded", "%shared", true},
		{"store i32 0, ptr %loaded", "%local", false},
		{"store i32 0, ptr %member", "%local", false},
		{"store i32 0, ptr %member", "%shared", true},
		{"store i32 0, ptr %either", "%local", true},
		{"store i32 0, ptr %either", "@h", false},
		{"store i32 0, ptr %p2", "%p", true},
		{"store i32 0, ptr %p4", "%p", false},
		{"store i64 0, ptr %p", "%p4", true},
		{"store i32 0, ptr %at_i", "%at_k", true},
		{"store i32 0, ptr %at_i", "%after_i", false},
		{"store i32 0, ptr %first_of_i", "%second_of_k", false},
		{"store i64 0, ptr %first_of_i", "%second_of_k", true},
		{"store i32 0, ptr %beyond", "%p", false},
		{"store i32 0, ptr %beyond", "%p4", true},
		{"store i32 0, ptr %wrapped", "%at_n", true},
		{"store i32 0, ptr %p, !tbaa !13", "%q, !tbaa !12", false},
		{"store i32 0, ptr %p, !tbaa !11", "%q, !tbaa !12", true},
		{"store i32 0, ptr %p, !tbaa !14", "%q, !tbaa !12", true},
		{"store i32 0, ptr %p, !tbaa !14", "%q, !tbaa !15", false},
		{"store atomic i32 0, ptr @h release, align 4", "@g", true},
		{"call void @opaque()", "%shared", true},
		{"call void @opaque()", "%local", false},
		{"call void @look(ptr %local)", "%local", false},
		{"call void @keep(ptr %local)", "%local", true},
		{"call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 false)", "%p4", false},
		{"call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %i, i1 false)", "%p4", true},
	} {
		f := readFunc(t, fmt.Sprintf(aliasModule, c.write, c.read))
		load := f.Entry().Terminator().Prev()
		if got := semantics.NewAliases(f).Access(load.Prev(), semantics.LocationOf(load))&ir.Writes != 0; got != c.want {
			t.Errorf("%s may write %s: got %t", c.write, c.read, got)
		}
		aliases := semantics.NewAliases(f)
		span := aliases.SpanOf(semantics.LocationOf(load))
		if got, want := aliases.IsBeside(load.Prev(), &span), c.write == "store i32 0, ptr %p4" && c.read == "%p"; got != want {
			t.Errorf("%s is plainly beside %s: got %t", c.write, c.read, got)
		}
	}
}

func TestWhatCanBeSpeculated(t *testing.T) {
	f := readFunc(t, `define void @f(i32 %x, ptr %p, ptr align 4 dereferenceable(8) %q) {
  %inside = getelementptr i8, ptr %q, i64 4
  %outside = getelementptr i8, ptr %q, i64 8
  %by_seven = sdiv i32 %x, 7
  %by_minus_one = sdiv i32 %x, -1
  %by_unknown = udiv i32 7, %x
  %anywhere = load i32, ptr %p
  %within = load i32, ptr %inside
  %past = load i32, ptr %outside
  %overaligned = load i32, ptr %q, align 8
  %watched = load volatile i32, ptr %q
  ret void
}`)
	var got []string
	for in := range f.Instrs() {
		if semantics.CanSpeculate(in) {
			got = append(got, in.Name())
		}
	}
	if want := []string{"inside", "outside", "by_seven", "within"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCallsAfterAnEscapeMayWrite(t *testing.T) {
	graphtest.ForRandomGraphs(t, readFunc, func(f *ir.Func, random *rand.Rand) {
		blocks := slices.Collect(f.Blocks())
		m, reachable := f.Module(), f.Dominators().Preorder()
		opaque := m.NewFunc("opaque", m.FuncType(m.Void(), nil, true), f.Entry().Origin())
		object, escape := ir.Before(f.Entry().First()).Alloca(m.IntType(8), "object"), reachable[random.IntN(len(reachable))]
		ir.Before(escape.Terminator()).Call(opaque, "", object)
		aliases := semantics.NewAliases(f)
		for _, b := range blocks {
			call := ir.Before(b.Terminator()).Call(opaque, "")
			writes := aliases.Access(call, semantics.Location{Pointer: object, Size: 1})&ir.Writes != 0
			if after := graphtest.Reaches(escape, graphtest.Is(b), graphtest.Is[*ir.Block]()); after && !writes || !after && writes && b == f.Entry() {
				t.Errorf("with an escape in %s, a call in %s may write: %t", escape.Name(), b.Name(), writes)
			}
		}
	})
}
