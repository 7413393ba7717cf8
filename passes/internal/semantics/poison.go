package semantics

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

// The bounds that LLVM puts on the same questions. Passes that give LLVM's result depend on them.
const (
	maxDepth     = 6
	poisonWindow = 32
)

// NeverPoison reports whether v is sure not to be poison when at is reached. at may be nil.
func NeverPoison(v ir.Value, at *ir.Instr, dom *ir.DomTree) bool {
	return (&definedness{dom: dom}).holds(v, at, 0)
}

// WellDefined is like NeverPoison, and rules out undef as well.
func WellDefined(v ir.Value, at *ir.Instr, dom *ir.DomTree) bool {
	return (&definedness{dom: dom, undefToo: true}).holds(v, at, 0)
}

type definedness struct {
	dom      *ir.DomTree
	undefToo bool
	steps    int
}

func promisesDefined(set *ir.AttrSet) bool {
	return set.Has("noundef") || set.Has("dereferenceable") || set.Has("dereferenceable_or_null")
}

func (d *definedness) holds(v ir.Value, at *ir.Instr, depth int) bool {
	// Wide phis would make the search exponential in the depth.
	if d.steps++; depth >= maxDepth || d.steps > 1<<10 {
		return false
	}
	switch v := ir.StripPointerCasts(v).(type) {
	case *ir.Global:
		return v.Kind == ir.VarGlobal || v.Kind == ir.FuncGlobal
	case *ir.Instr:
		if v.Op == ir.Alloca {
			return true
		}
	}
	switch v := v.(type) {
	case *ir.Const:
		return d.constant(v, depth)
	case *ir.Param:
		return v.Index() >= 0 && (promisesDefined(v.Attrs()) || d.mustNotBe(v, v.Func().Entry().First()) || d.branchedOn(v, at))
	case *ir.Instr:
		return d.byMaking(v, at, depth) || v.Block() != nil && d.mustNotBe(v, v.Next()) || d.branchedOn(v, at)
	}
	return false
}

func (d *definedness) constant(c *ir.Const, depth int) bool {
	switch c.Kind {
	case ir.PoisonConst, ir.MetadataConst:
		return false
	case ir.UndefConst:
		return !d.undefToo
	case ir.ExprConst:
		if c.Expr.Flags&ir.PoisonFlags != 0 {
			return false
		}
	}
	return !slices.ContainsFunc(c.Elems, func(elem ir.Value) bool { return !d.holds(elem, nil, depth+1) })
}

func (d *definedness) byMaking(in, at *ir.Instr, depth int) bool {
	switch attached := in.Attachments(); {
	case in.Op == ir.Freeze:
		return true
	case in.Op == ir.Load:
		return attached.Get("noundef") != nil || attached.Get("dereferenceable") != nil || attached.Get("dereferenceable_or_null") != nil
	case in.Op.IsCall() && (promisesDefined(in.Attrs().Ret) || in.CalledFunc() != nil && promisesDefined(in.CalledFunc().Attrs().Ret)):
		return true
	case CanCreatePoison(in):
		return false
	}
	for i := range in.NumOperands() {
		if in.Op == ir.Phi {
			at = in.IncomingBlocks()[i].Terminator()
		}
		if operand := in.Operand(i); (operand != in || in.Op != ir.Phi) && !d.holds(operand, at, depth+1) {
			return false
		}
	}
	return true
}

// mustNotBe reports whether the code from next on is sure to be undefined if v is poison.
func (d *definedness) mustNotBe(v ir.Value, next *ir.Instr) bool {
	tainted := []ir.Value{v}
	for range poisonWindow - 1 {
		if next == nil {
			break
		}
		spreads := false
		for i := range next.NumOperands() {
			if slices.Contains(tainted, next.Operand(i)) {
				if mustBeDefined(next, i) || !d.undefToo && i == 1 && IsDivision(next.Op) {
					return true
				}
				spreads = spreads || !d.undefToo && PropagatesPoison(next, i)
			}
		}
		if spreads {
			tainted = append(tainted, next)
		}
		switch b := next.Block(); {
		case !GoesOn(next):
			return false
		case next.Next() != nil:
			next = next.Next()
		case b.SingleSucc() != nil && b.SingleSucc() != definingBlock(v):
			next = b.SingleSucc().FirstNonPhi()
		default:
			return false
		}
	}
	return false
}

func definingBlock(v ir.Value) *ir.Block {
	if in, ok := v.(*ir.Instr); ok {
		return in.Block()
	}
	return nil
}

// branchedOn reports whether every path to at branches on v, which poison would not survive.
func (d *definedness) branchedOn(v ir.Value, at *ir.Instr) bool {
	if at == nil || at.Block() == nil || d.dom == nil {
		return false
	}
	b := d.dom.Idom(at.Block())
	for steps := 0; b != nil && b.Terminator() != nil && steps < 256; b, steps = d.dom.Idom(b), steps+1 {
		branch := b.Terminator()
		if !branch.IsConditional() && branch.Op != ir.Switch {
			continue
		}
		if branch.Operand(0) == v {
			return true
		}
		if condition, ok := branch.Operand(0).(*ir.Instr); ok && !d.undefToo {
			for i := range condition.NumOperands() {
				if condition.Operand(i) == v && PropagatesPoison(condition, i) {
					return true
				}
			}
		}
	}
	return false
}

// mustBeDefined reports whether in has undefined behaviour if its operand i is undef or poison.
func mustBeDefined(in *ir.Instr, i int) bool {
	switch in.Op {
	case ir.Store:
		return i == 1
	case ir.Load, ir.CmpXchg, ir.AtomicRMW, ir.Br, ir.Switch:
		return i == 0
	case ir.Ret:
		return in.Func().Attrs().Ret.Has("noundef")
	case ir.Call, ir.Invoke:
		return i == in.NumOperands()-1 || i < in.NumArgs() &&
			(promisesDefined(in.Attrs().Param(i)) || in.CalledFunc() != nil && promisesDefined(in.CalledFunc().Attrs().Param(i)))
	}
	return false
}

// IsDivision reports whether op is an integer division or remainder, which can trap.
func IsDivision(op ir.Opcode) bool {
	return op == ir.UDiv || op == ir.SDiv || op == ir.URem || op == ir.SRem
}

// IsShift reports whether op is shl, lshr or ashr.
func IsShift(op ir.Opcode) bool { return op == ir.Shl || op == ir.LShr || op == ir.AShr }

// PropagatesPoison reports whether in is poison whenever its operand i is.
func PropagatesPoison(in *ir.Instr, i int) bool {
	switch in.Op {
	case ir.Select:
		return i == 0
	case ir.ICmp, ir.FCmp, ir.GetElementPtr, ir.FNeg:
		return true
	case ir.Call:
		switch name := in.Intrinsic(); name {
		case "llvm.smax", "llvm.smin", "llvm.umax", "llvm.umin", "llvm.abs", "llvm.ctpop", "llvm.ctlz", "llvm.cttz", "llvm.bswap":
			return true
		default:
			return strings.HasSuffix(name, ".with.overflow")
		}
	}
	return in.Op.IsBinary() || in.Op.IsCast()
}

// CanCreatePoison reports whether in may give undef or poison although no operand is either.
func CanCreatePoison(in *ir.Instr) bool {
	if in.Has(ir.PoisonFlags) {
		return true
	}
	below := func(i int, limit uint64) bool {
		c := IntOrSplat(in.Operand(i))
		return c != nil && c.Type().Bits <= 64 && c.Uint64() < limit
	}
	switch in.Op {
	case ir.Shl, ir.LShr, ir.AShr:
		return !below(1, uint64(in.Type().Scalar().Bits))
	case ir.FPToSI, ir.FPToUI, ir.AddrSpaceCast:
		return true
	case ir.ExtractElement, ir.InsertElement:
		return !below(in.NumOperands()-1, in.Operand(0).Type().Len)
	case ir.Call:
		return !in.HasFnAttr("nocreateundeforpoison") || in.Attrs().Ret != nil
	case ir.FNeg, ir.Phi, ir.Select, ir.ExtractValue, ir.InsertValue, ir.Freeze, ir.ICmp, ir.FCmp, ir.GetElementPtr:
		return false
	}
	return !in.Op.IsBinary() && !in.Op.IsCast()
}

// GoesOn reports whether, once in has begun, control is sure to reach what follows it.
func GoesOn(in *ir.Instr) bool {
	return in.Op != ir.Unreachable && in.Op != ir.CatchPad && !in.MayThrow() && in.WillReturn()
}

// IntOrSplat is the integer that v, or every lane of v, is; otherwise nil.
func IntOrSplat(v ir.Value) *ir.Const {
	if splat := ir.ConstOf(v, ir.SplatConst); splat != nil {
		return ir.IntOf(splat.Elems[0])
	}
	if t := v.Type(); t.IsVector() {
		return nil
	}
	return ir.IntOf(v)
}

// NullIsValid reports whether f may access memory through a null pointer of type t.
func NullIsValid(f *ir.Func, t *ir.Type) bool {
	return t.Scalar().AddrSpace != 0 || f.HasAttr("null_pointer_is_valid")
}

// PhiValue is the one value that a phi can be replaced with, or nil. An undef or poison entry
// may be taken to be that value too. dom may be nil, which finds less.
func PhiValue(phi *ir.Instr, dom *ir.DomTree) ir.Value {
	var common ir.Value
	var undef, poison bool
	for i := range phi.NumOperands() {
		switch v := phi.Operand(i); {
		case v == phi, v == common:
		case ir.IsPoison(v):
			poison = true
		case ir.IsUndef(v):
			undef = true
		case common != nil:
			return nil
		default:
			common = v
		}
	}
	switch {
	case common == nil && undef:
		return phi.Module().Undef(phi.Type())
	case common == nil:
		return phi.Module().Poison(phi.Type())
	case (undef || poison) && !DominatesPhi(common, phi, dom), undef && !NeverPoison(common, phi, dom):
		return nil
	}
	return common
}

// DominatesPhi reports whether v is ready on entry to the phi's block. dom may be nil, which finds less.
func DominatesPhi(v ir.Value, phi *ir.Instr, dom *ir.DomTree) bool {
	def, ok := v.(*ir.Instr)
	switch {
	case !ok:
		return true
	case dom != nil:
		return dom.InstrDominates(def, phi)
	}
	return def.Block() == def.Func().Entry() && !def.Op.IsTerminator()
}
