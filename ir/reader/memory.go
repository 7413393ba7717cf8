package reader

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

func (p *parser) alloca(d draft) *ir.Instr {
	t := p.valueType()
	p.require(isResultType(t) && t.Kind != ir.TokenKind && t.Kind != ir.X86AMXKind, d.operandsAt, "an alloca cannot have type %s", t)
	var count ir.Value = p.m.Int(p.m.IntType(32), 1)
	var align uint64
	var space uint32
	for first := true; p.acceptOperandComma(); first = false {
		switch at := p.tok.place; {
		case p.acceptWord("align"):
			align = p.alignment()
		case p.isWord("addrspace"):
			space = p.addrSpace(0)
		case first:
			count = p.typedValue()
			p.require(count.Type().IsInt(), at, "the number of elements must be an integer, not %s", count.Type())
		default:
			p.expected("align, addrspace or metadata")
		}
	}
	if align == 0 {
		align = p.m.DataLayout.PreferredAlign(p.sized(t, d.operandsAt))
	}
	in := p.finish(d, p.m.PtrType(space), count)
	in.SetElemType(t)
	in.SetAlign(align)
	return in
}

// trailingAlign takes an optional ", align N".
func (p *parser) trailingAlign() uint64 {
	if !p.acceptOperandComma() {
		return 0
	}
	if !p.acceptWord("align") {
		p.expected("align or metadata")
	}
	return p.alignment()
}

func (p *parser) address() ir.Value {
	at := p.tok.place
	v := p.typedValue()
	if !v.Type().IsPtr() {
		p.failAt(at, "an address must be a pointer, not %s", v.Type())
	}
	return v
}

func (p *parser) loadOrStore(d draft) *ir.Instr {
	isAtomic := p.acceptWord("atomic")
	d.flags = p.flags(ir.Volatile)
	at := p.tok.place
	t := p.valueType()
	var in *ir.Instr
	if d.op == ir.Load {
		p.expect(',', "after the type that is loaded")
		in = p.finish(d, t, p.address())
	} else {
		v := p.value(t)
		p.expect(',', "after the value that is stored")
		in = p.finish(d, p.m.Void(), v, p.address())
	}
	if isAtomic {
		atomic := p.atomic()
		forbidden := map[ir.Opcode]ir.Ordering{ir.Load: ir.Release, ir.Store: ir.Acquire}[d.op]
		p.require(atomic.Ordering != forbidden && atomic.Ordering != ir.AcqRel, at, "a %s cannot be %s", d.op, atomic.Ordering)
		in.SetAtomic(atomic)
	}
	align := p.trailingAlign()
	if !t.IsFirstClass() {
		p.failAt(at, "a %s cannot have type %s", d.op, t)
	}
	if align == 0 {
		p.require(!isAtomic, at, "an atomic %s needs an alignment", d.op)
		align = p.m.DataLayout.Align(p.sized(t, at))
	}
	in.SetAlign(align)
	return in
}

func (p *parser) atomic() (atomic ir.Atomic) {
	if p.acceptWord("syncscope") {
		p.expect('(', "")
		atomic.Scope = p.str()
		p.expect(')', "")
	}
	atomic.Ordering = p.ordering()
	return atomic
}

func (p *parser) ordering() ir.Ordering {
	ordering := ir.OrderingNamed(p.tok.text)
	if ordering == ir.NotAtomic || p.tok.kind != wordToken {
		p.expected("an ordering such as monotonic or seq_cst")
	}
	p.next()
	return ordering
}

var rmwOperations = strings.Fields("xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat " +
	"fadd fsub fmax fmin fmaximum fminimum")

func (p *parser) atomicOperation(d draft) *ir.Instr {
	if d.op == ir.Fence {
		in := p.finish(d, p.m.Void())
		in.SetAtomic(p.atomic())
		p.require(in.Atomic().Ordering > ir.Monotonic, d.at, "a fence cannot be %s", in.Atomic().Ordering)
		return in
	}
	operation, count := "", 2
	if d.op == ir.AtomicRMW {
		operation, count = p.expectAny("an operation such as add or xchg", rmwOperations...), 1
	}
	address := p.address()
	p.expect(',', "after the address")
	at := p.tok.place
	values := p.operands(count)
	t := p.sized(values[0].Type(), at)
	atomic := p.atomic()
	atomic.Operation = operation
	p.require(atomic.Ordering != ir.Unordered, d.at, "%s cannot be unordered", d.op)
	result := t
	switch {
	case d.op == ir.CmpXchg:
		atomic.Failure = p.ordering()
		p.require(!slices.Contains([]ir.Ordering{ir.Unordered, ir.Release, ir.AcqRel}, atomic.Failure), d.at, "a cmpxchg that fails cannot be %s", atomic.Failure)
		p.require(values[1].Type() == t, at, "cmpxchg needs two values of one type, not %s and %s", t, values[1].Type())
		result = p.m.StructType([]*ir.Type{t, p.m.IntType(1)}, false)
	case operation == "xchg":
		p.require(t.IsInt() || t.IsFloat() || t.IsPtr(), at, "atomicrmw xchg needs a number or a pointer, not %s", t)
	case operation[0] == 'f':
		p.require(t.Scalar().IsFloat() && !t.Scalable, at, "atomicrmw %s needs a floating-point value, not %s", operation, t)
	default:
		p.require(t.IsInt(), at, "atomicrmw %s needs an integer, not %s", operation, t)
	}
	align := p.trailingAlign()
	size := p.m.DataLayout.StoreSize(t)
	p.require(size > 0 && size&(size-1) == 0, at, "an atomic value's size must be a power of two")
	if align == 0 {
		align = size
	}
	in := p.finish(d, result, append([]ir.Value{address}, values...)...)
	in.SetAtomic(atomic)
	in.SetAlign(align)
	return in
}
