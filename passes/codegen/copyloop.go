package codegen

// The loops that stand for copies and fills. They are LLVM's for a target that states no preference:
// one byte a turn, with an index of the length's type.

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// The operations that a Transfer can be.
const (
	memcpy  = "memcpy"
	memmove = "memmove"
	memset  = "memset"
	pair    = "load and store"
)

// Transfer is a copy or a fill of memory.
type Transfer struct {
	// at is the call of the intrinsic, or the store.
	at *ir.Instr
	// Load is set if the transfer is a load and a store.
	Load *ir.Instr
	// Operation is as passes.CopyLoop has it.
	Operation string
	// inline is set for the intrinsics that must never become a call.
	inline bool
}

// TransferAt describes a call of llvm.memcpy, llvm.memmove or llvm.memset.
func TransferAt(in *ir.Instr) (t Transfer, ok bool) {
	name, inline := strings.CutSuffix(strings.TrimPrefix(in.Intrinsic(), "llvm."), ".inline")
	return Transfer{at: in, Operation: name, inline: inline}, name == memcpy || name == memmove || name == memset
}

// TransferTo describes a store of a load that has no other use.
func TransferTo(store *ir.Instr) (t Transfer, ok bool) {
	if store.Op != ir.Store {
		return t, false
	}
	load := ir.InstrOf(store.Operand(0), ir.Load)
	return Transfer{at: store, Load: load, Operation: pair}, load != nil && load.NumUses() == 1
}

// Destination is the pointer that is written through.
func (t Transfer) Destination() ir.Value {
	if t.Load != nil {
		return t.at.Address()
	}
	return t.at.Operand(0)
}

// Source is the pointer that is read through, or the byte of a fill.
func (t Transfer) Source() ir.Value {
	if t.Load != nil {
		return t.Load.Address()
	}
	return t.at.Operand(1)
}

func (t Transfer) length() ir.Value {
	if m := t.at.Module(); t.Load != nil {
		bits := 32
		if size, _ := t.Size(); size >= 1<<32 {
			bits = 64
		}
		return m.Int(m.IntType(bits), int64(m.DataLayout.StoreSize(t.Load.Type())))
	}
	return t.at.Operand(2)
}

// Size is the number of bytes, if that is a constant.
func (t Transfer) Size() (bytes uint64, known bool) {
	if t.Load != nil {
		return t.at.Module().DataLayout.StoreSize(t.Load.Type()), true
	}
	if length := ir.IntOf(t.at.Operand(2)); length != nil {
		return length.Uint64(), true
	}
	return 0, false
}

// CrossesSpaces reports whether it is a memmove whose pointers cannot be compared as they are.
func (t Transfer) CrossesSpaces() bool {
	return t.Operation == memmove && t.Destination().Type() != t.Source().Type()
}

// Spoiler is, for a load and a store, an instruction that keeps a loop at the store from copying what was
// loaded: one between the two that may write the source, or the store itself if it is known to run into
// the source. Otherwise it is nil.
func (t Transfer) Spoiler() *ir.Instr {
	if t.Load == nil {
		return nil
	}
	aliases, source := semantics.NewAliases(t.at.Func()), semantics.LocationOf(t.Load)
	if distance, known := aliases.Distance(t.Destination(), t.Source()); known && distance > 0 && uint64(distance) < source.Size {
		return t.at
	}
	seen := map[*ir.Block]bool{}
	for pending := []*ir.Instr{t.at}; len(pending) > 0; pending = pending[1:] {
		in := pending[0].Prev()
		for ; in != nil && in != t.Load; in = in.Prev() {
			if in.MayWrite() && aliases.Access(in, source)&ir.Writes != 0 {
				return in
			}
		}
		for _, pred := range pending[0].Block().Preds() {
			if in == nil && !seen[pred] {
				if end := pred.Terminator(); end.MayWrite() {
					return end
				}
				seen[pred], pending = true, append(pending, pred.Terminator())
			}
		}
	}
	return nil
}

// ExpandTransfers replaces the transfers, which are in the order of one function's text, with loops.
// The remarks have the codes PASS.long, with the blank {limit}, and PASS.variable.
func ExpandTransfers(r *passes.Run, pass string, limit uint64, transfers []Transfer) {
	// Splitting from the back moves each instruction once.
	for _, t := range slices.Backward(transfers) {
		if size, known := t.Size(); size > 0 || !known {
			t.at.Block().Split(t.at, "")
		}
	}
	for _, t := range transfers {
		if size, known := t.Size(); size > 0 || !known {
			e := &expansion{Transfer: t, m: r.Module, head: t.at.Block().SinglePred(), tail: t.at.Block(), known: known}
			e.build()
			e.report(r, pass, limit)
		}
		if t.at.Erase(); t.Load != nil {
			t.Load.Erase()
		}
	}
}

// expansion puts loops between two blocks.
type expansion struct {
	Transfer
	m          *ir.Module
	head, tail *ir.Block
	known      bool
	bodies     []*ir.Block
}

func (e *expansion) builder(b *ir.Block) *ir.Builder {
	builder := ir.AtEnd(b, e.at).For(e.at, "to do it one byte at a time")
	// LLVM gives no other loop a debug location.
	if b != e.head && (e.Operation != memmove || !e.known) {
		builder.DebugLoc = nil
	}
	return builder
}

func (e *expansion) block(name string) *ir.Block {
	b := e.head.Func().NewBlock(name, e.at.Origin())
	b.MoveBefore(e.tail)
	return b
}

func (e *expansion) build() {
	e.head.Terminator().Erase()
	b, length := e.builder(e.head), e.length()
	zero := e.m.Zero(length.Type())
	switch e.Operation {
	case memmove:
		e.buildMove(b)
	case memset:
		e.tail.SetName("split")
		body := e.block("loadstoreloop")
		var empty ir.Value = e.m.Bool(false)
		if !e.known {
			empty = b.Compare(ir.EQ, zero, length, "")
		}
		b.CondBr(empty, e.tail, body)
		e.buildForward(e.head, body, "")
	default:
		kind := "dynamic"
		if e.known {
			kind = "static"
		}
		e.tail.SetName(kind + "-memcpy-post-expansion")
		body := e.block(kind + "-memcpy-expansion-main-body")
		if e.known {
			b.Br(body)
		} else {
			b.CondBr(b.Compare(ir.NE, length, zero, ""), body, e.tail)
		}
		e.buildForward(e.head, body, "loop-index")
	}
}

// buildMove copies backwards if the source lies lower, so that no byte is overwritten before it is read.
func (e *expansion) buildMove(b *ir.Builder) {
	e.tail.SetName("memmove_done")
	length, source, destination := e.length(), e.Source(), e.Destination()
	var empty ir.Value
	if !e.known {
		empty = b.Compare(ir.EQ, length, e.m.Zero(length.Type()), "skip_main")
	}
	if e.CrossesSpaces() {
		source, destination = generic(b, source), generic(b, destination)
	}
	lower := b.Compare(ir.ULT, source, destination, "compare_src_dst")
	var entries []*ir.Block
	for i, short := range []string{"bwd", "fwd"} {
		from := e.head
		if !e.known {
			from, short = e.block("memmove_copy_"+[]string{"backwards", "forward"}[i]), short+"_main"
		}
		body := e.block("memmove_" + short + "_loop")
		if entries = append(entries, body); !e.known {
			entries[i] = from
			e.builder(from).CondBr(empty, e.tail, body)
		}
		if i == 0 {
			e.buildBackward(from, body, short+"_index")
		} else {
			e.buildForward(from, body, short+"_index")
		}
	}
	b.CondBr(lower, entries[0], entries[1])
}

func generic(b *ir.Builder, pointer ir.Value) ir.Value {
	if pointer.Type() == b.Module().Ptr() {
		return pointer
	}
	return b.Cast(ir.AddrSpaceCast, pointer, b.Module().Ptr(), "")
}

func (e *expansion) buildForward(from, body *ir.Block, indexName string) {
	b, length := e.builder(body), e.length()
	index := b.Phi(length.Type(), indexName)
	e.moveByte(b, index)
	next := b.Binary(ir.Add, index, e.m.Int(length.Type(), 1), "")
	if zero := e.m.Zero(length.Type()); e.Operation == memmove {
		b.CondBr(b.Compare(ir.EQ, next, length, ""), e.tail, body)
		index.AddIncoming(next, body)
		index.AddIncoming(zero, from)
	} else {
		b.CondBr(b.Compare(ir.ULT, next, length, ""), body, e.tail)
		index.AddIncoming(zero, from)
		index.AddIncoming(next, body)
	}
	e.bodies = append(e.bodies, body)
}

func (e *expansion) buildBackward(from, body *ir.Block, indexName string) {
	b, length := e.builder(body), e.length()
	left := b.Phi(length.Type(), "")
	index := b.Binary(ir.Sub, left, e.m.Int(length.Type(), 1), indexName)
	e.moveByte(b, index)
	b.CondBr(b.Compare(ir.EQ, index, e.m.Zero(length.Type()), ""), e.tail, body)
	left.AddIncoming(index, body)
	left.AddIncoming(length, from)
	e.bodies = append(e.bodies, body)
}

func (e *expansion) moveByte(b *ir.Builder, index ir.Value) {
	var reads, writes ir.Flags
	if e.Load != nil {
		reads, writes = e.Load.Flags()&ir.Volatile, e.at.Flags()&ir.Volatile
	} else if !ir.IsZero(e.at.Operand(3)) {
		reads, writes = ir.Volatile, ir.Volatile
	}
	byteType, value := e.m.IntType(8), e.Source()
	if e.Operation != memset {
		load := b.Load(byteType, b.GEP(ir.InBounds|ir.NUSW, byteType, "", value, index), "")
		if load.SetFlags(reads); e.Operation == memmove {
			load.SetName("element")
		}
		value = load
	}
	b.Store(value, b.GEP(ir.InBounds|ir.NUSW, byteType, "", e.Destination(), index)).SetFlags(writes)
}

func (e *expansion) report(r *passes.Run, pass string, limit uint64) {
	n := notesOf(r, e.at.Func())
	if n == nil {
		return
	}
	loop := &notedLoop{
		at: e.at, bodies: e.bodies, to: ir.InstrOf(semantics.Object(e.Destination()), ir.Alloca), from: ir.InstrOf(semantics.Object(e.Source()), ir.Alloca),
		CopyLoop: passes.CopyLoop{
			Operation: e.Operation, Pass: pass, Step: 1, Value: passes.RefOf(e.at), Block: passes.RefOf(e.bodies[len(e.bodies)-1]),
			Lines: passes.LinesOf(e.at), Source: passes.SourceOf(e.at.DebugLoc().Outermost()),
		},
	}
	what := passes.Sequence("copy", passes.Words("", e.Operation+" on "), passes.Line("", e.at))
	if v := n.known(loop.to); v != nil && v.item.Role == passes.Copy && v.entity.Origin() == e.at.Origin() {
		what = passes.Sequence("copy", passes.Words("", e.Operation+" that fills the copy of "), v.named(""))
	}
	if size, _ := e.Size(); e.known {
		loop.Trips = &size
		loop.Why = r.Compose(passes.Applied, pass+".long", what, passes.Bytes("size", size), passes.Bytes("limit", limit), passes.Count("trips", int(size), "turn"))
	} else {
		loop.Why = r.Compose(passes.Applied, pass+".variable", what, passes.Value("length", e.length()))
	}
	n.loops, r.Report.Remarks = append(n.loops, loop), append(r.Report.Remarks, loop.Why)
}

// SetPointer makes a load, store, atomic or memory intrinsic use a pointer, which may be in another address space.
func SetPointer(use ir.Use, pointer ir.Value) {
	use.Set(pointer)
	if call, m := use.User, use.User.Module(); call.Op == ir.Call {
		types := slices.Clone(call.ElemType().Fields)
		types[use.Index] = pointer.Type()
		t := m.FuncType(call.Type(), types, false)
		call.SetCallee(m.DeclareIntrinsic(call.Intrinsic(), t, call.Origin()).Global())
		call.SetElemType(t)
	}
}
