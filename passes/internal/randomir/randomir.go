// Package randomir writes random programs for testing passes. A program ends, reads nothing that
// it has not written, and prints what it computes. A few have undefined behaviour, as some
// instructions get flags whose promise may not hold.
package randomir

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Every cell is 32 bytes that may be accessed as anything.
const (
	cellSize = 32
	cellType = "{ i32, i16, i8, [2 x i32], i64, double }"
)

const preamble = `target datalayout = "e-i64:64-n8:16:32:64"

%cell = type ` + cellType + `

@format = private constant [6 x i8] c"%lld\0A\00"
@table = internal constant [8 x i32] [i32 3, i32 -1, i32 0, i32 255, i32 7, i32 7, i32 65536, i32 1], align 8
@first = global [32 x i8] zeroinitializer, align 8
@second = internal global [32 x i8] c"a cell that begins with some ink", align 8

declare i32 @printf(ptr, ...)
declare i32 @personality(...)
`

var integerTypes = []string{"i1", "i8", "i16", "i32", "i32", "i32", "i64"}

// value is an operand with its type.
type value struct{ typ, text string }

func (v value) String() string { return v.typ + " " + v.text }

// scope is what dominates the place that is being written. Leaving a branch restores an earlier one.
type scope struct {
	values []value
	// cells are pointers to cellSize bytes, and variables are allocas of their value's type.
	cells     []string
	variables []value
	// repeatable are instructions that may be written again, for the passes that look for redundancy.
	repeatable []value
	// loops are the labels to break and to continue at.
	loops [][2]string
}

type generator struct {
	*rand.Rand
	scope
	// functions is how many are finished, and so may be called.
	functions     int
	allocas, body strings.Builder
	names         int
	block         string
	// calls is how many more the current function may make.
	calls int
}

// Program is a module with a main.
func Program(random *rand.Rand) string {
	g := &generator{Rand: random}
	text := preamble
	for range 1 + g.IntN(3) {
		text += g.function()
	}
	return text + g.main()
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) name(stem string) string {
	g.names++
	return fmt.Sprint("%", stem, g.names)
}

func (g *generator) emit(format string, args ...any) { fmt.Fprintf(&g.body, "  "+format+"\n", args...) }

// define writes an instruction whose result later ones may use.
func (g *generator) define(typ, format string, args ...any) value {
	v := value{typ, g.name("v")}
	g.emit("%s = %s", v.text, fmt.Sprintf(format, args...))
	g.values = append(g.values, v)
	return v
}

func (g *generator) begin(label string) {
	g.block = label
	g.body.WriteString(label[1:] + ":\n")
}

func (g *generator) alloca(typ string) string {
	name := g.name("a")
	fmt.Fprintf(&g.allocas, "  %s = alloca %s, align 8\n", name, typ)
	return name
}

func (g *generator) start(params ...value) {
	g.scope = scope{values: params, cells: []string{"@first", "@second"}}
	g.allocas.Reset()
	g.body.Reset()
	g.names, g.block, g.calls = 0, "%entry", 3
	for range 2 + g.IntN(3) {
		g.declareVariable(pick(g, integerTypes...))
	}
	g.declareCell()
}

func (g *generator) finish(header string) string {
	return "\ndefine " + header + " personality ptr @personality {\nentry:\n" + g.allocas.String() + g.body.String() + "}\n"
}

// Every function has one type, so that any can be called through a pointer.
const parameters = "(i32 %x, i64 %y, ptr %p, ptr byval(%cell) align 8 %copy)"

func (g *generator) function() string {
	g.start(value{"i32", "%x"}, value{"i64", "%y"})
	g.cells = append(g.cells, "%p", "%copy")
	g.statements(2)
	g.leave()
	g.functions++
	return g.finish(fmt.Sprintf("%si32 @f%d%s%s", pick(g, "", "internal "), g.functions-1, parameters, pick(g, "", "", " alwaysinline", " noinline")))
}

func (g *generator) main() string {
	g.start()
	g.calls = 0
	g.statements(2)
	for g.calls = 3; g.calls > 0; {
		g.print(g.call())
	}
	for _, cell := range g.cells {
		for offset := 0; offset < cellSize; offset += 8 {
			g.print(g.define("i64", "load i64, %s", g.define("ptr", "getelementptr i8, ptr %s, i64 %d", cell, offset)))
		}
	}
	g.leave()
	return g.finish("i32 @main()")
}

// leave returns something that depends on most variables, so that they stay alive.
func (g *generator) leave() {
	total := g.operand("i32")
	for _, variable := range g.variables {
		if variable.typ != "ptr" && !g.oneIn(4) {
			total = g.define("i32", "%s %s, %s", pick(g, "xor", "add"), total, g.convert(g.read(variable), "i32").text)
		}
	}
	g.emit("ret %s", total)
}

func (g *generator) print(v value) {
	g.emit("call i32 (ptr, ...) @printf(ptr @format, %s)", g.convert(v, "i64"))
}
