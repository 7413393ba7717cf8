package scalar

// The part of sroa that moves accesses from an alloca to its pieces.

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
)

func (s *splitter) rewrite(alloca *ir.Instr, uses *allocaUses, pieces []*piece) {
	begins := uses.begins()
	for _, p := range pieces {
		// As in LLVM, a piece has the number of the accesses that begin in front of it.
		number, _ := slices.BinarySearch(begins, p.begin)
		build := ir.Before(alloca).For(alloca, "to hold a piece of it")
		p.alloca = build.Instr(ir.Alloca, alloca.Type(), alloca.Name()+".sroa."+strconv.Itoa(number), alloca.Operand(0))
		p.alloca.SetElemType(p.typ)
		p.alloca.SetAlign(alignAt(alloca.Align(), p.begin))
		p.alloca.Attach("coro.outside.frame", alloca.Attachments().Get("coro.outside.frame"))
		transform.DeclarePiece(alloca, p.alloca, p.begin, p.size())
		if p.inRegister {
			s.ready.push(p.alloca)
		} else {
			s.pending.push(p.alloca)
		}
	}
	s.explainSplit(alloca, pieces)
	for _, slice := range uses.slices {
		s.moveSlice(slice, piecesUnder(pieces, slice.byteRange))
	}
	for _, use := range uses.hints {
		moveHint(use, pieces)
	}
	transform.ForgetAddress(alloca)
	for _, pointer := range slices.Backward(uses.pointers) {
		pointer.Erase()
	}
}

// begins lists, in order, where each access begins. A lifetime marker counts as one of the whole.
func (uses *allocaUses) begins() (offsets []uint64) {
	for _, hint := range uses.hints {
		if hint.User.IsLifetimeMarker() {
			offsets = append(offsets, 0)
		}
	}
	for _, s := range uses.slices {
		offsets = append(offsets, s.begin)
	}
	slices.Sort(offsets)
	return offsets
}

func (s *splitter) explainSplit(alloca *ir.Instr, pieces []*piece) {
	switch {
	case !s.Recording():
	case len(pieces) == 0:
		s.applied("sroa.unused", s.value("alloca", alloca))
	default:
		s.applied("sroa.split", s.value("alloca", alloca), passes.Count("count", len(pieces), "piece"), listOf("pieces", pieces, func(blank string, p *piece) passes.Arg {
			return passes.Named(blank, p.alloca, p.typ.String()+" at "+strconv.FormatUint(p.begin, 10))
		}))
	}
}

func moveHint(use ir.Use, pieces []*piece) {
	hint := use.User
	switch {
	case hint.Block() == nil:
	case hint.Op == ir.Load:
		hint.ReplaceWith(hint.Module().Zero(hint.Type()))
	default:
		for _, p := range pieces {
			if hint.IsLifetimeMarker() && !p.inRegister {
				copyWith(hint, []ir.Value{p.alloca}, hint, "")
			}
		}
		transform.DropHint(hint, use.Value())
	}
}

// pieceAccess builds what stands for one access in one piece.
type pieceAccess struct {
	bitBuilder
	*piece
	// part is the bytes that the access and the piece share.
	part byteRange
}

func (s *splitter) moveSlice(slice slice, pieces []*piece) {
	in := slice.User
	var loaded ir.Value
	for _, p := range pieces {
		a := pieceAccess{bitBuilder{ir.Before(in).For(in, "to do its work on a piece of the alloca"), p.alloca.Name()}, p, slice.clip(p.byteRange)}
		within := a.part.begin - slice.begin
		switch {
		case !p.inRegister && len(pieces) == 1:
			a.redirect(slice.Use)
			return
		case in.Op == ir.Load && len(pieces) == 1:
			loaded = a.read(in.Type())
		case in.Op == ir.Load:
			if loaded == nil {
				loaded = s.Module.Zero(in.Type())
			}
			loaded = a.insert(loaded, within, a.read(a.partType()))
		case in.Op == ir.Store && len(pieces) == 1:
			a.write(in.Operand(0))
		case in.Op == ir.Store:
			a.write(a.extract(in.Operand(0), within, a.partType()))
		default:
			a.transfer(slice.Use, within)
		}
	}
	if in.Op == ir.Call && in.Intrinsic() != "llvm.memset" {
		if other := ir.InstrOf(semantics.Object(in.Operand(1-slice.Index)), ir.Alloca); other != nil && other.Block() == s.f.Entry() {
			s.pending.push(other)
		}
	}
	if loaded != nil {
		in.ReplaceUses(loaded)
	}
	in.Erase()
}

func (a pieceAccess) start() uint64 { return a.part.begin - a.begin }
func (a pieceAccess) align() uint64 { return alignAt(a.alloca.Align(), a.start()) }

func (a pieceAccess) pointer() ir.Value { return a.offset(a.alloca, a.start(), ".sroa_idx") }

// partType is the type in which to move the part when the access does not say.
func (a pieceAccess) partType() *ir.Type {
	if a.inRegister && a.part == a.byteRange {
		return a.typ
	}
	return a.intType(a.part.size())
}

// redirect makes an access use the piece, which stays in memory.
func (a pieceAccess) redirect(use ir.Use) {
	use.Set(a.cast(ir.AddrSpaceCast, a.pointer(), use.Value().Type(), ".sroa_cast"))
	if use.User.Op == ir.Call {
		setArgAlign(use.User, use.Index, a.align())
	} else {
		use.User.SetAlign(a.align())
	}
}

// setArgAlign leaves an argument with no other promise than its alignment.
func setArgAlign(call *ir.Instr, i int, align uint64) {
	call.SetAttrs(call.Attrs().WithParam(i, call.Module().AttrSetOf(ir.Attr{Name: "align", Int: align})))
}

func (a pieceAccess) read(t *ir.Type) ir.Value {
	if a.inRegister {
		return a.extract(a.Load(a.typ, a.alloca, a.name(".load")), a.start(), t)
	}
	load := a.Load(t, a.pointer(), a.name(".load"))
	load.SetAlign(a.align())
	return load
}

func (a pieceAccess) write(v ir.Value) {
	switch {
	case !a.inRegister:
		a.Store(v, a.pointer()).SetAlign(a.align())
	case a.part == a.byteRange:
		a.Store(a.convert(v, a.typ), a.alloca)
	default:
		a.Store(a.insert(a.Load(a.typ, a.alloca, a.name(".load")), a.start(), v), a.alloca)
	}
}

// transfer does the part of a memset, memcpy or memmove that begins some bytes into it.
func (a pieceAccess) transfer(use ir.Use, within uint64) {
	call, fills := use.User, use.User.Intrinsic() == "llvm.memset"
	other, align := call.Operand(1-use.Index), alignAt(argAlign(call, 1-use.Index), within)
	if !fills {
		other = a.offset(other, within, ".sroa_idx")
	}
	switch {
	case !a.inRegister:
		operands := call.Operands()
		operands[1-use.Index], operands[2] = other, a.Module().Int(operands[2].Type(), int64(a.part.size()))
		operands[use.Index] = a.cast(ir.AddrSpaceCast, a.pointer(), use.Value().Type(), ".sroa_cast")
		clone := copyWith(call, operands, call, "")
		clone.Attach("tbaa.struct", nil)
		if setArgAlign(clone, use.Index, a.align()); !fills {
			setArgAlign(clone, 1-use.Index, align)
		}
	case fills:
		a.write(a.repeat(other, a.partType()))
	case use.Index == 0:
		load := a.Load(a.partType(), other, a.name(".copyload"))
		load.SetAlign(align)
		a.write(load)
	default:
		a.Store(a.read(a.partType()), other).SetAlign(align)
	}
}
