package scalar

// The parts of licm that ask what a loop is sure to run, and that keep a location in a register.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

// sureToRun is the instructions that run in a loop's first iteration whatever happens: those that
// dominate every place where that iteration may end or get stuck.
func sureToRun(loop *analysis.Loop, dom *ir.DomTree) map[*ir.Instr]bool {
	var gate *ir.Block
	passed := map[*ir.Block]bool{}
	for _, b := range loop.Blocks {
		passed[b] = true
		ends := slices.ContainsFunc(b.Succs(), func(succ *ir.Block) bool {
			return succ == loop.Header || passed[succ] && !mustProgress(b.Terminator()) || !loop.Contains(succ) && !staysAtFirst(loop, b.Terminator())
		})
		for in := b.First(); in != nil && !ends; in = in.Next() {
			ends = !semantics.GoesOn(in)
		}
		if ends && gate == nil {
			gate = b
		}
		for ends && !dom.Dominates(gate, b) {
			gate = dom.Idom(gate)
		}
	}
	sure := map[*ir.Instr]bool{}
	for b := gate; loop.Contains(b); b = dom.Idom(b) {
		for in := range b.Instrs() {
			if sure[in] = true; !semantics.GoesOn(in) {
				break
			}
		}
	}
	return sure
}

// mustProgress reports whether the language lets a compiler assume that the cycle which a branch closes ends.
func mustProgress(branch *ir.Instr) bool {
	id := branch.Attachments().Get("llvm.loop")
	return branch.Func().HasAttr("mustprogress") || id != nil && slices.ContainsFunc(id.Elems, func(md ir.Metadata) bool {
		option, _ := md.(*ir.MDNode)
		return option != nil && len(option.Elems) > 0 && option.Elems[0] == ir.MDString("llvm.loop.mustprogress")
	})
}

// staysAtFirst reports whether a branch out of the loop is not taken in the first iteration, as in for (i = 0; i < 10; ...).
func staysAtFirst(loop *analysis.Loop, branch *ir.Instr) bool {
	if !branch.IsConditional() || ir.InstrOf(branch.Operand(0), ir.ICmp) == nil {
		return false
	}
	test := branch.Operand(0).(*ir.Instr)
	operands := test.Operands()
	for i, v := range operands {
		if phi := ir.InstrOf(v, ir.Phi); phi != nil && phi.Block() == loop.Header {
			operands[i] = phi.IncomingFor(loop.Preheader())
		} else if loop.Defines(v) {
			return false
		}
	}
	truth := ir.IntOf(simplify.With(test, operands).Value)
	return truth != nil && loop.Contains(branch.Successors()[1-truth.Uint64()])
}

// keepInRegisters promotes each fixed location that the loop stores to.
func (m *loopMover) keepInRegisters() {
	exits := m.Exits()
	if len(m.accesses) > mostAccesses || slices.ContainsFunc(m.accesses, isSuspend) {
		return
	}
	tried := map[*ir.Instr]bool{}
	for _, store := range m.writes {
		if store.Op != ir.Store || store.Block() == nil || !store.IsSimple() || tried[store] || m.Defines(store.Address()) || m.registers[store.Address()] {
			continue
		}
		r := m.accessesLike(store)
		for _, access := range r.accesses {
			tried[access] = true
		}
		m.promoteLocation(r, exits)
	}
}

// resident is a location that may move to a register.
type resident struct {
	store *ir.Instr
	// accesses are the loads and stores of just that location.
	accesses []*ir.Instr
	// reader and writer are other instructions that may touch it.
	reader, writer *ir.Instr
	// tag is the !tbaa that the accesses share, and align the least of their alignments.
	tag   *ir.MDNode
	align uint64
}

func (m *loopMover) accessesLike(store *ir.Instr) resident {
	location := semantics.LocationOf(store)
	r := resident{store: store, align: store.Align()}
	var others []*ir.Instr
	for _, in := range m.accesses {
		if (in.Op == ir.Load || in.Op == ir.Store) && in.IsSimple() && semantics.AccessedType(in) == semantics.AccessedType(store) {
			if distance, fixed := m.aliases.Distance(in.Address(), store.Address()); fixed && distance == 0 {
				r.accesses, r.align = append(r.accesses, in), min(r.align, in.Align())
				if in.Attachments().Get("tbaa") != location.Tag {
					location.Tag = nil
				}
				continue
			}
		}
		others = append(others, in)
	}
	for _, in := range others {
		if access := m.aliases.Access(in, location); access&ir.Writes != 0 {
			r.writer = in
			break
		} else if access != 0 {
			r.reader = in
		}
	}
	r.tag = location.Tag
	return r
}

// canStoreLate reports whether the location may be stored to at the exits and not before. No one must
// miss the stores in the loop, and no thread must see a store that the program would not have made.
func (m *loopMover) canStoreLate(r resident, exits []*ir.Block) bool {
	if r.reader != nil || len(exits) == 0 ||
		slices.ContainsFunc(exits, func(exit *ir.Block) bool { return !m.IsDedicatedExit(exit) || exit.InsertionPoint() == nil }) {
		return false
	}
	if object := semantics.Object(r.store.Address()); ir.InstrOf(object, ir.Alloca) != nil && !m.aliases.Escapes(object) {
		return true
	}
	for _, b := range m.Blocks {
		for in := range b.Instrs() {
			if in.MayThrow() {
				return false
			}
		}
	}
	return slices.ContainsFunc(r.accesses, func(in *ir.Instr) bool {
		return in.Op == ir.Store && (m.sure[in] || !slices.ContainsFunc(exits, func(exit *ir.Block) bool { return !m.dom.Dominates(in.Block(), exit) }))
	})
}

func (m *loopMover) promoteLocation(r resident, exits []*ir.Block) {
	pointer, t := r.store.Address(), semantics.AccessedType(r.store)
	args := []passes.Arg{m.value("store", r.store), m.value("pointer", pointer), m.block("header", m.Header)}
	if r.writer != nil {
		m.missed("licm.shared-location", append(args, m.action("write", r.writer), passes.Line("line", r.writer))...)
		return
	}
	sure := slices.ContainsFunc(r.accesses, func(in *ir.Instr) bool { return m.sure[in] })
	if !sure && (!m.enabled("allowspeculation", true) || !semantics.CanLoad(m.Module.DataLayout, pointer, t, r.align)) {
		m.missed("licm.unsure-location", args...)
		return
	}
	late := m.canStoreLate(r, exits)
	switch {
	case late:
		m.applied("licm.promoted", args...)
	case slices.ContainsFunc(r.accesses, func(in *ir.Instr) bool { return in.Op == ir.Load }):
		m.applied("licm.promoted-loads", args...)
	default:
		return
	}
	// The register is an alloca for now, so that mem2reg's algorithm places the phis.
	build := func(next *ir.Instr) *ir.Builder {
		b := ir.Before(next).For(r.store, "to keep what it stores in a register during the loop")
		b.DebugLoc = nil
		return b
	}
	name := ir.NameOf(pointer)
	register := build(m.f.Entry().First()).Alloca(t, name+".reg")
	m.registers[register] = true
	inMemory := func(access *ir.Instr) *ir.Instr {
		access.SetAlign(r.align)
		if sure {
			access.Attach("tbaa", r.tag)
		}
		return access
	}
	entry := build(m.preheader.Terminator())
	entry.Store(inMemory(entry.Load(t, pointer, name+".promoted")), register)
	for _, access := range r.accesses {
		if access.Op == ir.Store && !late {
			build(access).Store(access.Operand(0), register)
		} else {
			access.SetOperand(access.NumOperands()-1, register)
		}
	}
	for _, exit := range exits {
		if late {
			b := build(exit.InsertionPoint())
			inMemory(b.Store(b.Load(t, register, ""), pointer))
		}
	}
}
