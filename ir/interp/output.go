package interp

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

func isStream(g *ir.Global) bool {
	return g.Kind == ir.VarGlobal && g.ValueType.IsPtr() && slices.Contains([]string{"stdout", "stderr", "__stdoutp", "__stderrp"}, g.Name())
}

// toStream is a builtin that writes, and one of whose arguments must be standard output or standard error.
func toStream(argument int, write builtin) builtin {
	return func(c call) value {
		if o := c.arg(argument).object(); o != nil {
			if g, ok := o.source.(*ir.Global); ok && isStream(g) {
				return write(c)
			}
		}
		c.unsupported("output to a file")
		return value{}
	}
}

func (c call) print(text []byte) value {
	c.write(text)
	return integer(len(text))
}

func putCharacter(c call) value {
	c.write([]byte{byte(c.arg(0).bits)})
	return value{bits: c.arg(0).bits & 0xFF}
}

func outputFunction(name string) builtin {
	switch name {
	case "putchar":
		return putCharacter
	case "putc", "fputc":
		return toStream(1, putCharacter)
	case "puts":
		return func(c call) value { return c.print(append(slices.Clip(c.stringArg(0)), '\n')) }
	case "fputs":
		return toStream(1, func(c call) value { return c.print(c.stringArg(0)) })
	case "fwrite":
		return toStream(3, func(c call) value {
			c.write(c.bytesAt(c.arg(0), product(c.arg(1).bits, c.arg(2).bits)))
			return c.arg(2)
		})
	case "fflush":
		return doNothing
	case "printf":
		return func(c call) value { return c.print(c.format(0)) }
	case "fprintf":
		return toStream(0, func(c call) value { return c.print(c.format(1)) })
	case "vprintf":
		return printList
	case "sprintf":
		return func(c call) value {
			text := c.format(1)
			c.putString(c.arg(0), text)
			return integer(len(text))
		}
	case "snprintf":
		return func(c call) value {
			text := c.format(2)
			if room := c.arg(1).bits; room > 0 {
				c.putString(c.arg(0), text[:min(uint64(len(text)), room-1)])
			}
			return integer(len(text))
		}
	}
	return nil
}

// format fills in the format that is one argument with the arguments after it.
func (c call) format(argument int) []byte {
	next := argument
	return c.printf(c.stringArg(argument), func(want *ir.Type) (value, *ir.Type) {
		if next++; next >= len(c.args) {
			c.undefined("a format asks for more arguments than it is given")
		}
		if got := c.argType(next); got.IsFloat() != want.IsFloat() || isCompound(got) {
			c.undefined("a format asks for %s, but is given %s", want, got)
		}
		return c.arg(next), c.argType(next)
	})
}

// printList is vprintf. On NVPTX it is what printf becomes, and takes the arguments packed in a struct.
func printList(c call) value {
	list := c.arg(1)
	// Where a va_list is a pointer it is passed by value, and so is a cursor of the call's own.
	next := func(t *ir.Type) value {
		start, end := c.varargPlace(t, list.bits)
		if c.isGPU() {
			start = ir.AlignUp(list.bits, c.layout.Align(t))
			end = start + c.layout.Size(t)
		}
		at := list.plus(start - list.bits)
		list = list.plus(end - list.bits)
		return c.load(t, at, 1)
	}
	if c.vaListKind() != plainVAList {
		next = func(t *ir.Type) value { return c.nextVararg(t, list) }
	}
	return c.print(c.printf(c.stringArg(0), func(want *ir.Type) (value, *ir.Type) {
		v := next(want)
		c.need(v, "an argument of vprintf")
		return v, want
	}))
}
