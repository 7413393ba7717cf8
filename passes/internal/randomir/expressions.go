package randomir

import (
	"fmt"
	"slices"
	"strconv"
)

func width(typ string) int {
	bits, _ := strconv.Atoi(typ[1:]) // Only integer types are asked about.
	return bits
}

func (g *generator) constant(typ string) value {
	if typ == "double" {
		return value{typ, pick(g, "0.0", "-0.0", "1.0", "-1.0", "0.5", "2.0", "3.0", "1.0e300")}
	}
	spare := 64 - width(typ)
	n := pick(g, 0, 0, 1, 1, -1, 2, 3, 4, 8, 15, 255, -8, int64(g.IntN(20)), 1<<(63-spare), 1<<(63-spare)-1, g.Int64())
	return value{typ, strconv.FormatInt(n<<spare>>spare, 10)}
}

// operand favours recent values, so that instructions form the patterns that passes look for.
func (g *generator) operand(typ string) value {
	if !g.oneIn(4) {
		for _, v := range slices.Backward(g.values) {
			if v.typ == typ && g.oneIn(2) {
				return v
			}
		}
	}
	if variable := g.someVariable(); variable.typ == typ {
		return g.read(variable)
	}
	return g.constant(typ)
}

func (g *generator) someVariable() value {
	if len(g.variables) == 0 {
		return value{}
	}
	return pick(g, g.variables...)
}

func (g *generator) read(variable value) value {
	return g.define(variable.typ, "load %s, ptr %s", variable.typ, variable.text)
}

// pure writes an instruction that may be written again later.
func (g *generator) pure(typ, format string, args ...any) value {
	g.repeatable = append(g.repeatable, value{typ, fmt.Sprintf(format, args...)})
	return g.define(typ, format, args...)
}

func (g *generator) convert(v value, typ string) value {
	switch {
	case v.typ == typ:
		return v
	case v.typ == "double":
		return g.pure(typ, "call %s @llvm.fptosi.sat(%s)", typ, v)
	case typ == "double":
		return g.pure(typ, "%s %s to double", pick(g, "sitofp", "uitofp"), v)
	case width(v.typ) > width(typ):
		return g.pure(typ, "trunc %s to %s", v, typ)
	}
	return g.pure(typ, "%s %s to %s", pick(g, "zext", "sext"), v, typ)
}

func (g *generator) rarely(flags ...string) string {
	if g.oneIn(25) {
		return " " + pick(g, flags...)
	}
	return ""
}

func (g *generator) expression(typ string, depth int) value {
	if depth == 0 {
		return g.operand(typ)
	}
	part := func(typ string) value { return g.expression(typ, g.IntN(depth)) }
	switch choice := g.IntN(16); {
	case choice == 0 && len(g.repeatable) > 0:
		again := pick(g, g.repeatable...)
		return g.convert(g.define(again.typ, "%s", again.text), typ)
	case choice <= 1:
		return g.convert(part(pick(g, append(integerTypes, "double")...)), typ)
	case choice == 2:
		return g.pure(typ, "select %s, %s, %s", g.condition(depth-1), part(typ), part(typ))
	case choice <= 4:
		return g.convert(g.load(), typ)
	case choice == 5 && g.someVariable().typ != "":
		return g.convert(g.readNumber(), typ)
	case choice == 6:
		return g.convert(g.condition(depth-1), typ)
	case typ == "double":
		return g.pure(typ, "%s %s, %s", pick(g, "fadd", "fsub", "fmul", "fdiv"), part(typ), part(typ).text)
	case typ == "i1":
		return g.pure(typ, "%s %s, %s", pick(g, "and", "or", "xor"), g.condition(depth-1), part(typ).text)
	}
	return g.arithmetic(part(typ), part(typ))
}

func (g *generator) readNumber() value {
	if variable := g.someVariable(); variable.typ != "ptr" {
		return g.read(variable)
	}
	return g.constant("i32")
}

func (g *generator) arithmetic(x, y value) value {
	typ := x.typ
	switch g.IntN(12) {
	case 0, 1:
		amount := strconv.Itoa(g.IntN(width(typ)))
		if g.oneIn(3) {
			amount = g.pure(typ, "and %s, %d", y, width(typ)-1).text
		}
		return g.pure(typ, "%s %s, %s", pick(g, "shl"+g.rarely("nuw", "nsw"), "lshr"+g.rarely("exact"), "ashr"), x, amount)
	case 2:
		divisor := strconv.Itoa(pick(g, 1, 2, 3, 4, 7, 16, -2))
		if g.oneIn(3) {
			divisor = g.pure(typ, "or %s, 1", g.pure(typ, "and %s, 63", y)).text
		}
		return g.pure(typ, "%s %s, %s", pick(g, "udiv", "sdiv", "urem", "srem"), x, divisor)
	case 3:
		return g.pure(typ, "call %s @llvm.%s", typ, pick(g,
			fmt.Sprintf("%s(%s, %s)", pick(g, "smax", "smin", "umax", "umin", "uadd.sat", "ssub.sat"), x, y),
			fmt.Sprintf("%s(%s, i1 false)", pick(g, "abs", "ctlz", "cttz"), x), fmt.Sprintf("ctpop(%s)", x)))
	case 4:
		return g.throughVector(x, y)
	case 5, 6, 7:
		return g.pure(typ, "%s %s, %s", pick(g, "and", "or"+g.rarely("disjoint"), "xor"), x, y.text)
	}
	return g.pure(typ, "%s%s %s, %s", pick(g, "add", "add", "sub", "mul"), g.rarely("nuw", "nsw", "nsw"), x, y.text)
}

func (g *generator) throughVector(x, y value) value {
	typ := "<2 x " + x.typ + ">"
	pair := g.define(typ, "insertelement %s, %s, i32 1", g.define(typ, "insertelement %s poison, %s, i32 0", typ, x), y)
	mixed := g.define(typ, "shufflevector %s, %s zeroinitializer, <2 x i32> <i32 %d, i32 %d>", pair, typ, g.IntN(4), g.IntN(4))
	return g.pure(x.typ, "extractelement %s, i32 %d", g.define(typ, "%s %s, %s", pick(g, "add", "and", "mul"), pair, mixed.text), g.IntN(2))
}

func (g *generator) condition(depth int) value {
	switch g.IntN(12) {
	case 0:
		return g.pure("i1", "fcmp %s %s, %s", pick(g, "oeq", "olt", "uge", "une", "ord"), g.expression("double", depth), g.operand("double").text)
	case 1:
		return g.pure("i1", "icmp %s ptr %s, %s", pick(g, "eq", "ne"), g.cell(), pick(g, g.cell(), "null"))
	case 2, 3:
		return g.expression("i1", depth)
	}
	typ := pick(g, integerTypes[1:]...)
	predicate := pick(g, "eq", "eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")
	return g.pure("i1", "icmp %s %s, %s", predicate, g.expression(typ, depth), pick(g, g.operand(typ), g.constant(typ)).text)
}

func (g *generator) cell() string {
	if variable := g.someVariable(); variable.typ == "ptr" {
		return g.read(variable).text
	}
	if g.oneIn(12) {
		return g.define("ptr", "select %s, ptr %s, ptr %s", g.operand("i1"), pick(g, g.cells...), pick(g, g.cells...)).text
	}
	return pick(g, g.cells...)
}

// place is an address in a cell, with the type to access there.
func (g *generator) place(cell string) value {
	typ := pick(g, integerTypes[1:]...)
	slots := cellSize / (width(typ) / 8)
	index := value{"i64", strconv.Itoa(g.IntN(min(slots, 4)))}
	switch g.IntN(8) {
	case 0:
		return value{typ, cell}
	case 1:
		index = g.pure("i64", "and %s, %d", g.operand("i64"), slots-1)
	case 2:
		field := g.IntN(3)
		return value{[]string{"i32", "i16", "i8"}[field], g.define("ptr", "getelementptr inbounds %%cell, ptr %s, i32 0, i32 %d", cell, field).text}
	}
	return value{typ, g.define("ptr", "getelementptr%s %s, ptr %s, %s", pick(g, "", " inbounds"), typ, cell, index).text}
}

func (g *generator) load() value {
	at := g.place(pick(g, g.cell(), g.cell(), g.cell(), "@table"))
	return g.pure(at.typ, "load%s %s, ptr %s", g.rarely("volatile"), at.typ, at.text)
}
