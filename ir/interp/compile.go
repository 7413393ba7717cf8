package interp

import "github.com/passlens/passlens/ir"

// A function is translated when it is first called: each instruction but the phis becomes an op,
// each value a slot, and each phi a move on the edges into its block.

// function is an ir.Func as the interpreter calls it. It has code or a builtin once it has been called.
type function struct {
	source    *ir.Func
	builtin   builtin
	code      []op
	constants []value
	slots     int
	byval     []*ir.Param
	// frameBytes is what a call counts against the budget of memory, and entryCost against that of steps.
	frameBytes, entryCost uint64
}

// The bytes that the interpreter itself needs for one scalar and for one call.
const (
	valueBytes    = 16
	frameOverhead = 64
)

// slot is a place in the frame or, if it is negative, in the function's constants. The parameters come first.
type slot int32

// opKind picks the code that runs an op. The frequent cases have code of their own.
type opKind uint8

const (
	generalOp opKind = iota
	narrowBinaryOp
	narrowCompareOp
	narrowCastOp
	scalarSelectOp
	addressOp
	loadWordOp
	storeWordOp
	resetVariableOp
	loadVariableOp
	storeVariableOp
	jumpOp
	branchOp
	switchOp
	indirectBranchOp
	callOp
	returnOp
	// refusedOp is an instruction that the interpreter cannot run, which matters only if it is reached.
	refusedOp
)

type op struct {
	kind      opKind
	opcode    ir.Opcode
	predicate ir.Predicate
	flags     ir.Flags
	result    slot
	// first and second repeat the start of operands.
	first, second slot
	// width is the number of bits of the first operand, if that is a scalar; for a getelementptr, of the pointer.
	width int
	runs  uint64
	// size is what a load or store accesses, or the constant offset of a getelementptr.
	size, align uint64
	// typ is the result's type and from the first operand's.
	typ, from *ir.Type
	// in is nil for a constant expression.
	in       *ir.Instr
	operands []slot
	strides  []stride
	edges    []edge
	// cases gives the edge for each case of a switch on up to 64 bits.
	cases map[uint64]int
	// lastSeen is the object of the pointer that a load gave last.
	lastSeen *object
	// startsDead marks an alloca that waits for llvm.lifetime.start.
	startsDead bool
	// blank is what a resetVariableOp leaves in the variable.
	blank   *detail
	refusal string
}

// stride is an index of a getelementptr that is not constant.
type stride struct {
	operand, width int
	bytes          uint64
}

type edge struct {
	target int
	moves  []move
	// cost is the number of steps of the target block.
	cost, runs uint64
}

type move struct{ to, from slot }

type translator struct {
	*machine
	f         *function
	slotOf    map[ir.Value]slot
	variables map[ir.Value]bool
	// starts and costs are by block.
	starts []int
	costs  []uint64
}

func (m *machine) translate(f *function) {
	limit := f.source.BlockLimit()
	t := translator{m, f, map[ir.Value]slot{}, map[ir.Value]bool{}, make([]int, limit), make([]uint64, limit)}
	f.frameBytes = frameOverhead
	for _, param := range f.source.Params() {
		t.addSlot(param)
		if param.Attrs().Has("byval") {
			f.byval = append(f.byval, param)
		}
	}
	var instrs []*ir.Instr
	for b := range f.source.Blocks() {
		t.starts[b.Index()] = len(instrs)
		for in := range b.Instrs() {
			t.costs[b.Index()] += t.addSlot(in)
			if isVariable(in) {
				t.variables[in] = true
			}
			if in.Op != ir.Phi {
				instrs = append(instrs, in)
			}
		}
	}
	code := make([]op, len(instrs))
	for i, in := range instrs {
		code[i] = t.translateInstr(in)
	}
	f.code, f.entryCost = code, t.costs[f.source.Entry().Index()]
	m.functions = append(m.functions, f)
}

// addSlot returns the number of steps that it takes to compute v.
func (t *translator) addSlot(v ir.Local) uint64 {
	t.slotOf[v] = slot(t.f.slots)
	t.f.slots++
	weight := uint64(max(t.weight(v.Type()), 1))
	t.f.frameBytes += valueBytes * weight
	if in, ok := v.(*ir.Instr); ok && in.NumOperands() > 0 {
		weight = max(weight, uint64(max(t.weight(in.Operand(0).Type()), 1)))
	}
	// Multiplying and dividing wide integers takes more than linear time.
	if bits := uint64(v.Type().Scalar().Bits); bits > 1<<10 {
		weight *= bits >> 10
	}
	return weight
}

func (t *translator) slot(v ir.Value) slot {
	s, ok := t.slotOf[v]
	if !ok {
		s = ^slot(len(t.f.constants))
		t.slotOf[v], t.f.constants = s, append(t.f.constants, t.constant(v))
	}
	return s
}

func (t *translator) translateInstr(in *ir.Instr) op {
	operands := in.Operands()
	if refusal := t.refusal(in, operands); refusal != "" {
		return op{kind: refusedOp, opcode: in.Op, in: in, refusal: refusal}
	}
	o := t.describeOperation(in.Op, in.Flags(), in.Type(), in.ElemType(), operands)
	o.in, o.predicate, o.align, o.result = in, in.Predicate(), max(in.Align(), 1), t.slotOf[in]
	for _, operand := range operands {
		o.operands = append(o.operands, t.slot(operand))
	}
	if len(operands) > 0 {
		o.first, o.second = o.operands[0], o.operands[min(1, len(operands)-1)]
	}
	for _, target := range in.Successors() {
		o.edges = append(o.edges, t.edge(in.Block(), target))
	}
	t.specialise(&o)
	return o
}

// refusal completes "unsupported ...", or is empty.
func (t *translator) refusal(in *ir.Instr, operands []ir.Value) string {
	for _, v := range append(operands, in) {
		if t.weight(v.Type()) < 0 {
			return "value of type " + v.Type().String()
		}
	}
	switch {
	case in.Op.IsEHPad(), in.Op == ir.Resume, in.Op == ir.CatchRet, in.Op == ir.CleanupRet:
		return "exception handling"
	case in.Op.IsCall() && ir.ConstOf(in.Callee(), ir.AsmConst) != nil:
		if in.Op != ir.Call || in.Callee().(*ir.Const).Asm.Text != "" || !in.Type().IsVoid() {
			return "inline assembly"
		}
	case in.Op == ir.CallBr:
		return "callbr"
	case (in.Op == ir.Alloca || in.Op == ir.GetElementPtr) && in.ElemType().IsScalable():
		return "memory of type " + in.ElemType().String()
	}
	return ""
}

func (t *translator) edge(from, to *ir.Block) edge {
	e := edge{target: t.starts[to.Index()], cost: t.costs[to.Index()]}
	for phi := range to.Phis() {
		// Whatever uses a phi of a type that cannot be held is refused.
		if t.weight(phi.Type()) >= 0 {
			e.moves = append(e.moves, move{t.slotOf[phi], t.slot(phi.IncomingFor(from))})
		}
	}
	return e
}

// describeOperation fills in what instructions and constant expressions share.
func (m *machine) describeOperation(opcode ir.Opcode, flags ir.Flags, t, elem *ir.Type, operands []ir.Value) op {
	o := op{opcode: opcode, flags: flags, typ: t}
	if len(operands) > 0 {
		o.from = operands[0].Type()
		if o.width = o.from.Bits; o.from.Scalar().IsPtr() {
			o.width = int(m.layout.Bits(o.from.Scalar()))
		}
	}
	if opcode != ir.GetElementPtr {
		return o
	}
	for i := 1; i < len(operands); i++ {
		index := operands[i]
		if i > 1 && elem.Kind == ir.StructKind {
			if c, ok := index.(*ir.Const); ok && index.Type().IsVector() {
				index = m.module.Member(c, 0)
			}
			field := ir.IntOf(index).Uint64()
			o.size, elem = o.size+m.memberOffset(elem, field), elem.Fields[field]
			continue
		}
		if i > 1 {
			elem = elem.Elem
		}
		if c := ir.IntOf(index); c != nil {
			o.size += uint64(c.Int64()) * m.layout.Size(elem)
		} else {
			o.strides = append(o.strides, stride{i, index.Type().Scalar().Bits, m.layout.Size(elem)})
		}
	}
	return o
}

func isNarrow(t *ir.Type) bool { return t.IsPtr() || t.IsInt() && t.Bits <= 64 }

func (t *translator) specialise(o *op) {
	isWord := func(u *ir.Type) bool { return !t.layout.BigEndian && (isNarrow(u) || u.IsFloat() && u.Bits <= 64) }
	switch in := o.in; {
	case t.specialiseVariable(o):
	case in.Op.IsBinary() && isNarrow(o.typ):
		o.kind = narrowBinaryOp
	case in.Op == ir.ICmp && isNarrow(o.from) && !in.Has(ir.SameSign):
		o.kind = narrowCompareOp
	case (in.Op == ir.Trunc || in.Op == ir.ZExt || in.Op == ir.SExt) && isNarrow(o.from) && isNarrow(o.typ):
		o.kind = narrowCastOp
	case in.Op == ir.Select && !o.from.IsVector() && !isCompound(o.typ):
		o.kind = scalarSelectOp
	case in.Op == ir.GetElementPtr && !o.typ.IsVector():
		o.kind = addressOp
	case in.Op == ir.Load && isWord(o.typ):
		o.kind, o.size = loadWordOp, t.layout.StoreSize(o.typ)
	case in.Op == ir.Store && isWord(o.from):
		o.kind, o.size = storeWordOp, t.layout.StoreSize(o.from)
	case in.Op == ir.Alloca:
		o.size = t.layout.Size(in.ElemType())
		o.startsDead = startsDead(in)
	case in.IsJump():
		o.kind = jumpOp
	case in.Op == ir.Br:
		o.kind = branchOp
	case in.Op == ir.Switch:
		o.kind, o.cases = switchOp, map[uint64]int{}
		for i := range in.NumCases() {
			c, _ := in.Case(i)
			o.cases[c.Uint64()] = i + 1
		}
	case in.Op == ir.IndirectBr:
		o.kind = indirectBranchOp
	case in.Op == ir.Ret:
		o.kind = returnOp
	case in.Op.IsCall() && ir.ConstOf(in.Callee(), ir.AsmConst) == nil:
		o.kind = callOp
	}
}
