package ir

import "slices"

func (p *printer) function(f *Func) {
	p.enter(f)
	if attrs := f.attrs.Fn.All(); len(attrs) > 0 && !attrs[0].Quoted {
		p.word("; Function Attrs:")
		for _, a := range attrs {
			if !a.Quoted {
				p.text = a.appendTo(append(p.text, ' '), false)
			}
		}
		p.endLineOf(CommentLine, f.global.serial, f.global.Origin)
	}
	p.header(f)
	if !f.HasBody() {
		p.endLineOf(DefinitionLine, f.global.serial, f.global.Origin)
		return
	}
	p.attachments(" ", f.global.Attachments)
	p.word(" {")
	p.endLineOf(DefinitionLine, f.global.serial, f.global.Origin)

	place := make([]int32, f.numBlocks)
	for b, n := f.first, int32(0); b != nil; b, n = b.next, n+1 {
		place[b.index] = n
	}
	for b := f.first; b != nil; b = b.next {
		p.blockHead(b, place)
		for in := b.first; in != nil; in = in.next {
			for r := in.FirstRecord(); r != nil; r = r.next {
				p.record(r)
			}
			p.instr(in)
		}
	}
	p.word("}")
	p.endLine()
}

func (p *printer) header(f *Func) {
	g := f.global
	if f.HasBody() {
		p.word("define ")
	} else {
		p.word("declare")
		p.attachments(" ", g.Attachments)
		p.word(" ")
	}
	p.linkage(g)
	p.optional(string(f.CallConv))
	p.optional(f.attrs.Ret.String())
	p.optional(f.Type().Elem.text)
	p.word(g.text)
	p.word("(")
	for i, param := range f.params {
		p.comma(i)
		p.word(param.typ.text)
		p.spaced(f.attrs.Param(i).String())
		if f.HasBody() {
			p.word(" ")
			p.local("%", &param.named)
		}
	}
	if f.Type().Variadic {
		p.comma(len(f.params))
		p.word("...")
	}
	p.word(")")
	p.spaced(g.UnnamedAddr)
	p.codeAddrSpace(g.typ)
	p.group(f.attrs.Fn)
	p.placement(" ", g)
	if f.GC != "" {
		p.word(" gc ")
		p.quoted(f.GC)
	}
	for i, v := range [...]Value{f.Prefix, f.Prologue, f.Personality} {
		if v != nil {
			p.word([...]string{" prefix ", " prologue ", " personality "}[i])
			p.typed(v)
		}
	}
}

// codeAddrSpace is left out only where a reader would assume the same.
func (p *printer) codeAddrSpace(pointer *Type) {
	if pointer.AddrSpace != 0 || p.m.DataLayout.ProgramAddrSpace != 0 {
		p.text = appendAddrSpace(p.text, pointer.AddrSpace)
	}
}

func (p *printer) blockHead(b *Block, place []int32) {
	if b.prev == nil && b.name == "" {
		return
	}
	if b.prev != nil {
		p.endLineOf(GapLine, b.ID(), 0)
	}
	start := len(p.text)
	p.local("", &b.named)
	p.word(":")
	if b.prev != nil {
		const padding = "                                                  "
		p.word(padding[min(len(p.text)-start, len(padding)-1):])
		p.word("; ")
		if len(b.preds) == 0 {
			p.word("No predecessors!")
		} else {
			p.word("preds = ")
		}
		// Last first is how LLVM lists them for text that it has just read.
		preds := b.preds
		if len(preds) > 1 {
			preds = append(make([]*Block, 0, 8), preds...)
			slices.SortFunc(preds, func(x, y *Block) int { return int(place[y.index] - place[x.index]) })
		}
		for i, pred := range preds {
			p.comma(i)
			p.local("%", &pred.named)
		}
	}
	p.endLineOf(LabelLine, b.ID(), b.origin)
}

// operands are kept in room.
func (r *DebugRecord) operands(room *[7]Metadata) []Metadata {
	switch d := &r.data; d.Kind {
	case DbgLabel:
		return append(room[:0], d.Variable, d.DebugLoc)
	case DbgAssign:
		return append(room[:0], d.Location, d.Variable, d.Expression, d.AssignID, d.Address, d.AddressExpression, d.DebugLoc)
	default:
		return append(room[:0], d.Location, d.Variable, d.Expression, d.DebugLoc)
	}
}

func (p *printer) record(r *DebugRecord) {
	p.word("    #dbg_")
	p.word(string(r.data.Kind))
	p.metadataList("(", r.operands(new([7]Metadata)), ")")
	if p.lines != nil {
		p.lines.location = r.data.DebugLoc
	}
	p.endLineOf(RecordLine, r.ID(), r.origin)
}

// wrap goes on with an instruction on a new line.
func (p *printer) wrap(in *Instr, indent string) {
	p.endLineOf(InstrLine, in.ID(), in.origin)
	p.word(indent)
}

const clauseIndent = "          "

func (p *printer) instr(in *Instr) {
	p.word("  ")
	if p.lines != nil {
		p.lines.location = in.DebugLoc()
	}
	if !in.typ.IsVoid() {
		p.local("%", &in.named)
		p.word(" = ")
	}
	if in.Has(tailKinds) {
		p.text = append(appendFlags(p.text[:len(p.text)-1], in.flags&tailKinds), ' ')
	}
	p.word(in.Op.String())
	if (in.Op == Load || in.Op == Store) && in.Atomic().Ordering != NotAtomic {
		p.word(" atomic")
	}
	if flags := in.flags &^ tailKinds; flags != 0 {
		p.text = appendFlags(p.text, flags)
	}
	switch {
	case in.Op.IsCall():
		p.call(in)
	case in.Op.IsEHPad(), in.Op == CleanupRet, in.Op == CatchRet:
		p.exceptional(in)
	case in.Op.IsTerminator():
		p.branch(in)
	default:
		p.operation(in)
	}
	p.attachments(", ", in.attached)
	p.endLineOf(InstrLine, in.ID(), in.origin)
}

// operands writes those from start up to end, with their types.
func (p *printer) operands(in *Instr, start, end int) {
	for i := start; i < end; i++ {
		p.comma(i - start)
		p.typed(in.Operand(i))
	}
}

func (p *printer) operation(in *Instr) {
	if in.Op == Fence {
		p.atomic(in)
		return
	}
	p.word(" ")
	switch {
	case in.Op == ICmp, in.Op == FCmp:
		p.optional(in.predicate.String())
		fallthrough
	case in.Op.IsBinary():
		p.typed(in.Operand(0))
		p.word(", ")
		p.value(in.Operand(1))
		return
	case in.Op == Phi:
		p.phi(in)
		return
	case in.Op == Alloca:
		p.alloca(in)
		return
	case in.Op == Load:
		p.word(in.typ.text)
		p.word(", ")
	case in.Op == GetElementPtr:
		p.word(in.elemType.text)
		p.word(", ")
	case in.Op == AtomicRMW:
		p.optional(in.Atomic().Operation)
	}
	p.operands(in, 0, len(in.operands))
	switch {
	case in.Op.IsCast():
		p.word(" to ")
		p.word(in.typ.text)
	case in.Op == VAArg:
		p.word(", " + in.typ.text)
	}
	for _, index := range in.Indices() {
		p.word(", ")
		p.number(int(index))
	}
	p.atomic(in)
	p.align(", align ", in.align)
}

func (p *printer) phi(in *Instr) {
	p.optional(in.typ.text)
	for i, from := range in.blocks {
		p.comma(i)
		p.word("[ ")
		p.value(in.Operand(i))
		p.word(", ")
		p.local("%", &from.named)
		p.word(" ]")
	}
}

func (p *printer) alloca(in *Instr) {
	p.word(in.elemType.text)
	if count := IntOf(in.Operand(0)); count == nil || count.typ.Bits != 32 || count.lo != 1 {
		p.word(", ")
		p.typed(in.Operand(0))
	}
	p.align(", align ", in.align)
	if in.typ.AddrSpace != 0 {
		p.text = appendAddrSpace(append(p.text, ','), in.typ.AddrSpace)
	}
}

func (p *printer) atomic(in *Instr) {
	if in.rare == nil {
		return
	}
	atomic := in.Atomic()
	if atomic.Scope != "" {
		p.word(" syncscope(")
		p.quoted(atomic.Scope)
		p.word(")")
	}
	p.spaced(atomic.Ordering.String())
	p.spaced(atomic.Failure.String())
}

func (p *printer) labels(open string, blocks []*Block, closing string) {
	p.word(open)
	for i, b := range blocks {
		p.comma(i)
		p.label(b)
	}
	p.word(closing)
}

func (p *printer) branch(in *Instr) {
	if len(in.operands) > 0 {
		p.word(" ")
		p.typed(in.Operand(0))
	}
	switch {
	case in.Op == Ret && len(in.operands) == 0:
		p.word(" void")
	case in.IsJump():
		p.labels(" ", in.blocks, "")
	case in.Op == Br:
		p.labels(", ", in.blocks, "")
	case in.Op == IndirectBr:
		p.labels(", [", in.blocks, "]")
	case in.Op == Switch:
		p.labels(", ", in.blocks[:1], " [")
		for i := 1; i < len(in.blocks); i++ {
			p.wrap(in, "    ")
			p.typed(in.Operand(i))
			p.labels(", ", in.blocks[i:i+1], "")
		}
		p.wrap(in, "  ]")
	}
}

func (p *printer) exceptional(in *Instr) {
	if in.Op == LandingPad {
		p.spaced(in.typ.text)
		if in.Has(Cleanup) {
			p.wrap(in, clauseIndent+"cleanup")
		}
		for _, clause := range in.operands {
			if clause.value.Type().Kind == ArrayKind {
				p.wrap(in, clauseIndent+"filter ")
			} else {
				p.wrap(in, clauseIndent+"catch ")
			}
			p.typed(clause.value)
		}
		return
	}
	if in.Op.IsEHPad() {
		p.word(" within ")
	} else {
		p.word(" from ")
	}
	p.value(in.Operand(0))
	switch in.Op {
	case CatchPad, CleanupPad:
		p.enclosed(" [", in.Operands()[1:], "]")
		return
	case CatchRet:
		p.labels(" to ", in.blocks, "")
		return
	case CatchSwitch:
		p.labels(" [", in.Handlers(), "]")
	}
	if target := in.UnwindDest(); target != nil {
		p.word(" unwind ")
		p.label(target)
	} else {
		p.word(" unwind to caller")
	}
}

func (p *printer) call(in *Instr) {
	info := in.CallInfo()
	p.spaced(string(info.CallConv))
	p.spaced(info.Attrs.Ret.String())
	if in.Op != CallBr {
		p.codeAddrSpace(in.Callee().Type())
	}
	if in.elemType.Variadic {
		p.spaced(in.elemType.text)
	} else {
		p.spaced(in.typ.text)
	}
	p.word(" ")
	p.value(in.Callee())
	p.word("(")
	for i := range in.NumArgs() {
		p.comma(i)
		p.optional(in.Operand(i).Type().text)
		p.optional(info.Attrs.Param(i).String())
		p.value(in.Operand(i))
	}
	if in.Has(MustTail) && in.fn.Type().Variadic {
		p.comma(in.NumArgs())
		p.word("...")
	}
	p.word(")")
	p.group(info.Attrs.Fn)
	if len(info.Bundles) > 0 {
		p.word(" [ ")
		for i, bundle := range info.Bundles {
			p.comma(i)
			p.quoted(bundle.Tag)
			p.enclosed("(", in.operandRange(bundle.Start, bundle.End), ")")
		}
		p.word(" ]")
	}
	if in.Op == Call {
		return
	}
	p.wrap(in, clauseIndent+"to ")
	p.label(in.blocks[0])
	if in.Op == Invoke {
		p.labels(" unwind ", in.blocks[1:], "")
	} else {
		p.labels(" [", in.blocks[1:], "]")
	}
}
