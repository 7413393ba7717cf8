package regalloc

import (
	"cmp"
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
	// length counts its points, and rank is that of a reload or 0.
	length, rank int
	place        gcn.Reg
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
	// read and written are what named last returned.
	read, written []int
}

// deepestLoop bounds the depth that counts in a cost.
const deepestLoop = 6

// unbounded is the start of a span until the walk backwards comes to its definition, or to where it is no longer live.
const unbounded = -1

func findRanges(f *mir.Func) *ranges {
	flow := f.Flow()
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
			for _, s := range v.spans {
				v.length += s.end - s.start
			}
			r.all = append(r.all, v)
		}
	}
	return r
}

// named lists the numbers of the virtual registers that an instruction reads and writes, and gives each an interval.
func (r *ranges) named(in *mir.Instr) (read, written []int) {
	r.read, r.written = r.read[:0], r.written[:0]
	for i := range in.Operands {
		o := &in.Operands[i]
		if !o.Reg.IsVirtual() {
			continue
		}
		if r.of(o.Reg); o.IsUse() {
			r.read = append(r.read, o.Reg.Number)
		}
		if o.IsDef() {
			r.written = append(r.written, o.Reg.Number)
		}
	}
	return r.read, r.written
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
	for i := range in.Operands {
		if o := &in.Operands[i]; o.IsDef() && o.Reg.IsVirtual() {
			r.of(o.Reg).cover(writtenAt(o, point), point+2)
		}
	}
	for i := range in.Operands {
		o := &in.Operands[i]
		if !o.Reg.IsVirtual() {
			continue
		}
		v := r.of(o.Reg)
		if v.uses, v.cost = v.uses+1, v.cost+cost; o.IsUse() {
			v.cover(unbounded, point+1)
		}
		if in.Op == mir.Copy {
			own, _ := code.Words(*o)
			other, _ := code.Words(in.Operands[1-i])
			v.copies = append(v.copies, copyHint{in.Operands[1-i].Reg, other - own})
			if !in.Operands[1-i].Reg.IsVirtual() {
				v.fixedCopies++
			}
		}
	}
}

func writtenAt(def *mir.Operand, point int) int {
	if def.Has(mir.EarlyClobber) {
		return point
	}
	return point + 1
}

// absorb adds the spans of an interval that it does not overlap. Those that touch are joined, which keeps a chain of copies short.
func (v *interval) absorb(other *interval) {
	for _, s := range other.spans {
		from, _ := slices.BinarySearchFunc(v.spans, s.start, func(t span, point int) int { return cmp.Compare(t.end, point) })
		to := from
		for ; to < len(v.spans) && v.spans[to].start <= s.end; to++ {
			s = span{min(s.start, v.spans[to].start), max(s.end, v.spans[to].end)}
		}
		v.spans = slices.Replace(v.spans, from, to, s)
	}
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
