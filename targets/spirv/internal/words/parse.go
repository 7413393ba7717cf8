package words

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

// Parsed is an instruction whose words are divided into operands.
type Parsed struct {
	Instr
	// Operands cover Words in order.
	Operands []Operand
	// Fault is the first way in which the words do not fit the grammar, and FaultKind the operand concerned.
	Fault     Fault
	FaultKind *grammar.Kind
}

// Fault is a way in which an instruction's words do not fit the grammar.
type Fault uint8

// The faults. The words from a fault on are operands with no Kind.
const (
	NoFault Fault = iota
	UnknownOpcode
	UnknownEnumerant
	MissingOperand
	ExtraWords
	UnendedString
)

// Operand is the words of one id, literal or enumerant. The halves of a pair are two operands.
type Operand struct {
	// Kind is nil for a word whose meaning is not known.
	Kind  *grammar.Kind
	Words []uint32
	// Entries are the enumerant, each bit of a mask, or the instruction that the operand names.
	Entries []*grammar.Entry

	number numberType
}

// numberType is the type of a literal that takes its width from elsewhere.
type numberType struct {
	bits          uint32
	signed, float bool
}

// IsResult reports whether the operand is the id that its instruction defines.
func (o Operand) IsResult() bool { return o.Kind != nil && o.Kind.Name == "IdResult" }

// IsUse reports whether the operand is an id that is defined elsewhere.
func (o Operand) IsUse() bool { return o.Kind != nil && o.Kind.Category == grammar.ID && !o.IsResult() }

// Result is the id that the instruction defines, if it does.
func (p *Parsed) Result() (id uint32, ok bool) {
	for _, operand := range p.Operands[:min(2, len(p.Operands))] {
		if operand.IsResult() {
			return operand.Words[0], true
		}
	}
	return 0, false
}

// Type is the id of the result's type, or 0.
func (p *Parsed) Type() uint32 {
	if len(p.Operands) > 0 && p.Operands[0].Kind != nil && p.Operands[0].Kind.Name == "IdResultType" {
		return p.Words[0]
	}
	return 0
}

// Word is Words[i], or 0 if the instruction is too short.
func (in Instr) Word(i int) uint32 {
	if i < len(in.Words) {
		return in.Words[i]
	}
	return 0
}

// Index is a module's instructions with their operands, and where each id is defined.
type Index struct {
	Instrs []Parsed

	definitions map[uint32]int
	// sets has the extended instruction set of each OpExtInstImport. One that the grammar lacks is nil.
	sets map[uint32]*grammar.Kind
}

// Parse reads every instruction by the grammar.
func (m *Module) Parse() *Index {
	x := &Index{Instrs: make([]Parsed, len(m.Instrs)), definitions: map[uint32]int{}, sets: map[uint32]*grammar.Kind{}}
	// A misplaced type or import must still decide how the instructions before it are read.
	for i, in := range m.Instrs {
		x.Instrs[i].Instr = in
		e, at := in.Op.Entry(), 0
		if e == nil || !e.HasResult() {
			continue
		}
		if e.HasType() {
			at = 1
		}
		if _, defined := x.definitions[in.Word(at)]; defined || at >= len(in.Words) {
			continue
		}
		x.definitions[in.Words[at]] = i
		if in.Op == grammar.OpExtInstImport {
			name, _ := String(in.Words[1:])
			if set := grammar.Find(name); set != nil && strings.Contains(name, ".") {
				x.sets[in.Words[0]] = set
			}
		}
	}
	for i := range x.Instrs {
		p := &x.Instrs[i]
		p.Operands = make([]Operand, 0, min(len(p.Words), 8))
		r := operandReader{x, p, p.Words}
		if e := p.Op.Entry(); e == nil {
			p.Fault = UnknownOpcode
		} else if r.list(e.Operands); len(r.rest) > 0 {
			r.fail(ExtraWords, nil)
		}
		r.raw()
	}
	return x
}

// Definition is the index of the first instruction that defines an id.
func (x *Index) Definition(id uint32) (i int, ok bool) {
	i, ok = x.definitions[id]
	return i, ok
}

// Defining is the first instruction that defines an id. For an id that has none it is an OpNop.
func (x *Index) Defining(id uint32) Instr {
	if i, ok := x.definitions[id]; ok {
		return x.Instrs[i].Instr
	}
	return Instr{}
}

// TypeOf is the declaration of a value's type, or an OpNop.
func (x *Index) TypeOf(value uint32) Instr {
	if in := x.Defining(value); in.Op.Entry().HasType() {
		return x.Defining(in.Words[0])
	}
	return Instr{}
}

func numberTypeOf(declaration Instr) numberType {
	switch declaration.Op {
	case grammar.OpTypeInt:
		return numberType{bits: declaration.Word(1), signed: declaration.Word(2) != 0}
	case grammar.OpTypeFloat:
		// One with an encoding of its own, such as bfloat16, is spelled as its bits.
		return numberType{bits: declaration.Word(1), float: len(declaration.Words) == 2}
	}
	return numberType{}
}

type operandReader struct {
	index *Index
	in    *Parsed
	rest  []uint32
}

func (r *operandReader) fail(fault Fault, kind *grammar.Kind) {
	if r.in.Fault == NoFault {
		r.in.Fault, r.in.FaultKind = fault, kind
	}
}

func (r *operandReader) take(operand Operand, n int) {
	if n > len(r.rest) {
		r.fail(MissingOperand, operand.Kind)
		return
	}
	operand.Words, r.rest = r.rest[:n], r.rest[n:]
	r.in.Operands = append(r.in.Operands, operand)
}

func (r *operandReader) raw() {
	for len(r.rest) > 0 {
		r.take(Operand{}, 1)
	}
}

func (r *operandReader) list(places []grammar.Operand) {
	for _, place := range places {
		for again := true; again && r.in.Fault == NoFault && (len(r.rest) > 0 || !place.Optional); again = place.Repeated {
			r.one(place.Kind)
		}
	}
}

func (r *operandReader) one(kind *grammar.Kind) {
	switch {
	case r.in.Fault != NoFault:
	case len(r.rest) == 0:
		r.fail(MissingOperand, kind)
	case kind.Category == grammar.Composite:
		r.one(kind.Bases[0])
		r.one(kind.Bases[1])
	case kind.Category == grammar.ValueEnum, kind.Category == grammar.BitEnum:
		r.enumerant(kind)
	case kind.Name == "LiteralString":
		if _, n := String(r.rest); n > 0 {
			r.take(Operand{Kind: kind}, n)
		} else {
			r.fail(UnendedString, kind)
		}
	case kind.Name == "LiteralContextDependentNumber":
		r.number(kind, r.index.Defining(r.in.Words[0]))
	case kind.Name == "LiteralInteger" && r.in.Op == grammar.OpSwitch:
		r.number(kind, r.index.TypeOf(r.in.Words[0]))
	case kind.Name == "LiteralExtInstInteger":
		r.extended(kind)
	case kind.Name == "LiteralSpecConstantOpInteger":
		r.specOperation(kind)
	default:
		r.take(Operand{Kind: kind}, 1)
	}
}

func (r *operandReader) enumerant(kind *grammar.Kind) {
	word := r.rest[0]
	var entries []*grammar.Entry
	if kind.Category == grammar.ValueEnum || word == 0 {
		entries = append(entries, kind.ByValue(word))
	} else {
		for ; word != 0; word &= word - 1 {
			entries = append(entries, kind.ByValue(word&-word))
		}
	}
	if slices.Contains(entries, nil) {
		r.fail(UnknownEnumerant, kind)
		return
	}
	r.take(Operand{Kind: kind, Entries: entries}, 1)
	for _, e := range entries {
		r.list(e.Operands)
	}
}

func (r *operandReader) number(kind *grammar.Kind, declaration Instr) {
	if t := numberTypeOf(declaration); t.bits > 0 {
		r.take(Operand{Kind: kind, number: t}, int((t.bits-1)/32+1))
	} else {
		r.raw()
	}
}

func (r *operandReader) extended(kind *grammar.Kind) {
	set := r.index.sets[r.in.Words[2]]
	if e := set.ByValue(r.rest[0]); e != nil {
		r.take(Operand{Kind: kind, Entries: []*grammar.Entry{e}}, 1)
		if r.list(e.Operands); len(r.rest) > 0 {
			r.fail(ExtraWords, nil)
		}
		return
	}
	r.take(Operand{Kind: kind}, 1)
	var name string
	if imported := r.index.Defining(r.in.Words[2]); imported.Op == grammar.OpExtInstImport {
		name, _ = String(imported.Words[1:])
	}
	switch {
	case strings.HasPrefix(name, "NonSemantic."): // Such a set takes only ids.
	case set != nil:
		r.fail(UnknownEnumerant, set)
	default:
		r.raw()
	}
}

func (r *operandReader) specOperation(kind *grammar.Kind) {
	e := grammar.Find("Op").ByValue(r.rest[0])
	if e == nil || !e.HasType() || e.Value == uint32(grammar.OpSpecConstantOp) {
		r.fail(UnknownEnumerant, kind)
		return
	}
	r.take(Operand{Kind: kind, Entries: []*grammar.Entry{e}}, 1)
	r.list(e.Operands[2:])
}
