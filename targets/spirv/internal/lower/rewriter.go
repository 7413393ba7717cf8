// Package lower rewrites, in IR, the calls that SPIR-V has instructions for: OpenCL's and the __spirv_
// built-ins, and LLVM's intrinsics. What is left is plain IR and the calls of package opcall.
package lower

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// rewriter replaces one instruction at a time, building in front of it.
type rewriter struct {
	*ir.Builder
	run   *passes.Run
	m     *ir.Module
	decls opcall.Declarations
	// variables are those that the pass has made, by the name or the contents that they were made for.
	variables map[any]*ir.Global

	in   *ir.Instr
	args []ir.Value
	// made names the SPIR-V instructions and variables that stand for in.
	made []string
}

// rewrite offers visit each instruction of the module.
func rewrite(run *passes.Run, visit func(*rewriter), finish func()) {
	r := &rewriter{run: run, m: run.Module, decls: opcall.Declarations{}, variables: map[any]*ir.Global{}}
	for _, f := range r.m.Funcs() {
		if !f.HasBody() {
			continue
		}
		run.Enter(f)
		for _, b := range f.ReversePostorder() {
			for in := range b.Instrs() {
				r.Builder, r.in, r.args, r.made = ir.Before(in).For(in, "to carry it out in SPIR-V"), in, nil, nil
				if in.Op == ir.Call {
					r.args = in.Args()
				}
				visit(r)
			}
		}
		finish()
	}
}

// replace erases the instruction. v is nil if nothing stands for it.
func (r *rewriter) replace(v ir.Value) {
	made, _ := v.(*ir.Instr)
	if made != nil && made.Next() == r.in && !slices.Contains(r.in.Operands(), v) {
		if made.TakeName(r.in); made.Op == ir.Call && made.Type().IsFloatMath() {
			made.SetFlags(r.in.Flags() & ir.FastMath)
		}
	}
	switch {
	case v != nil && !r.in.Type().IsVoid():
		r.in.ReplaceWith(v)
	case r.in.NumUses() > 0:
		r.in.ReplaceWith(r.m.Poison(r.in.Type()))
	default:
		if made != nil {
			r.m.Journal.Replace(r.in, made)
		}
		r.in.Erase()
	}
}

// remark tells what the instruction, which is called name, has become.
func (r *rewriter) remark(pass, name string) {
	code := ".plain"
	var made []passes.Arg
	for _, instruction := range r.made {
		code, made = ".instruction", append(made, passes.Code("", instruction))
	}
	r.run.Remark(passes.Applied, pass+code, passes.Named("call", r.in, name), passes.Line("line", r.in), passes.List("made", made...))
}

// op builds a SPIR-V instruction, which selection checks against its signature.
func (r *rewriter) op(name string, result *ir.Type, args ...ir.Value) *ir.Instr {
	if call, _ := opcall.Named(name); !slices.Contains(r.made, call.String()) {
		r.made = append(r.made, call.String())
	}
	return r.decls.Call(r.Builder, name, result, args...)
}

// ocl builds an extended instruction whose result is like its first operand.
func (r *rewriter) ocl(name string, args ...ir.Value) *ir.Instr {
	return r.op(opcall.Extended+name, args[0].Type(), args...)
}

func (r *rewriter) word(n int64) *ir.Const { return r.m.Int(r.m.IntType(32), n) }

// like is n with the type of v.
func (r *rewriter) like(v ir.Value, n int64) *ir.Const { return r.m.Int(v.Type(), n) }

func (r *rewriter) bools(shape *ir.Type) *ir.Type { return r.m.ShapedLike(shape, r.m.IntType(1)) }

func (r *rewriter) binary(op ir.Opcode, x, y ir.Value) ir.Value {
	if folded := foldBinary(r.m, op, x, y); folded != nil {
		return folded
	}
	return r.Binary(op, x, y, "")
}

func (r *rewriter) compare(p ir.Predicate, x, y ir.Value) ir.Value { return r.Compare(p, x, y, "") }

func (r *rewriter) choose(condition, yes, no ir.Value) ir.Value {
	return r.Select(condition, yes, no, "")
}

// resize truncates an integer, or extends it by ZExt or SExt.
func (r *rewriter) resize(extend ir.Opcode, v ir.Value, to *ir.Type) ir.Value {
	switch from := v.Type(); {
	case from == to:
		return v
	case from.Scalar().Bits > to.Scalar().Bits:
		return r.Cast(ir.Trunc, v, to, "")
	}
	return r.Cast(extend, v, to, "")
}

func (r *rewriter) lane(vector ir.Value, i uint64) ir.Value {
	if !vector.Type().IsVector() {
		return vector
	}
	return r.Instr(ir.ExtractElement, vector.Type().Elem, "", vector, r.word(int64(i)))
}

// vector has a lane for each value, and is that value if there is only one.
func (r *rewriter) vector(lanes ...ir.Value) ir.Value {
	if len(lanes) == 1 {
		return lanes[0]
	}
	var v ir.Value = r.m.Poison(r.m.VectorType(uint64(len(lanes)), lanes[0].Type(), false))
	for i, lane := range lanes {
		v = r.Instr(ir.InsertElement, v.Type(), "", v, lane, r.word(int64(i)))
	}
	return v
}

// spread repeats a scalar as often as shape has lanes. A vector stays as it is.
func (r *rewriter) spread(v ir.Value, shape *ir.Type) ir.Value {
	if v.Type().IsVector() || !shape.IsVector() || types.Lack(shape) != "" || !v.Type().IsInt() && !v.Type().IsFloat() {
		return v
	}
	t := r.m.ShapedLike(shape, v.Type())
	if ir.IsConstant(v) {
		return r.m.Splat(t, v)
	}
	first := r.Instr(ir.InsertElement, t, "", r.m.Poison(t), v, r.word(0))
	return r.Instr(ir.ShuffleVector, t, "", first, r.m.Poison(t), r.m.Zero(r.m.ShapedLike(shape, r.m.IntType(32))))
}

func (r *rewriter) pair(first, second ir.Value) ir.Value {
	return r.InsertValue(r.InsertValue(r.m.Poison(r.in.Type()), first, "", 0), second, "", 1)
}
