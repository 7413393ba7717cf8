package amdgpu

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generator writes a kernel with any graph, cycles that have several entries included. Its variables are
// allocas, which sroa turns into phis. The uniform ones read only each other, yet may be written in a
// divergent branch. Every backward edge burns fuel, so the kernel ends.
type generator struct {
	*rand.Rand
	strings.Builder
	values, uniform, varying int
	// calls says that the function may call @helper.
	calls bool
}

// forInterpreter drops what the interpreter cannot run, none of which changes a value.
func forInterpreter(source string) string {
	source = strings.ReplaceAll(source, "call ptr addrspace(4) @llvm.amdgcn.readfirstlane.p4(ptr addrspace(4) %in)", "freeze ptr addrspace(4) %in")
	return strings.ReplaceAll(source, "call void asm", "; call void asm")
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(g, format+"\n", args...) }

func (g *generator) value(format string, args ...any) string {
	g.values++
	g.line("  %%t%d = %s", g.values, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%t%d", g.values)
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func typeOf(variable int) string { return []string{"i32", "i64"}[variable%2] }

func (g *generator) convert(v, from, to string) string {
	switch from {
	case to:
		return v
	case "i64":
		return g.value("trunc i64 %s to i32", v)
	}
	return g.value("%s i32 %s to i64", g.pick("sext", "zext"), v)
}

func (g *generator) read(typ string, uniform bool) string {
	n := g.IntN(g.uniform)
	if !uniform && g.IntN(4) > 0 {
		n = g.uniform + g.IntN(g.varying)
	}
	return g.convert(g.value("load %s, ptr addrspace(5) %%v%d", typeOf(n), n), typeOf(n), typ)
}

func (g *generator) condition(uniform bool) string {
	if !uniform && g.IntN(5) == 0 {
		return g.value("load i1, ptr addrspace(5) %%flag")
	}
	typ := g.pick("i32", "i64")
	if g.IntN(2) == 0 {
		return g.value("icmp %s %s %s, %s", g.pick("ult", "slt", "sge", "ugt"), typ, g.read(typ, uniform), g.read(typ, uniform))
	}
	return g.value("icmp %s %s %s, 0", g.pick("eq", "ne"), typ, g.value("and %s %s, %d", typ, g.read(typ, uniform), 1+g.IntN(6)))
}

func (g *generator) statement() {
	uniform := g.IntN(2) == 0
	n := g.IntN(g.uniform)
	if !uniform {
		n = g.uniform + g.IntN(g.varying)
	}
	name, typ := fmt.Sprintf("%%v%d", n), typeOf(n)
	a, b := g.read(typ, uniform), g.read(typ, uniform)
	result := g.value("%s %s %s, %s", g.pick("add", "sub", "xor", "mul", "add"), typ, a, b)
	switch kind := g.IntN(16); {
	case kind == 0:
		result = g.value("select i1 %s, %s %s, %s %s", g.condition(uniform), typ, result, typ, a)
	case kind == 1:
		result = g.value("%s %s %s, %d", g.pick("lshr", "ashr"), typ, result, 1+g.IntN(9))
	case kind == 2:
		g.line("  store i1 %s, ptr addrspace(5) %%flag", g.condition(uniform))
	case kind == 3:
		quad := 4 + 4*g.IntN(2)
		g.line(`  call void asm sideeffect "", "~{s[%d:%d]},~{v%d}"()`, quad, quad+3, g.IntN(6))
	case kind == 4:
		// A uniform value that only the vector unit can compute.
		small := g.value("uitofp %s %s to float", typ, g.value("and %s %s, 1023", typ, result))
		result = g.value("fptoui float %s to %s", g.value("fmul float %s, 1.5", small), typ)
	case kind == 5 && !uniform:
		element := func() string {
			return g.value("getelementptr inbounds i32, ptr addrspace(5) %%array, i32 %s", g.value("and i32 %s, 3", g.read("i32", false)))
		}
		g.line("  store i32 %s, ptr addrspace(5) %s", g.convert(result, typ, "i32"), element())
		result = g.convert(g.value("load i32, ptr addrspace(5) %s", element()), "i32", typ)
	case kind == 6 && !uniform && g.calls:
		call := g.value("call i64 @helper(ptr addrspace(4) %%in, i64 %s)", g.convert(result, typ, "i64"))
		result = g.convert(call, "i64", typ)
	}
	g.line("  store %s %s, ptr addrspace(5) %s", typ, result, name)
}

// body needs %seed, which differs between lanes, and %table, which does not. It leaves a digest of the variables to finish.
func (g *generator) body(blocks int, finish func(digest string)) {
	g.line("  %%fuel = alloca i32, addrspace(5)\n  store i32 %d, ptr addrspace(5) %%fuel", 2+g.IntN(6))
	g.line("  %%flag = alloca i1, addrspace(5)\n  store i1 false, ptr addrspace(5) %%flag")
	g.line("  %%array = alloca [%d x i32], align 16, addrspace(5)", []int{4, 4, 4, 1100}[g.IntN(4)])
	g.line("  store <4 x i32> zeroinitializer, ptr addrspace(5) %%array")
	for n := range g.uniform + g.varying {
		start := g.value("load i64, ptr addrspace(4) %s", g.value("getelementptr i64, ptr addrspace(4) %%table, i32 %d", n))
		if n >= g.uniform {
			start = g.value("lshr i64 %s, 7", g.value("mul i64 %s, %%seed", start))
		}
		start = g.convert(start, "i64", typeOf(n))
		g.line("  %%v%d = alloca %s, addrspace(5)\n  store %[2]s %[3]s, ptr addrspace(5) %%v%[1]d", n, typeOf(n), start)
	}
	g.line("  br label %%b0")
	for b := range blocks {
		g.line("b%d:", b)
		for range g.IntN(5) {
			g.statement()
		}
		forward := func() int { return min(b+1+g.IntN(1+g.IntN(4)), blocks) }
		switch kind, uniform := g.IntN(10), g.IntN(2) == 0; {
		case kind == 0:
			g.line("  br label %%b%d", forward())
		case kind == 1:
			g.line("  switch i32 %s, label %%b%d [ i32 0, label %%b%d i32 2, label %%b%d ]",
				g.value("and i32 %s, 3", g.read("i32", uniform)), b+1, forward(), forward())
		case kind < 5:
			fuel := g.value("sub i32 %s, 1", g.value("load i32, ptr addrspace(5) %%fuel"))
			g.line("  store i32 %s, ptr addrspace(5) %%fuel", fuel)
			again := g.value("and i1 %s, %s", g.value("icmp sgt i32 %s, 0", fuel), g.condition(uniform))
			g.line("  br i1 %s, label %%b%d, label %%b%d", again, max(b-g.IntN(4), 0), forward())
		case kind == 5:
			g.line("  br i1 %s, label %%b%d, label %%leave%[3]d\nleave%[3]d:", g.condition(uniform), b+1, b)
			finish(g.read("i64", false))
		default:
			g.line("  br i1 %s, label %%b%d, label %%b%d", g.condition(uniform), forward(), forward())
		}
	}
	g.line("b%d:", blocks)
	digest := "0"
	for n := range g.uniform + g.varying {
		v := g.convert(g.value("load %s, ptr addrspace(5) %%v%d", typeOf(n), n), typeOf(n), "i64")
		digest = g.value("add i64 %s, %s", g.value("mul i64 %s, 33", digest), v)
	}
	finish(digest)
}

const (
	groupSize = 70
	tableSize = 64
)

func randomKernel(seed uint64) (source string, l launch) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	calls := g.IntN(3) == 0
	if calls {
		g.uniform, g.varying = 1+g.IntN(16), 1+g.IntN(8)
		g.line("define internal i64 @helper(ptr addrspace(4) %%in, i64 %%seed) noinline {")
		g.line("  %%table = call ptr addrspace(4) @llvm.amdgcn.readfirstlane.p4(ptr addrspace(4) %%in)")
		g.body(g.IntN(6), func(digest string) { g.line("  ret i64 %s", digest) })
		g.line("}")
	}
	g.uniform, g.varying, g.calls = 1+g.IntN(28), 1+g.IntN(14), calls
	g.line("define amdgpu_kernel void @k(ptr addrspace(1) %%out, ptr addrspace(4) %%in) {")
	g.line("  %%table = getelementptr i64, ptr addrspace(4) %%in, i32 1")
	g.line("  %%id = call i32 @llvm.amdgcn.workitem.id.x()\n  %%seed = zext i32 %%id to i64")
	g.body(1+g.IntN(14), func(digest string) {
		g.line("  store i64 %s, ptr addrspace(1) %s\n  ret void", digest, g.value("getelementptr i64, ptr addrspace(1) %%out, i32 %%id"))
	})
	g.line("}")
	l = launch{groups: 1, groupSize: groupSize, buffers: [][]uint64{make([]uint64, groupSize), make([]uint64, tableSize)}}
	for i := range l.buffers[1] {
		l.buffers[1][i] = g.Uint64()
	}
	return g.String(), l
}
