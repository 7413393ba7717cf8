package interp

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

func doNothing(c call) value { return filled(c.in.Type(), value{}) }

func firstArgument(c call) value { return c.args[0] }

// intrinsic finds one that all targets have. The verifier has checked its type.
func intrinsic(f *ir.Func) builtin {
	name := f.Intrinsic()
	if name == "" {
		return nil
	}
	if found := numericIntrinsic(name); found != nil {
		return found
	}
	switch name {
	case "llvm.donothing", "llvm.sideeffect", "llvm.prefetch", "llvm.va_end", "llvm.invariant.start", "llvm.invariant.end",
		"llvm.var.annotation", "llvm.experimental.noalias.scope.decl", "llvm.fake.use", "llvm.pseudoprobe", "llvm.is.constant",
		"llvm.experimental.convergence.entry", "llvm.experimental.convergence.anchor", "llvm.experimental.convergence.loop":
		return doNothing
	case "llvm.expect", "llvm.expect.with.probability", "llvm.launder.invariant.group", "llvm.strip.invariant.group",
		"llvm.threadlocal.address", "llvm.annotation", "llvm.ptr.annotation", "llvm.arithmetic.fence", "llvm.canonicalize":
		return firstArgument
	case "llvm.trap", "llvm.debugtrap", "llvm.ubsantrap":
		return aborts("the program traps")
	case "llvm.assume":
		return assume
	case ir.LifetimeStart, ir.LifetimeEnd:
		return func(c call) value {
			if o := c.args[0].object(); o != nil && o.kind == stackObject && !o.gone {
				c.setLifetime(o, name == ir.LifetimeStart, c.in)
			}
			return value{}
		}
	case "llvm.memcpy", "llvm.memcpy.inline", "llvm.memmove":
		return func(c call) value {
			c.move(c.args[0], c.args[1], c.arg(2).bits, name == "llvm.memmove")
			return value{}
		}
	case "llvm.memset", "llvm.memset.inline":
		return func(c call) value {
			c.set(c.args[0], c.args[1], c.arg(2).bits)
			return value{}
		}
	case "llvm.va_start":
		return startVarargs
	case "llvm.va_copy":
		return func(c call) value {
			c.move(c.args[0], c.args[1], c.vaListSize(), true)
			return value{}
		}
	case "llvm.stacksave":
		// The saved pointer is an empty object, which marks the height of the stack.
		return func(c call) value { return c.push(c.in, c.in.Type(), 0, 1).pointer() }
	case "llvm.stackrestore":
		return restoreStack
	case "llvm.objectsize":
		// "Not known" is always a right answer: 0 for the least size and -1 for the greatest.
		return func(c call) value {
			return filled(c.in.Type(), number(arith.FromInt(int64(c.args[1].bits)-1, c.in.Type().Scalar().Bits)))
		}
	case "llvm.ptrmask":
		return maskPointer
	case "llvm.load.relative":
		return func(c call) value {
			offset := c.load(c.module.IntType(32), c.arg(0).plus(uint64(c.signedArg(1))), 1)
			return c.pointerTo(c.arg(0).bits + uint64(int32(offset.bits)))
		}
	}
	return nil
}

func numericIntrinsic(name string) builtin {
	if compute := arith.Intrinsic(name); compute != nil {
		return func(c call) value { return c.lanewise(c.argType(0), c.in.Type(), compute, c.args...) }
	}
	if step := arith.Reduction(name); step != nil {
		return func(c call) value {
			lanes := c.args[len(c.args)-1].members()
			total := c.args[0]
			if len(c.args) == 1 {
				total, lanes = lanes[0], lanes[1:]
			}
			for _, lane := range lanes {
				total = c.lanewise(c.in.Type(), c.in.Type(), step, total, lane)
			}
			return total
		}
	}
	if op, flag, ok := arith.WithOverflow(name); ok {
		return func(c call) value {
			t := c.in.Type()
			return compound(c.lanewise(t.Fields[0], t.Fields[0], arith.Wrapping(op), c.args...),
				c.lanewise(t.Fields[0], t.Fields[1], arith.Overflows(op, flag), c.args...))
		}
	}
	return nil
}

func aborts(message string) builtin {
	return func(c call) value {
		c.stop(Aborted, message, "")
		return value{}
	}
}

func assume(c call) value {
	c.need(c.args[0], "the condition of llvm.assume")
	if c.args[0].bits == 0 {
		c.undefined("the condition of llvm.assume is false")
	}
	return value{}
}

func restoreStack(c call) value {
	t, mark := c.thread, c.arg(0).object()
	for height := len(t.stack); height > t.top().stackBase; height-- {
		if t.stack[height-1] == mark {
			c.popTo(height)
			return value{}
		}
	}
	c.undefined("llvm.stackrestore is given a pointer that this call of the function did not save")
	return value{}
}

func maskPointer(c call) value {
	switch {
	case c.in.Type().IsVector():
		c.unsupported("llvm.ptrmask on a vector")
	case c.args[1].isPoison():
		return c.args[1]
	}
	return value{c.args[0].bits & c.args[1].bits, c.args[0].more}
}
