package scalar

// The part of sroa that decides where an alloca is cut, and what type each piece has.

import (
	"slices"
	"sort"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// widestPiece is the most bytes that one integer holds for the sake of accesses that overlap.
const widestPiece = 32

// piece is a run of an alloca's bytes that gets an alloca of its own.
type piece struct {
	byteRange
	slices []slice
	typ    *ir.Type
	// inRegister says that it will be loaded and stored only whole. If not, obstacle is an access that prevents that.
	inRegister bool
	obstacle   *ir.Instr
	alloca     *ir.Instr
}

// partition cuts at both ends of each slice, except within one that is not divisible. Unused bytes get no piece.
func partition(alloca *ir.Instr, all []slice) []*piece {
	var cuts []uint64
	for _, s := range all {
		cuts = append(cuts, s.begin, s.end)
	}
	slices.Sort(cuts)
	byBegin := slices.Clone(all)
	sort.SliceStable(byBegin, func(i, k int) bool { return byBegin[i].begin < byBegin[k].begin })
	var pieces []*piece
	var usedTo, solidTo uint64
	for _, cut := range slices.Compact(cuts) {
		inside := cut < solidTo
		if n := len(pieces); n > 0 && !inside && pieces[n-1].end == 0 {
			pieces[n-1].end = cut
		}
		for ; len(byBegin) > 0 && byBegin[0].begin == cut; byBegin = byBegin[1:] {
			if usedTo = max(usedTo, byBegin[0].end); !byBegin[0].divisible {
				solidTo = max(solidTo, byBegin[0].end)
			}
		}
		if !inside && cut < usedTo {
			pieces = append(pieces, &piece{byteRange: byteRange{begin: cut}})
		}
	}
	for _, s := range all {
		for _, p := range piecesUnder(pieces, s.byteRange) {
			p.slices = append(p.slices, s)
		}
	}
	for _, p := range pieces {
		p.chooseType(alloca)
	}
	return pieces
}

func piecesUnder(pieces []*piece, r byteRange) []*piece {
	first := sort.Search(len(pieces), func(i int) bool { return pieces[i].end > r.begin })
	end := sort.Search(len(pieces), func(i int) bool { return pieces[i].begin >= r.end })
	return pieces[first:end]
}

// typeIn is the type that a slice moves, or nil if any will do.
func (p *piece) typeIn(s slice) *ir.Type {
	if s.User.Op == ir.Call || s.clip(p.byteRange) != s.byteRange {
		return nil
	}
	return semantics.AccessedType(s.User)
}

func (p *piece) chooseType(alloca *ir.Instr) {
	m := alloca.Module()
	declared, scalars := typeAt(m.DataLayout, alloca.ElemType(), p.byteRange), false
	var candidates []*ir.Type
	for _, s := range p.slices {
		t := p.typeIn(s)
		scalars = scalars || s.User.Op != ir.Call
		// A pointer that passes through an integer hides what it points to.
		if t != nil && s.byteRange == p.byteRange && !slices.Contains(candidates, t) {
			if candidates = append(candidates, t); t.IsPtr() {
				slices.Reverse(candidates)
			}
		}
	}
	if declared != nil && !declared.IsAggregate() {
		candidates = append(candidates, declared)
	}
	if size := p.size(); scalars && size <= widestPiece || size <= 8 && size&(size-1) == 0 {
		candidates = append(candidates, m.IntType(int(8*size)))
	}
	p.obstacle = p.slices[0].User
	for _, t := range candidates {
		if p.obstacle = p.misfit(m.DataLayout, t); p.obstacle == nil {
			p.typ, p.inRegister = t, true
			return
		}
	}
	if p.typ = declared; declared == nil {
		p.typ = m.ArrayType(p.size(), m.IntType(8))
	}
}

// misfit is an access that cannot be done on a register of type t, or nil.
func (p *piece) misfit(layout *ir.DataLayout, t *ir.Type) *ir.Instr {
	for _, s := range p.slices {
		moved, part := p.typeIn(s), s.clip(p.byteRange)
		var fits bool
		switch {
		case s.User.Op == ir.Call && !s.divisible, s.User.Op != ir.Call && !s.User.IsSimple():
		case part == p.byteRange && (moved == t || s.User.Op == ir.Call && s.User.Intrinsic() != "llvm.memset" && t.IsPtr()):
			fits = true
		case !isPlainBits(layout, t), moved != nil && !isPlainBits(layout, moved):
		case part == p.byteRange:
			fits = true
		case t.IsVector():
			lane := layout.StoreSize(t.Elem)
			fits = part.size() == lane && (part.begin-p.begin)%lane == 0
		default:
			// Poison in one lane of a vector would spread over the whole of an integer.
			fits = t.IsInt() && (moved == nil || !moved.IsVector())
		}
		if !fits {
			return s.User
		}
	}
	return nil
}

// typeAt is the innermost member of t that has just the bytes of r, or nil.
func typeAt(layout *ir.DataLayout, t *ir.Type, r byteRange) (found *ir.Type) {
	for offset := r.begin; ; {
		if offset == 0 && layout.StoreSize(t) == r.size() {
			found = t
		}
		if !t.IsAggregate() || offset >= layout.StoreSize(t) {
			return found
		}
		var i uint64
		if t.Kind == ir.StructKind {
			offsets := layout.Struct(t).Offsets
			i = uint64(sort.Search(len(offsets), func(i int) bool { return offsets[i] > offset }) - 1)
		} else {
			i = offset / layout.Size(t.Elem)
		}
		offset, t = offset-memberOffset(layout, t, i), t.Member(i)
	}
}
