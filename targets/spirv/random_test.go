package spirv_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/passes"
)

// program is a random function that uses each of its values, with pointers that point to anything.
type program struct {
	*rand.Rand
	text   strings.Builder
	values map[string][]string
	count  int
}

var (
	integers = []string{"i1", "i5", "i8", "i16", "i32", "i40", "i64"}
	floats   = []string{"half", "float", "double"}
	pointers = []string{"ptr", "ptr addrspace(1)", "ptr addrspace(3)", "ptr addrspace(4)"}
	stored   = append([]string{"i8", "i32", "double", "<4 x float>", "%pair", "[3 x ptr]"}, pointers...)
)

const programHead = `%pair = type { i32, ptr addrspace(1) }
@table = addrspace(1) global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@holder = addrspace(1) global %pair { i32 1, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i32 2) }
@list = addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) @table, ptr addrspace(1) @holder]
`

func (p *program) oneOf(list ...string) string { return list[p.IntN(len(list))] }

func (p *program) shape() func(string) string {
	lanes := p.oneOf("", "", "", "1", "3", "8")
	return func(t string) string {
		if lanes == "" {
			return t
		}
		return "<" + lanes + " x " + t + ">"
	}
}

// value makes an instruction, and passes its result to a function that is declared at the end.
func (p *program) value(t, format string, args ...any) string {
	p.count++
	name := fmt.Sprintf("%%v%d", p.count)
	fmt.Fprintf(&p.text, "  %s = %s\n", name, fmt.Sprintf(format, args...))
	fmt.Fprintf(&p.text, "  call void @\"take %s\"(%s %s)\n", t, t, name)
	p.values[t] = append(p.values[t], name)
	return name
}

func (p *program) pick(t string) string {
	switch roll := p.IntN(10); {
	case roll == 0:
		return p.oneOf("zeroinitializer", "poison")
	case roll == 1 && t == pointers[1]:
		return p.oneOf("@table", "@holder", "@list", "getelementptr (i8, ptr addrspace(1) @table, i64 4)")
	case roll == 1 && t == pointers[3]:
		return "addrspacecast (ptr addrspace(1) @list to ptr addrspace(4))"
	case len(p.values[t]) == 0:
		return p.value(t, "call %s @\"give %s\"()", t, t)
	}
	return p.oneOf(p.values[t]...)
}

func (p *program) typed(t string) string { return t + " " + p.pick(t) }

func (p *program) step() {
	shape := p.shape()
	i, f, b := shape(p.oneOf(integers...)), shape(p.oneOf(floats...)), shape("i1")
	ptr, data, index := p.oneOf(pointers...), p.oneOf(stored...), p.oneOf(integers...)
	low := p.IntN(len(integers) - 1)
	narrow, wide := shape(integers[low]), shape(p.oneOf(integers[low+1:]...))
	switch p.IntN(17) {
	case 0:
		p.value(i, "%s %s, %s", p.oneOf("add nsw", "sub nuw", "mul", "sdiv exact", "urem", "shl nuw nsw", "ashr", "or disjoint"), p.typed(i), p.pick(i))
	case 1:
		p.value(f, "%s %s, %s", p.oneOf("fadd fast", "fmul nnan", "frem"), p.typed(f), p.pick(f))
	case 2:
		p.value(b, "icmp %s %s, %s", p.oneOf("eq", "ne", "slt", "uge"), p.typed(i), p.pick(i))
		p.value(b, "fcmp %s %s, %s", p.oneOf("true", "ord", "ult"), p.typed(f), p.pick(f))
	case 3:
		p.value(wide, "%s %s to %s", p.oneOf("zext", "sext"), p.typed(narrow), wide)
		p.value(narrow, "trunc %s to %s", p.typed(wide), narrow)
	case 4:
		p.value(f, "%s %s to %s", p.oneOf("sitofp", "uitofp"), p.typed(i), f)
		p.value(i, "%s %s to %s", p.oneOf("fptosi", "fptoui"), p.typed(f), i)
	case 5:
		t := p.oneOf(i, f, data)
		p.value(t, "select %s, %s, %s", p.typed("i1"), p.typed(t), p.typed(t))
		p.value(t, "freeze %s", p.typed(t))
	case 6:
		elem, lanes := p.oneOf("i1", "i5", "float"), p.oneOf("1", "2", "4")
		from, to := "<"+p.oneOf("1", "3")+" x "+elem+">", "<"+lanes+" x "+elem+">"
		p.value(to, "shufflevector %s, %s, <%s x i32> %s", p.typed(from), p.typed(from), lanes, p.oneOf("poison", "splat (i32 1)"))
		p.value(elem, "extractelement %s, %s", p.typed(from), p.oneOf("i32 0", "i8 7", p.typed(index)))
		p.value(from, "insertelement %s, %s, %s", p.typed(from), p.typed(elem), p.oneOf("i32 0", p.typed(index)))
	case 7:
		p.value(data, "load %s, %s", data, p.typed(ptr))
	case 8:
		fmt.Fprintf(&p.text, "  store %s, %s\n", p.typed(data), p.typed(ptr))
	case 9:
		p.value(ptr, "getelementptr %s, %s, %s", data, p.typed(ptr), p.typed(index))
		p.value(ptr, "getelementptr inbounds %%pair, %s, i32 0, i32 %d", p.typed(ptr), p.IntN(2))
	case 10:
		p.value("ptr", "alloca %s, i32 %d", data, 1+p.IntN(2))
	case 11:
		if other := p.oneOf(pointers...); other != ptr {
			p.value(other, "addrspacecast %s to %s", p.typed(ptr), other)
		}
		p.value("i1", "icmp %s %s, %s", p.oneOf("eq", "ne", "ult"), p.typed(ptr), p.pick(ptr))
	case 12:
		p.value(index, "ptrtoint %s to %s", p.typed(ptr), index)
		p.value(ptr, "inttoptr %s to %s", p.typed(index), ptr)
	case 13:
		p.value("%pair", "insertvalue %s, %s, 1", p.typed("%pair"), p.typed(pointers[1]))
		p.value("ptr", "extractvalue %s, 2", p.typed("[3 x ptr]"))
	case 14:
		p.value("i64", "atomicrmw umax %s, %s acq_rel", p.typed(ptr), p.typed("i64"))
		p.value("{ i32, i1 }", "cmpxchg %s, %s, %s seq_cst monotonic", p.typed(ptr), p.typed("i32"), p.typed("i32"))
	case 15:
		length := p.oneOf("i32 0", "i64 12", p.typed("i8"), p.typed("i64"))
		fmt.Fprintf(&p.text, "  call void @llvm.%s(%s, %s, %s, i1 false)\n", p.oneOf("memcpy", "memmove"), p.typed(ptr), p.typed(p.oneOf(pointers...)), length)
		fmt.Fprintf(&p.text, "  call void @llvm.memset(%s, %s, %s, i1 false)\n", p.typed(ptr), p.oneOf("i8 0", "i8 7", p.typed("i8")), length)
	default:
		p.diamond(p.oneOf(i, data), index)
	}
}

// diamond has blocks out of the order of dominance, blocks that only jump, and two edges between the same blocks.
func (p *program) diamond(t, index string) {
	key, condition, one, other := p.typed(index), p.typed("i1"), p.pick(t), p.pick(t)
	p.count++
	p.text.WriteString(strings.ReplaceAll(fmt.Sprintf(`  br label %%top#
left#:
  br label %%right#
top#:
  switch %s, label %%join# [ %s 0, label %%join# %s 1, label %%middle# ]
right#:
  br label %%join#
middle#:
  br %s, label %%left#, label %%%s#
join#:
`, key, index, index, condition, p.oneOf("left", "right")), "#", fmt.Sprint(p.count)))
	p.value(t, "phi %s [ %s, %%top%d ], [ %[2]s, %%top%[3]d ], [ %s, %%right%[3]d ]", t, one, p.count, other)
}

func TestRandomProgramsAreValid(t *testing.T) {
	for seed := range uint64(6) {
		p := &program{Rand: rand.New(rand.NewPCG(seed, 0)), values: map[string][]string{}}
		for range 120 {
			p.step()
		}
		source := programHead + "define spir_kernel void @k() {\n" + p.text.String() + "  ret void\n}\n"
		for _, t := range slices.Sorted(maps.Keys(p.values)) {
			source += fmt.Sprintf("declare void @\"take %s\"(%[1]s)\ndeclare %[1]s @\"give %[1]s\"()\n", t)
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			checkValid(t, source, passes.Target{Triple: []string{"spirv64", "spirv32"}[seed%2], Features: "+all"})
		})
	}
}
