package transform

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// overwritten lets the walk put a slot's value back when it turns to another path.
type overwritten struct {
	slot *slot
	was  reaching
}

// rename walks the graph depth first with the current value of each slot, which loads and phis take.
func (p *promoter) rename() {
	type edge struct {
		from, to *ir.Block
		count    int // how often from branches to to
		history  int
	}
	var history []overwritten
	set := func(s *slot, v ir.Value, by *ir.Instr) {
		history = append(history, overwritten{s, s.current})
		s.current = reaching{v, Definition{by, by.Block()}}
	}
	visited, edges := make([]bool, p.f.BlockLimit()), make([]int, p.f.BlockLimit())
	for pending := []edge{{to: p.f.Entry()}}; len(pending) > 0; {
		e := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for ; len(history) > e.history; history = history[:len(history)-1] {
			history[len(history)-1].slot.current = history[len(history)-1].was
		}
		first := !visited[e.to.Index()]
		visited[e.to.Index()] = true
		var behindPhis *ir.Instr
		if first {
			behindPhis = e.to.InsertionPoint()
		}
		for in := e.to.First(); p.phiOf[in] != nil; in = in.Next() {
			phi := p.phiOf[in]
			p.feed(phi, e.from, e.count)
			set(phi.slot, in, in)
			describe(phi.slot.variables, in, behindPhis)
		}
		if !first {
			continue
		}
		for in := range e.to.Instrs() {
			if in.Op != ir.Load && in.Op != ir.Store {
				continue
			}
			switch s := p.slotOf[in.Address()]; {
			case s == nil:
			case in.Op == ir.Load:
				if s.current.by.Instr == nil {
					s.Uninitialised = in
				}
				replaceLoad(in, s.current.value)
			default:
				set(s, in.Operand(0), in)
				describe(s.variables, in.Operand(0), in)
				in.Erase()
			}
		}
		for _, succ := range e.to.Succs() {
			edges[succ.Index()]++
		}
		for _, succ := range slices.Backward(e.to.Succs()) {
			if count := edges[succ.Index()]; count > 0 {
				pending, edges[succ.Index()] = append(pending, edge{e.to, succ, count, len(history)}), 0
			}
		}
	}
}

// feed gives a phi the slot's current value for count edges.
func (p *promoter) feed(phi *slotPhi, from *ir.Block, count int) {
	current, b := phi.slot.current, phi.Phi.Block()
	for range count {
		phi.Phi.AddIncoming(current.value, from)
	}
	if by := current.by; by.Instr != nil && by.Instr != phi.Phi && (by.Block == b || !p.dom.Dominates(by.Block, b)) {
		phi.Causes = append(phi.Causes, by)
	}
}

// settlePhis removes the phis that merge only one value, and gives the rest poison for unreachable edges.
func (p *promoter) settlePhis() {
	for pending := slices.Clone(p.phis); len(pending) > 0; pending = pending[1:] {
		phi := pending[0].Phi
		if phi.Block() == nil {
			continue
		}
		if v := semantics.PhiValue(phi, p.dom); v != nil {
			for _, user := range phi.Users() {
				if p.phiOf[user] != nil {
					pending = append(pending, p.phiOf[user])
				}
			}
			phi.ReplaceWith(v)
		}
	}
	for _, phi := range p.phis {
		if phi.Phi.Block() == nil {
			continue
		}
		for _, pred := range phi.Phi.Block().Preds() {
			if !p.dom.Reachable(pred) {
				phi.Phi.AddIncoming(p.f.Module().Poison(phi.Phi.Type()), pred)
			}
		}
		slices.SortFunc(phi.Causes, func(a, b Definition) int { return a.Instr.ID() - b.Instr.ID() })
		phi.Causes = slices.Compact(phi.Causes)
		phi.slot.Phis = append(phi.slot.Phis, phi.PlacedPhi)
	}
}
