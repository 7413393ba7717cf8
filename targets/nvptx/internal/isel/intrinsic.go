package isel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

func (s *selector) intrinsic(in *ir.Instr, f *ir.Func) []scalar {
	if name, ok := strings.CutPrefix(cmp.Or(f.Intrinsic(), f.Name()), "llvm.nvvm."); ok {
		return s.nvvm(in, name)
	}
	name, t := strings.TrimPrefix(in.Intrinsic(), "llvm."), in.Type()
	switch name {
	case "":
		s.unsupported("intrinsic %s for NVPTX", f)
	case "assume", "donothing", "sideeffect", "prefetch", "invariant.start", "invariant.end", "var.annotation", "fake.use", "pseudoprobe",
		"experimental.noalias.scope.decl", "experimental.convergence.entry", "experimental.convergence.anchor",
		"experimental.convergence.loop", "va_end":
		return s.zero(t)
	case "allow.runtime.check", "allow.ubsan.check":
		return []scalar{number(t, 1)}
	case "expect", "expect.with.probability", "launder.invariant.group", "strip.invariant.group", "annotation", "ptr.annotation",
		"arithmetic.fence", "ssa.copy":
		return s.value(in.Operand(0))
	case "objectsize":
		// "Not known" is always a right answer: 0 for the least size and -1 for the greatest.
		return slices.Repeat([]scalar{number(t.Scalar(), int64(s.wordOf(in.Operand(1)).bits)-1)}, len(s.leafTypes(t)))
	case "lifetime.start":
		s.lifetime(mir.LifetimeStart, in.Operand(0))
	case "lifetime.end":
		s.lifetime(mir.LifetimeEnd, in.Operand(0))
	case "memcpy", "memcpy.inline", "memmove", "memset", "memset.inline":
		s.memoryIntrinsic(in)
	case "trap", "ubsantrap":
		s.emit("trap", mir.SideEffects, "")
	case "debugtrap":
		s.emit("brkpt", mir.SideEffects, "")
	case "stacksave":
		return s.saveStack(t.AddrSpace)
	case "stackrestore":
		s.restoreStack(in.Operand(0))
	case "readcyclecounter":
		return s.specialRegister("clock64", t)
	case "readsteadycounter":
		return s.specialRegister("globaltimer", t)
	case "masked.load", "masked.gather", "masked.store", "masked.scatter":
		return s.masked(in, t.IsVoid())
	case "vector.reverse":
		lanes := slices.Clone(s.value(in.Operand(0)))
		slices.Reverse(lanes)
		return lanes
	default:
		return s.numeric(name, t, in.Args())
	}
	return nil
}

// numeric selects an intrinsic that only computes with numbers, or with vectors of them.
func (s *selector) numeric(name string, t *ir.Type, args []ir.Value) []scalar {
	if step, ok := strings.CutPrefix(name, "vector.reduce."); ok {
		var lanes []scalar
		for _, arg := range args {
			lanes = append(lanes, s.value(arg)...)
		}
		total := lanes[0]
		for _, x := range lanes[1:] {
			total = s.reduced(step, total, x)
		}
		return []scalar{total}
	}
	if operation, ok := strings.CutSuffix(name, ".with.overflow"); ok {
		var overflows []scalar
		results := s.lanewise(t.Fields[0], args, func(args []scalar) scalar {
			result, overflow := s.overflowing(operation, args[0], args[1])
			overflows = append(overflows, s.whole(overflow))
			return result
		})
		return append(results, overflows...)
	}
	isNumeric := func(t *ir.Type) bool { return t.Scalar().IsInt() || t.Scalar().IsFloat() || t.Scalar().IsPtr() }
	if len(args) == 0 || !isNumeric(t) || slices.ContainsFunc(args, func(arg ir.Value) bool { return !isNumeric(arg.Type()) }) {
		s.unsupported("intrinsic llvm.%s for NVPTX", name)
	}
	return s.lanewise(t, args, func(args []scalar) scalar { return s.numericLane(name, s.leafType(t.Scalar()), args) })
}

func (s *selector) numericLane(name string, t *ir.Type, args []scalar) scalar {
	result, ok := s.integerIntrinsic(name, t, args)
	if !ok {
		result, ok = s.floatIntrinsic(name, t, args)
	}
	if !ok {
		s.unsupported("intrinsic llvm.%s for NVPTX", name)
	}
	return result
}

// reduced is one step of a llvm.vector.reduce.
func (s *selector) reduced(step string, total, x scalar) scalar {
	switch step {
	case "mul":
		return s.integer(ir.Mul, total, x)
	case "fmul":
		return s.floating(ir.FMul, total, x)
	case "smin", "smax":
		step = step[1:]
	}
	return s.modified(step, total, x)
}
