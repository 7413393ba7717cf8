package mir

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
)

// Flow answers questions about a function's graph as it was when the Flow was made.
// It asks the IR's analyses, about an IR function that has the same graph and no code.
type Flow struct {
	// Outline is that function. Its blocks are in the same order. It must not be changed.
	Outline *ir.Func

	blocks   []*Block    // by ir.Block.Index
	outlines []*ir.Block // by Block.Number
	loops    *analysis.Loops
}

// Flow describes the function's graph, and is kept until that changes. The function must have a block.
func (f *Func) Flow() *Flow {
	if f.flow == nil || !slices.Equal(f.flow.blocks, f.Blocks) {
		f.flow = newFlow(f)
	}
	return f.flow
}

func newFlow(f *Func) *Flow {
	m := ir.NewModule()
	flow := &Flow{Outline: m.NewFunc("outline", m.FuncType(m.Void(), nil, false), 1), blocks: slices.Clone(f.Blocks)}
	flow.outlines = make([]*ir.Block, f.blockLimit)
	for _, b := range f.Blocks {
		flow.outlines[b.Number] = flow.Outline.AddBlock("", 1)
	}
	for _, b := range f.Blocks {
		end := flow.Outline.NewInstr(ir.IndirectBr, m.Void(), 1, m.Zero(m.Ptr()))
		end.InsertAtEnd(flow.OutlineOf(b))
		for _, succ := range b.succs {
			end.AddSuccessor(flow.OutlineOf(succ))
		}
	}
	return flow
}

// OutlineOf is the block of Outline that stands for b.
func (flow *Flow) OutlineOf(b *Block) *ir.Block { return flow.outlines[b.Number] }

// block is what a block of Outline stands for. Nil gives nil.
func (flow *Flow) block(outline *ir.Block) *Block {
	if outline == nil {
		return nil
	}
	return flow.blocks[outline.Index()]
}

// Dominates reports whether every path from the entry to b passes through a.
func (flow *Flow) Dominates(a, b *Block) bool {
	return flow.Outline.Dominators().Dominates(flow.OutlineOf(a), flow.OutlineOf(b))
}

// Idom is b's immediate dominator; nil for the entry and for unreachable blocks.
func (flow *Flow) Idom(b *Block) *Block {
	return flow.block(flow.Outline.Dominators().Idom(flow.OutlineOf(b)))
}

// ReversePostorder lists the blocks that the entry reaches, each before its successors, back edges aside.
func (flow *Flow) ReversePostorder() (blocks []*Block) {
	for _, outline := range flow.Outline.ReversePostorder() {
		blocks = append(blocks, flow.block(outline))
	}
	return blocks
}

// LoopDepth counts the natural loops that b is in.
func (flow *Flow) LoopDepth(b *Block) int {
	if flow.loops == nil {
		flow.loops = analysis.FindLoops(flow.Outline)
	}
	if loop := flow.loops.Of(flow.OutlineOf(b)); loop != nil {
		return loop.Depth
	}
	return 0
}
