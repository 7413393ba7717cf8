package interp

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// thread is the one flow of control of a program, or one work-item of a kernel.
type thread struct {
	frames []frame
	// slots has those of all frames, and stack their objects, the innermost last.
	slots  []value
	stack  []*object
	result value
	// barrier is the call that a work-item waits at.
	barrier *ir.Instr
	// local is a work-item's place in its group.
	local [3]uint64
}

type frame struct {
	function *function
	// current is being executed, and next is the index of the op after it.
	current *op
	next    int
	// slotBase and stackBase are where the frame begins in its thread's lists.
	slotBase, stackBase int
	// varargs holds the arguments that have no parameter.
	varargs *object
}

type registers struct{ slots, constants []value }

func (r *registers) get(s slot) value {
	if s < 0 {
		return r.constants[^s]
	}
	return r.slots[s]
}

func (t *thread) top() *frame { return &t.frames[len(t.frames)-1] }

func (t *thread) registers() registers {
	f := t.top()
	return registers{t.slots[f.slotBase:], f.function.constants}
}

// current is the instruction that is being executed, or nil before the first.
func (m *machine) current() *ir.Instr {
	if len(m.thread.frames) == 0 || m.thread.top().current == nil {
		return nil
	}
	return m.thread.top().current.in
}

// resume runs the current thread until it ends or waits at a barrier.
func (m *machine) resume() {
	for t := m.thread; len(t.frames) > 0 && t.barrier == nil; {
		m.runFrame(t.top(), t.registers())
	}
}

// runFrame executes until a call or a return.
func (m *machine) runFrame(f *frame, r registers) {
	for code := f.function.code; ; {
		o := &code[f.next]
		f.current = o
		f.next++
		o.runs++
		switch o.kind {
		case narrowBinaryOp:
			x, y := r.get(o.first), r.get(o.second)
			bits, status := arith.NarrowBinary(o.opcode, o.flags, o.width, x.bits, y.bits)
			if status == arith.Defined && x.more == nil && y.more == nil {
				r.slots[o.result] = value{bits: bits}
				continue
			}
		case narrowCompareOp:
			if x, y := r.get(o.first), r.get(o.second); !x.isPoison() && !y.isPoison() {
				r.slots[o.result] = boolean(arith.NarrowCompare(o.predicate, o.width, x.bits, y.bits))
				continue
			}
		case narrowCastOp:
			x := r.get(o.first)
			if n, status := arith.Cast(o.opcode, o.flags, o.from, o.typ, arith.Num{Lo: x.bits}); status == arith.Defined && x.more == nil {
				r.slots[o.result] = value{bits: n.Lo}
				continue
			}
		case scalarSelectOp:
			if condition := r.get(o.first); condition.more == nil {
				r.slots[o.result] = r.get(o.operands[2-condition.bits])
				continue
			}
		case addressOp:
			if offset, ok := plainOffset(o, &r); ok {
				r.slots[o.result] = advance(o, r.get(o.first), offset)
				continue
			}
		case loadWordOp:
			r.slots[o.result] = m.loadWord(o, r.get(o.first))
			continue
		case storeWordOp:
			m.storeWord(o, r.get(o.first), r.get(o.second))
			continue
		case resetVariableOp:
			r.slots[o.result] = value{more: o.blank}
			continue
		case loadVariableOp:
			v := r.slots[o.first]
			if v.more != nil && (v.more.unwritten || v.more.dead) {
				v = m.readBlank(o, v.more)
			}
			r.slots[o.result] = v
			continue
		case storeVariableOp:
			if old := r.slots[o.second].more; old != nil && old.dead {
				m.storeToDead(o)
			}
			r.slots[o.second] = r.get(o.first)
			continue
		case jumpOp:
			m.follow(&o.edges[0], f, &r)
			continue
		case branchOp:
			condition := r.get(o.first)
			m.need(condition, "the condition of a branch")
			m.follow(&o.edges[1-condition.bits], f, &r)
			continue
		case switchOp:
			m.follow(&o.edges[m.chooseCase(o, r.get(o.first))], f, &r)
			continue
		case indirectBranchOp:
			m.follow(&o.edges[m.chooseLabel(o, r.get(o.first))], f, &r)
			continue
		case callOp:
			m.call(o, m.gather(o, &r))
			return
		case returnOp:
			m.leave(o, m.gather(o, &r))
			return
		case refusedOp:
			m.unsupported("%s", o.refusal)
		}
		// This is also where the quick cases above go when they meet poison or something undefined.
		r.slots[o.result] = m.perform(o, m.gather(o, &r))
	}
}

// gather lists the values of the operands. The list is good until the next op.
func (m *machine) gather(o *op, r *registers) []value {
	m.scratch = m.scratch[:0]
	for _, s := range o.operands {
		m.scratch = append(m.scratch, r.get(s))
	}
	return m.scratch
}

// follow takes an edge. Its phis all read before any of them is written.
func (m *machine) follow(e *edge, f *frame, r *registers) {
	m.spend(e.cost)
	e.runs++
	f.next = e.target
	if len(e.moves) == 0 {
		return
	}
	incoming := m.scratch[:0]
	for _, move := range e.moves {
		incoming = append(incoming, r.get(move.from))
	}
	for i, move := range e.moves {
		r.slots[move.to] = incoming[i]
	}
	m.scratch = incoming
}

func (m *machine) chooseCase(o *op, v value) int {
	m.need(v, "the value of a switch")
	if o.width <= 64 {
		return o.cases[v.bits]
	}
	m.spend(uint64(len(o.edges)))
	for i := range o.in.NumCases() {
		if c, _ := o.in.Case(i); c.Unsigned().Cmp(v.num().Unsigned()) == 0 {
			return i + 1
		}
	}
	return 0
}

func (m *machine) chooseLabel(o *op, address value) int {
	m.need(address, "the address of an indirectbr")
	if label := address.object(); label != nil && label.base == address.bits {
		if i := o.in.SuccessorIndex(label.block); i >= 0 {
			return i
		}
	}
	m.undefined("an indirectbr goes to an address that is not in its list")
	return 0
}

// perform runs any op that does not change the flow of control.
func (m *machine) perform(o *op, args []value) value {
	switch o.opcode {
	case ir.Alloca:
		return m.alloca(o, args[0])
	case ir.Load:
		return m.load(o.typ, args[0], o.align)
	case ir.Store:
		m.store(o.from, args[0], args[1], o.align)
	case ir.CmpXchg:
		old, swapped := m.exchange(o.typ.Fields[0], args[0], args[1], args[2], o.align)
		return compound(old, boolean(swapped))
	case ir.AtomicRMW:
		return m.modify(o.in.Atomic().Operation, o.typ, args[0], args[1], o.align)
	case ir.VAArg:
		return m.nextVararg(o.typ, args[0])
	case ir.Unreachable:
		m.undefined("an unreachable instruction is reached")
	case ir.Fence, ir.Call: // the call is of empty assembly
	default:
		return m.evaluate(o, args)
	}
	return value{}
}

func (m *machine) alloca(o *op, count value) value {
	m.need(count, "the size of an alloca")
	variable := m.push(o.in, o.typ, product(o.size, arith.Resize(count.num(), o.width, 64, false).Lo), o.align)
	if o.startsDead {
		m.setLifetime(variable, false, o.in)
	}
	return variable.pointer()
}

// push makes an object that lasts until the current function returns.
func (m *machine) push(source ir.Value, t *ir.Type, size, align uint64) *object {
	o := m.allocate(stackObject, source, t, size, align)
	m.thread.stack = append(m.thread.stack, o)
	return o
}

// popTo releases the stack objects above a height.
func (m *machine) popTo(height int) {
	t := m.thread
	for _, o := range t.stack[height:] {
		m.release(o, nil)
	}
	t.stack = t.stack[:height]
}

// product is the largest number if it would overflow, which no budget allows.
func product(a, b uint64) uint64 {
	if result, status := arith.NarrowBinary(ir.Mul, ir.NUW, 64, a, b); status == arith.Defined {
		return result
	}
	return ^uint64(0)
}
