package scalar

// The lattice and the fixed point of sccp.

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

const (
	// mostWidenings is how often a range may grow before it is given up, or a counter would be followed to its end.
	mostWidenings = 10
	mostGuards    = 16
)

// cell is what is known of a value: at first nothing has reached it, then one constant, and then
// several, of which facts hold if they are integers.
type cell struct {
	reached  bool
	constant ir.Value
	facts    semantics.Facts
}

func varying(t *ir.Type) cell {
	if semantics.HasFacts(t) {
		return cell{reached: true, facts: semantics.Anything(t.Bits)}
	}
	return cell{reached: true}
}

func constantCell(c ir.Value) cell { return cell{true, c, semantics.FactsOf(c)} }

func (c cell) join(other cell) cell {
	switch {
	case !other.reached, c == other, c.reached && ir.IsPoison(other.constant):
		return c
	case !c.reached, ir.IsUndef(c.constant):
		return other
	case ir.IsUndef(other.constant):
		return c
	}
	return cell{reached: true, facts: c.facts.Join(other.facts)}
}

type edge struct{ from, to *ir.Block }

// guard says that on an edge a value compares in a certain way with another.
type guard struct {
	edge
	predicate ir.Predicate
	other     ir.Value
}

type constantSolver struct {
	m         *ir.Module
	dom       *ir.DomTree
	cells     []cell // by id
	widenings []int  // by id
	runs      []bool // by Block.Index
	taken     map[edge]bool
	guards    map[ir.Value][]guard
	// chosen is the first constant that a switch has met. With any other, its default counts as taken too.
	chosen map[*ir.Instr]*ir.Const
	// bounded lists the values that have a guard against the key.
	bounded map[ir.Value][]ir.Local
	pending worklist[*ir.Instr]
	// wide holds the phis with many operands until nothing else is pending, or each would be read once for every edge.
	wide worklist[*ir.Instr]
}

func solveConstants(f *ir.Func) *constantSolver {
	s := &constantSolver{
		m: f.Module(), dom: f.Dominators(), cells: make([]cell, f.IDLimit()), widenings: make([]int, f.IDLimit()),
		runs: make([]bool, f.BlockLimit()), taken: map[edge]bool{}, guards: map[ir.Value][]guard{}, bounded: map[ir.Value][]ir.Local{},
		chosen: map[*ir.Instr]*ir.Const{},
	}
	for _, b := range s.dom.Preorder() {
		s.findGuards(b.Terminator())
	}
	s.take(nil, f.Entry())
	s.settle()
	for phi := range s.wide.drain {
		s.raise(phi, s.evaluate(phi))
		s.settle()
	}
	return s
}

func (s *constantSolver) settle() {
	for in := range s.pending.drain {
		if !s.runs[in.Block().Index()] {
			continue
		}
		if in.Op.IsTerminator() {
			s.visitTerminator(in)
		}
		if in.Op == ir.Phi && in.NumOperands() > fewEdges {
			s.wide.push(in)
		} else if !in.Type().IsVoid() {
			s.raise(in, s.evaluate(in))
		}
	}
}

func (s *constantSolver) findGuards(end *ir.Instr) {
	switch targets := end.Successors(); {
	case end.IsConditional() && targets[0] != targets[1]:
		s.guardCondition(edge{end.Block(), targets[0]}, end.Operand(0), true, 3)
		s.guardCondition(edge{end.Block(), targets[1]}, end.Operand(0), false, 3)
	case end.Op == ir.Switch:
		for _, c := range casesOf(end) {
			if c.target.SinglePred() != nil {
				s.addGuard(end.Operand(0), guard{edge{end.Block(), c.target}, ir.EQ, c.value})
			}
		}
	}
}

func (s *constantSolver) guardCondition(e edge, condition ir.Value, truth bool, depth int) {
	s.addGuard(condition, guard{e, ir.EQ, s.m.Bool(truth)})
	if test := ir.InstrOf(condition, ir.ICmp); test != nil {
		p := test.Predicate()
		if !truth {
			p = p.Inverse()
		}
		s.addGuard(test.Operand(0), guard{e, p, test.Operand(1)})
		s.addGuard(test.Operand(1), guard{e, p.Swapped(), test.Operand(0)})
	}
	if op, x, y := simplify.Junction(condition); depth > 0 && op != ir.Invalid && truth == (op == ir.And) {
		s.guardCondition(e, x, truth, depth-1)
		s.guardCondition(e, y, truth, depth-1)
	}
}

func (s *constantSolver) addGuard(v ir.Value, g guard) {
	local, ok := v.(ir.Local)
	if ok && local.NumUses() > 1 && semantics.HasFacts(v.Type()) && len(s.guards[v]) < mostGuards {
		s.guards[v] = append(s.guards[v], g)
		if _, changes := g.other.(*ir.Instr); changes {
			s.bounded[g.other] = append(s.bounded[g.other], local)
		}
	}
}

func (s *constantSolver) take(from, to *ir.Block) {
	if s.taken[edge{from, to}] {
		return
	}
	s.taken[edge{from, to}] = true
	affected := to.Instrs()
	if s.runs[to.Index()] {
		affected = to.Phis()
	}
	s.runs[to.Index()] = true
	for in := range affected {
		s.pending.push(in)
	}
}

func (s *constantSolver) visitTerminator(end *ir.Instr) {
	b, targets := end.Block(), end.Successors()
	on := cell{reached: true}
	if end.IsConditional() || end.Op == ir.Switch {
		on = s.operand(ir.Use{User: end})
	}
	switch c := ir.IntOf(on.constant); {
	case !on.reached:
	case c != nil && end.Op == ir.Br:
		s.take(b, targets[1-c.Uint64()])
	case c != nil && (s.chosen[end] == nil || s.chosen[end] == c):
		s.chosen[end] = c
		s.take(b, end.SwitchTarget(c))
	default:
		for i, target := range targets {
			if end.Op != ir.Switch || i == 0 || on.facts.Admits(ir.IntOf(end.Operand(i)).Uint64()) {
				s.take(b, target)
			}
		}
	}
}

func (s *constantSolver) raise(in *ir.Instr, found cell) {
	old := s.cells[in.ID()]
	found = old.join(found)
	if found == old {
		return
	}
	if s.widenings[in.ID()]++; s.widenings[in.ID()] > mostWidenings+in.NumOperands() {
		found = varying(in.Type())
	}
	s.cells[in.ID()] = found
	s.pending.push(in.Users()...)
	for _, v := range s.bounded[in] {
		s.pending.push(v.Users()...)
	}
}

func (s *constantSolver) cellOf(v ir.Value) cell {
	switch v := v.(type) {
	case *ir.Instr:
		return s.cells[v.ID()]
	case *ir.Param:
		return varying(v.Type())
	}
	return constantCell(v)
}

func (s *constantSolver) rangeCell(t *ir.Type, facts semantics.Facts) cell {
	if n, one := facts.Constant(); one {
		return constantCell(s.m.Int(t, int64(n)))
	}
	return cell{reached: true, facts: facts}
}

// operand is the cell of a used value, narrowed by the guards that every path to the use has passed.
func (s *constantSolver) operand(use ir.Use) cell {
	c, b := s.cellOf(use.Value()), use.Block()
	if !c.reached || c.constant != nil {
		return c
	}
	for _, g := range s.guards[use.Value()] {
		passed := g.to.SinglePred() != nil && s.dom.Dominates(g.to, b) || use.User.Op == ir.Phi && g.edge == edge{b, use.User.Block()}
		if other := s.cellOf(g.other); passed && other.reached {
			if facts, possible := c.facts.Given(g.predicate, other.facts); possible {
				c = s.rangeCell(use.Value().Type(), facts)
			}
		}
	}
	return c
}

func (s *constantSolver) evaluate(in *ir.Instr) (result cell) {
	if in.Op == ir.Phi {
		for i, from := range in.IncomingBlocks() {
			if s.taken[edge{from, in.Block()}] {
				result = result.join(s.operand(ir.Use{User: in, Index: i}))
			}
		}
		return result
	}
	cells, constants, known := make([]cell, in.NumOperands()), in.Operands(), 0
	for i := range cells {
		if cells[i] = s.operand(ir.Use{User: in, Index: i}); !cells[i].reached {
			return cell{}
		}
		if cells[i].constant != nil {
			constants[i], known = cells[i].constant, known+1
		}
	}
	if in.Op == ir.Select && in.Operand(0).Type().IsBool() {
		if c := ir.IntOf(cells[0].constant); c != nil {
			return cells[2-c.Uint64()]
		}
		return cells[1].join(cells[2])
	}
	if known > 0 && in.Type().Kind != ir.TokenKind {
		if v := simplify.With(in, constants).Value; v != nil && ir.IsConstant(v) {
			return constantCell(v)
		}
	}
	if semantics.HasFacts(in.Type()) {
		return s.rangeCell(in.Type(), semantics.Transfer(in, func(i int) semantics.Facts { return cells[i].facts }))
	}
	return varying(in.Type())
}
