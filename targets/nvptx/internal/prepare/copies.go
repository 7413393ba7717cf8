package prepare

// nvptx-lower-aggr-copies turns the large copies that are left into loops: memory intrinsics, and loads
// that are only stored again. LLVM 22 gets two cases wrong, and here they keep their meaning: a memmove
// between address spaces, and a load whose source changes before the store.

import (
	"math/bits"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
)

const (
	lowerAggrCopiesName = "nvptx-lower-aggr-copies"
	// loopThreshold is the fewest bytes that get a loop.
	loopThreshold = 128
)

func lowerAggrCopiesPass() *passes.Pass {
	return &passes.Pass{
		Name: lowerAggrCopiesName, Class: "NVPTXLowerAggrCopies", Scope: passes.FunctionScope, Fidelity: passes.SameResult, Required: true,
		Purpose: "Turns copies and fills of 128 bytes or more, or of a variable length, into loops that move one byte a turn.",
		Options: []passes.Option{{
			Name: "threshold", Number: true, Purpose: "The fewest bytes that get a loop.",
			Caveat: "In LLVM the threshold is always 128.",
		}},
		OnFunc: lowerAggrCopies,
	}
}

func lowerAggrCopies(r *passes.Run, f *ir.Func) {
	threshold := uint64(loopThreshold)
	if r.Has("threshold") {
		threshold = uint64(r.Options["threshold"])
	}
	var transfers []codegen.Transfer
	for in := range f.Instrs() {
		t, ok := codegen.TransferAt(in)
		if !ok {
			if t, ok = codegen.TransferTo(in); !ok {
				continue
			}
		}
		if size, known := t.Size(); known && size < threshold {
			if t.Load == nil {
				r.Remark(passes.Missed, lowerAggrCopiesName+".short", passes.Words("operation", t.Operation), passes.Line("line", in),
					passes.Bytes("size", size), passes.Bytes("limit", threshold))
			}
			continue
		}
		if spoiler := t.Spoiler(); spoiler != nil {
			r.Remark(passes.Missed, lowerAggrCopiesName+".overwritten", passes.Line("load", t.Load), passes.Line("store", in), passes.Line("write", spoiler))
			continue
		}
		if t.CrossesSpaces() {
			r.Remark(passes.Fact, lowerAggrCopiesName+".spaces", passes.Line("line", in))
		}
		transfers = append(transfers, t)
	}
	codegen.ExpandTransfers(r, lowerAggrCopiesName, threshold, transfers)
}

// widestMove is the most bytes that one instruction of a spelled-out copy moves.
const widestMove = 8

// AlignForCopies is the first thing that instruction selection does to a function. A copy or a fill that it
// will spell out, and that writes to the very start of a stack object, aligns the object for its widest store.
func AlignForCopies(r *passes.Run, f *ir.Func) {
	for in := range f.Instrs() {
		t, ok := codegen.TransferAt(in)
		if !ok || ir.IsUndef(t.Source()) {
			continue
		}
		size, _ := t.Size()
		if alloca := startOfObject(t.Destination(), in.Block()); alloca != nil && size > 0 {
			align := min(uint64(1)<<(bits.Len64(size)-1), widestMove)
			if align > alloca.Align() {
				codegen.RemarkOn(r, alloca, "nvptx-isel.aligned-for-copy", passes.Count("old", int(alloca.Align()), ""), passes.Count("align", int(align), ""),
					passes.Words("operation", t.Operation), passes.Line("line", in))
				alloca.SetAlign(align)
				in.SetAttrs(in.Attrs().WithParam(0, aligned(r.Module, in.Attrs().Param(0), align)))
			}
		}
	}
}

// startOfObject is the static alloca that a pointer equals. LLVM selects one block at a time,
// and so does not see through what another block computes.
func startOfObject(pointer ir.Value, block *ir.Block) *ir.Instr {
	for {
		in, ok := pointer.(*ir.Instr)
		switch {
		case ok && isStatic(in):
			return in
		case !ok || in.Block() != block:
			return nil
		case in.Op == ir.GetElementPtr:
			if offset, known := in.Module().DataLayout.Offset(in.ElemType(), in.Operands()[1:]); !known || offset != 0 {
				return nil
			}
		case in.Op != ir.BitCast:
			return nil
		}
		pointer = in.Operand(0)
	}
}
