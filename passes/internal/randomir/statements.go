package randomir

import (
	"fmt"
	"slices"
	"strings"
)

func (g *generator) declareVariable(typ string) {
	variable := value{typ, g.alloca(typ)}
	g.assign(variable)
	g.variables = append(g.variables, variable)
}

func (g *generator) assign(variable value) {
	if variable.typ == "ptr" {
		// The first cells last as long as the function does.
		g.emit("store ptr %s, ptr %s", pick(g, g.cells[:3]...), variable.text)
	} else {
		g.emit("store %s, ptr %s", g.expression(variable.typ, 3), variable.text)
	}
}

func (g *generator) declareCell() { g.fillCell(g.alloca(pick(g, "%cell", "[8 x i32]", "<4 x i64>"))) }

func (g *generator) fillCell(cell string) {
	if g.oneIn(2) {
		g.emit("call void @llvm.memset(ptr %s, %s, i64 %d, i1 false)", cell, g.operand("i8"), cellSize)
	} else {
		g.emit("call void @llvm.memcpy(ptr %s, ptr %s, i64 %d, i1 false)", cell, pick(g, pick(g, g.cells...), "@table"), cellSize)
	}
	g.cells = append(g.cells, cell)
}

// nested writes something whose values do not dominate what follows it.
func (g *generator) nested(write func()) {
	outer := g.scope
	write()
	g.scope = outer
}

func (g *generator) statements(depth int) {
	for range 1 + g.IntN(4) {
		if depth > 0 && g.oneIn(2) {
			pick(g, g.branch, g.branch, g.choice, g.loop, g.loop, g.multiway, g.tangle, g.scopedCell)(depth - 1)
		} else {
			g.simpleStatement()
		}
	}
}

func (g *generator) simpleStatement() {
	switch choice := g.IntN(14); {
	case choice < 3:
		at := g.place(g.cell())
		g.emit("store%s %s, ptr %s", g.rarely("volatile"), g.expression(at.typ, 2), at.text)
	case choice == 3:
		g.print(g.expression(pick(g, integerTypes...), 3))
	case choice == 4:
		g.declareVariable(pick(g, "ptr", "double", "i32"))
	case choice == 5:
		part := func() value { return g.define("ptr", "getelementptr i8, ptr %s, i64 %d", g.cell(), 4*g.IntN(4)) }
		g.emit("call void @llvm.memmove(%s, %s, i64 %d, i1 false)", part(), part(), pick(g, 3, 4, 8, 16))
	case choice == 6 && g.calls > 0 && g.functions > 0:
		g.call()
	case choice == 7 || choice == 8:
		g.escape()
	default:
		g.assign(g.someVariable())
	}
}

func (g *generator) call() value {
	g.calls--
	someFunction := func() string { return fmt.Sprint("@f", g.IntN(g.functions)) }
	callee := someFunction()
	if g.oneIn(5) {
		callee = g.define("ptr", "select %s, ptr %s, ptr %s", g.operand("i1"), callee, someFunction()).text
	}
	call := fmt.Sprintf("i32 %s(%s, %s, ptr %s, ptr byval(%%cell) align 8 %s)", callee, g.operand("i32"), g.operand("i64"), g.cell(), g.cell())
	if !g.oneIn(4) {
		return g.define("i32", "call %s", call)
	}
	normal, pad := g.name("normal"), g.name("pad")
	result := g.define("i32", "invoke %s to label %s unwind label %s", call, normal, pad)
	g.begin(pad)
	g.nested(func() {
		g.values = g.values[: len(g.values)-1 : len(g.values)-1]
		caught := g.define("{ ptr, i32 }", "landingpad { ptr, i32 } cleanup")
		g.print(g.readNumber())
		g.emit("resume %s", caught)
	})
	g.begin(normal)
	return result
}

// escape may break, continue or return.
func (g *generator) escape() {
	away, on := g.name("away"), g.name("on")
	if len(g.loops) > 0 && !g.oneIn(5) {
		g.emit("br %s, label %s, label %s", g.condition(1), pick(g, g.loops...)[g.IntN(2)], on)
	} else if g.calls > 0 { // main goes on to its calls
		g.emit("br %s, label %s, label %s", g.condition(1), away, on)
		g.begin(away)
		g.nested(g.leave)
	} else {
		return
	}
	g.begin(on)
}

func (g *generator) arm(label, next string, depth int) {
	g.begin(label)
	g.nested(func() {
		if !g.oneIn(5) {
			g.statements(depth)
		}
	})
	g.emit("br label %s", next)
}

func (g *generator) branch(depth int) {
	yes, no, join := g.name("then"), g.name("else"), g.name("join")
	if g.oneIn(2) {
		no = join
	}
	g.emit("br %s, label %s, label %s", g.condition(2), yes, no)
	if g.arm(yes, join, depth); no != join {
		g.arm(no, join, depth)
	}
	g.begin(join)
}

// choice is a conditional expression, with a phi.
func (g *generator) choice(int) {
	typ, join, arms := pick(g, integerTypes...), g.name("join"), []string{g.name("yes"), g.name("no")}
	g.emit("br %s, label %s, label %s", g.condition(2), arms[0], arms[1])
	for i, label := range arms {
		g.begin(label)
		g.nested(func() { arms[i] = fmt.Sprintf("[ %s, %s ]", g.expression(typ, g.IntN(3)).text, label) })
		g.emit("br label %s", join)
	}
	g.begin(join)
	g.define(typ, "phi %s %s", typ, strings.Join(arms, ", "))
}

// countDown ends a block with a branch that goes on while a counter lasts.
func (g *generator) countDown(counter value, on, off string) {
	left := g.define("i32", "add nsw %s, -1", g.read(counter))
	g.emit("store %s, ptr %s", left, counter.text)
	g.emit("br %s, label %s, label %s", g.define("i1", "icmp sge %s, 0", left), on, off)
}

func (g *generator) newCounter() value {
	counter := value{"i32", g.alloca("i32")}
	g.emit("store %s, ptr %s", pick(g, value{"i32", "3"}, g.define("i32", "and %s, 3", g.operand("i32"))), counter.text)
	return counter
}

func (g *generator) loop(depth int) {
	counter, test, body, exit := g.newCounter(), g.name("test"), g.name("body"), g.name("exit")
	g.emit("br label %s", pick(g, test, test, body))
	g.nested(func() {
		g.loops = append(slices.Clip(g.loops), [2]string{exit, test})
		g.begin(body)
		g.read(counter)
		g.statements(depth)
		g.emit("br label %s", test)
	})
	g.begin(test)
	g.nested(func() { g.countDown(counter, body, exit) })
	g.begin(exit)
}

// tangle is a cycle with two entries.
func (g *generator) tangle(depth int) {
	counter, labels, exit := g.newCounter(), []string{g.name("left"), g.name("right")}, g.name("exit")
	g.emit("br %s, label %s, label %s", g.condition(1), labels[0], labels[1])
	for i, label := range labels {
		g.begin(label)
		g.nested(func() {
			g.statements(depth)
			g.countDown(counter, labels[1-i], exit)
		})
	}
	g.begin(exit)
}

func (g *generator) multiway(depth int) {
	join, arms := g.name("join"), make([]string, 1+g.IntN(3))
	for i := range arms {
		arms[i] = g.name("case")
	}
	typ, targets := pick(g, "i8", "i32", "i64"), append(slices.Clone(arms), join)
	v := g.expression(typ, 2)
	if !g.oneIn(3) {
		v = g.pure(typ, "and %s, %d", v, pick(g, 3, 7))
	}
	var cases strings.Builder
	for _, n := range g.Perm(8)[:1+g.IntN(7)] {
		fmt.Fprintf(&cases, " %s %d, label %s", typ, n-1, pick(g, targets...))
	}
	g.emit("switch %s, label %s [%s ]", v, pick(g, targets...), &cases)
	for i, label := range arms {
		g.arm(label, pick(g, join, join, targets[i+1]), depth)
	}
	g.begin(join)
}

// scopedCell has lifetime markers. Its memory is used only between them.
func (g *generator) scopedCell(depth int) {
	cell := g.alloca("%cell")
	g.emit("call void @llvm.lifetime.start(ptr %s)", cell)
	g.nested(func() {
		g.fillCell(cell)
		g.statements(depth)
	})
	g.emit("call void @llvm.lifetime.end(ptr %s)", cell)
}
