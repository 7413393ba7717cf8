package regalloc

import (
	"cmp"
	"iter"
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/live"
)

// span is the points from start up to end. Instruction i reads at point 2i and writes at point 2i+1.
type span struct{ start, end int }

// interval is where a virtual register is live.
type interval struct {
	reg   *mir.Reg
	bank  gcn.Bank
	width int
	// spans rise, and do not overlap.
	spans []span
	// uses counts the operands that name it, and cost weighs each by the loops around it.
	uses, cost int
	// copies are the registers that it is copied from or to.
	copies []copyHint
	// fixedCopies counts those of them that are physical.
	fixedCopies int
	place       gcn.Reg
}

// copyHint says that a copy is free if an interval starts so many words after the first of another register.
type copyHint struct {
	other  *mir.Reg
	offset int
}

// ranges are the intervals of one function at one moment.
type ranges struct {
	instrs []*mir.Instr
	// byNumber has nil for a register that the function does not name. all is in the order of the numbers.
	byNumber, all []*interval
}

// deepestLoop bounds the depth that counts in a cost.
const deepestLoop = 6

// unbounded is the start of a span until the walk backwards comes to its definition, or to where it is no longer live.
const unbounded = -1

func findRanges(f *mir.Func, flow *mir.Flow) *ranges {
	r := &ranges{instrs: slices.Collect(f.Instrs()), byNumber: make([]*interval, f.RegLimit())}
	changes, point := live.Find(f, f.RegLimit(), r.named), 2*len(r.instrs)
	for _, b := range slices.Backward(f.Blocks) {
		for _, number := range changes.Begin[b.Number] {
			r.byNumber[number].cover(unbounded, point)
		}
		cost := 1 << (3 * min(flow.LoopDepth(b), deepestLoop))
		for in := b.Last(); in != nil; in = in.Prev() {
			point -= 2
			r.visit(in, point, cost)
		}
		for _, number := range changes.End[b.Number] {
			v := r.byNumber[number]
			if last := len(v.spans) - 1; v.spans[last].end == point {
				v.spans = v.spans[:last]
			} else {
				v.spans[last].start = point
			}
		}
	}
	for _, v := range r.byNumber {
		if v != nil {
			slices.Reverse(v.spans)
			r.all = append(r.all, v)
		}
	}
	return r
}

// named yields the numbers of the virtual registers that an instruction writes, or else reads, and gives each an interval.
func (r *ranges) named(in *mir.Instr, written bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, o := range in.Operands {
			if o.Reg.IsVirtual() && (written && o.IsDef() || !written && o.IsUse()) && !yield(r.of(o.Reg).reg.Number) {
				return
			}
		}
	}
}

func (r *ranges) of(reg *mir.Reg) *interval {
	if r.byNumber[reg.Number] == nil {
		bank, width := code.Shape(reg)
		r.byNumber[reg.Number] = &interval{reg: reg, bank: bank, width: width}
	}
	return r.byNumber[reg.Number]
}

func (r *ranges) inBank(bank gcn.Bank) []*interval {
	return slices.DeleteFunc(slices.Clone(r.all), func(v *interval) bool { return v.bank != bank })
}

// demand counts the registers that values need at each point.
func (r *ranges) demand(values []*interval) []int {
	demand := make([]int, 2*len(r.instrs)+1)
	for _, v := range values {
		for _, s := range v.spans {
			demand[s.start] += v.width
			demand[s.end] -= v.width
		}
	}
	for point := range demand[1:] {
		demand[point+1] += demand[point]
	}
	return demand
}

// cover makes the earliest span so far start at a point, or adds an earlier one. Until they are all found, spans are kept falling.
func (v *interval) cover(start, end int) {
	if last := len(v.spans) - 1; last >= 0 && v.spans[last].start <= end {
		v.spans[last] = span{start, max(end, v.spans[last].end)}
	} else if start < end {
		v.spans = append(v.spans, span{start, end})
	}
}

// visit goes backwards over an instruction.
func (r *ranges) visit(in *mir.Instr, point, cost int) {
	for _, o := range in.Operands {
		if o.IsDef() && o.Reg.IsVirtual() {
			r.of(o.Reg).cover(writtenAt(o, point), point+2)
		}
	}
	for i, o := range in.Operands {
		if !o.Reg.IsVirtual() {
			continue
		}
		v := r.of(o.Reg)
		if v.uses, v.cost = v.uses+1, v.cost+cost; o.IsUse() {
			v.cover(unbounded, point+1)
		}
		if in.Op == mir.Copy {
			own, _ := code.Words(o)
			other, _ := code.Words(in.Operands[1-i])
			v.copies = append(v.copies, copyHint{in.Operands[1-i].Reg, other - own})
			if !in.Operands[1-i].Reg.IsVirtual() {
				v.fixedCopies++
			}
		}
	}
}

func writtenAt(def mir.Operand, point int) int {
	if def.Has(mir.EarlyClobber) {
		return point
	}
	return point + 1
}

func (v *interval) length() (n int) {
	for _, s := range v.spans {
		n += s.end - s.start
	}
	return n
}

func (v *interval) overlaps(other *interval) bool {
	if len(v.spans) > len(other.spans) {
		v, other = other, v
	}
	return slices.ContainsFunc(v.spans, func(s span) bool {
		i, _ := slices.BinarySearchFunc(other.spans, s.start+1, func(t span, point int) int { return cmp.Compare(t.end, point) })
		return i < len(other.spans) && other.spans[i].start < s.end
	})
}

// points is a set of them.
type points []uint64

// each calls visit with every word of the set that a span touches, and the span's bits in it, until that returns true.
func (p points) each(s span, visit func(word *uint64, bits uint64) bool) bool {
	for at := s.start; at < s.end; at = (at | 63) + 1 {
		bits := ^uint64(0) << (at & 63)
		if s.end <= at|63 {
			bits &= 1<<(s.end&63) - 1
		}
		if visit(&p[at/64], bits) {
			return true
		}
	}
	return false
}

func (p points) add(spans ...span) {
	for _, s := range spans {
		p.each(s, func(word *uint64, bits uint64) bool { *word |= bits; return false })
	}
}

func (p points) meets(spans ...span) bool {
	return slices.ContainsFunc(spans, func(s span) bool {
		return p.each(s, func(word *uint64, bits uint64) bool { return *word&bits != 0 })
	})
}

// fixedUses has, for each register of a bank, the points at which the code names it or a call overwrites it.
// Such a register is live only within a block, or from the function's start.
func (r *ranges) fixedUses(bank gcn.Bank, count int) []points {
	busy, liveUntil := make([]points, count), make([]int, count)
	for n := range busy {
		busy[n] = make(points, len(r.instrs)/32+1)
	}
	each := func(o mir.Operand, visit func(n int)) {
		if reg := gcn.Phys(o.Reg); reg != gcn.NoReg && reg.Bank() == bank {
			for n := reg.Index(); n < min(reg.Index()+reg.Width(), count); n++ {
				visit(n)
			}
		}
	}
	for i, in := range slices.Backward(r.instrs) {
		for _, o := range in.Operands {
			if kept, isMask := gcn.Preserved(&o); isMask {
				for n := range busy {
					if !kept.Has(gcn.Tuple(bank, n, 1)) {
						busy[n].add(span{2*i + 1, 2*i + 2})
					}
				}
			} else if o.IsDef() {
				each(o, func(n int) {
					busy[n].add(span{writtenAt(o, 2*i), max(liveUntil[n], 2*i+2)})
					liveUntil[n] = 0
				})
			}
		}
		for _, o := range in.Operands {
			if o.IsUse() {
				each(o, func(n int) { liveUntil[n] = max(liveUntil[n], 2*i+1) })
			}
		}
	}
	for n, end := range liveUntil {
		busy[n].add(span{0, end})
	}
	return busy
}
