// Package prepare has the NVPTX passes that work on IR, before instruction selection.
// Between them they decide which objects a function has in local memory.
package prepare

import (
	"cmp"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// Passes lists them in the order of the pipeline.
func Passes() []*passes.Pass {
	return []*passes.Pass{
		codegen.PreISelIntrinsicLowering(), reflectPass(), lowerArgsPass(), lowerAllocaPass(), codegen.InferAddressSpaces(addressSpaces),
		codegen.LowerInvoke(), expandVariadicsPass(), codegen.UnreachableBlockElim(), lowerAggrCopiesPass(), allocaHoistingPass(),
	}
}

// DefaultCPU is for an input that names no processor, and for passes that run with no target, as under opt.
const DefaultCPU = "sm_90"

func subtarget(r *passes.Run) ptx.Subtarget {
	return ptx.SubtargetOf(r.Module, cmp.Or(r.Target.CPU, DefaultCPU), r.Target.Features)
}

// isStatic reports whether in is an alloca that gets a fixed place in the frame.
func isStatic(in *ir.Instr) bool {
	return in.Op == ir.Alloca && in.Block() == in.Func().Entry() && ir.IntOf(in.Operand(0)) != nil
}

// inventedAt builds in front of next for the sake of cause, with no debug location: the source has no such code.
func inventedAt(next *ir.Instr, cause ir.Entity, reason string) *ir.Builder {
	b := ir.Ahead(next).For(cause, reason)
	b.DebugLoc = nil
	return b
}

// copyBytes calls llvm.memcpy.
func copyBytes(b *ir.Builder, to ir.Value, toAlign uint64, from ir.Value, fromAlign, size uint64) {
	m := b.Module()
	call := b.CallIntrinsic("llvm.memcpy", m.Void(), "", to, from, m.Int(m.IntType(64), int64(size)), m.Bool(false))
	call.SetAttrs(ir.Attrs{Params: []*ir.AttrSet{aligned(m, nil, toAlign), aligned(m, nil, fromAlign)}})
}

func aligned(m *ir.Module, set *ir.AttrSet, align uint64) *ir.AttrSet {
	return m.AddAttrs(set, ir.Attr{Name: "align", Int: align})
}
