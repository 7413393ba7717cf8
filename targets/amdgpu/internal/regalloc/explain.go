package regalloc

import (
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
)

// scarcity has, for each point, the registers that values need, and those with the ones that are overwritten there.
type scarcity struct {
	demand, total []int
	// worst is a tree whose leaves, its second half, are the points. Node n has the worse of nodes 2n and 2n+1.
	worst []int
}

func (a *allocator) findScarcity() *scarcity {
	n := 2 * len(a.instrs)
	s := &scarcity{demand: a.demand(a.values), total: make([]int, n), worst: make([]int, 2*n)}
	for point := range n {
		s.total[point], s.worst[n+point] = s.demand[point]+a.overwritten(point), point
	}
	for node := n - 1; node > 0; node-- {
		s.worst[node] = s.worse(s.worst[2*node], s.worst[2*node+1])
	}
	return s
}

// worse prefers the earlier of two points that are equally bad.
func (s *scarcity) worse(p, q int) int {
	if s.total[q] > s.total[p] || s.total[q] == s.total[p] && q < p {
		return q
	}
	return p
}

func (s *scarcity) worstIn(points span) int {
	worst, n := points.start, len(s.total)
	for from, to := n+points.start, n+points.end; from < to; from, to = (from+1)/2, to/2 {
		worst = s.worse(worst, s.worse(s.worst[from], s.worst[to-1]))
	}
	return worst
}

// overwritten counts the usable registers that a call or an inline assembly takes at a point.
func (a *allocator) overwritten(point int) (taken int) {
	if op := a.instrs[point/2].Op; op != mir.InlineAsm && !op.Is(mir.IsCall) {
		return 0
	}
	for _, n := range a.order {
		if a.fixed[n].meets(span{point, point + 1}) {
			taken++
		}
	}
	return taken
}

// explain says where in an interval's life registers are scarcest, and why it was the one to go.
func (a *allocator) explain(v *interval, slot *mir.FrameObject, needs *scarcity) {
	worst := v.spans[0].start
	for _, s := range v.spans {
		worst = needs.worse(worst, needs.worstIn(s))
	}
	demand, most := needs.demand, needs.total[worst]
	at, taken := a.instrs[worst/2], a.overwritten(worst)
	what := passes.Sequence("value", passes.Words("", "A part of what "), passes.Line("", slot), passes.Words("", " computes"))
	if slot.Value != nil {
		what = passes.Value("value", slot.Value)
	} else if branch := a.notes.Masks[v.reg]; branch != nil {
		what = passes.Sequence("value", passes.Words("", "The EXEC that is saved for the branch on "), passes.Line("", branch))
	}
	cause := "regalloc.crowded"
	if taken > 0 {
		cause = "regalloc.overwritten"
	} else if most <= len(a.order) {
		cause = "regalloc.no-run"
	}
	a.run.Remark(passes.Applied, cause, what, passes.Named("slot", slot, slot.String()), passes.Line("line", at),
		passes.Count("needed", demand[worst], a.noun()), passes.Count("usable", len(a.order), ""), passes.Count("taken", taken, ""),
		passes.Count("width", v.width, a.noun()), passes.Count("uses", v.uses, "time"), passes.Count("length", (v.length+1)/2, "instruction"))
}
