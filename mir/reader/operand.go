package reader

import (
	"errors"
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/ascii"
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

func (r *funcReader) operand() (o mir.Operand) {
	var targetFlags string
	if r.token("target-flags(") {
		targetFlags = r.balanced(")")
		r.expect(")", "after the target's flags")
		r.skip()
	}
	switch start := r.cursor; {
	case r.atRegister():
		o = r.register()
	case r.accept("%bb."):
		o = mir.Label(r.blockName())
	case r.accept("@"):
		o = mir.Global(r.global(start))
		o.Imm = r.offset()
	case r.accept("&"):
		o = mir.Symbol(r.name())
		o.Imm = r.offset()
	case r.peek() == '!':
		o = mir.Metadata(r.metadataOperand())
	default:
		if slot := r.frameObject(); slot != nil {
			o = mir.FrameIndex(slot)
		} else {
			o = r.literal()
		}
	}
	o.TargetFlags = targetFlags
	return o
}

// literal takes an integer, or else whatever stands before the next comma. An integer with a comment
// is one of inline assembly's flags, and keeps it.
func (r *funcReader) literal() mir.Operand {
	start := r.cursor
	text := r.balanced(",{}")
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return mir.Imm(n)
	}
	if n, err := strconv.ParseUint(text, 10, 64); err == nil {
		return mir.Imm(int64(n))
	}
	if text == "" {
		start.fail("expected an operand")
	}
	if (ascii.IsDigit(text[0]) || text[0] == '-') && !strings.HasSuffix(text, "*/") {
		start.fail("expected an integer of at most 64 bits, and then ',' or the end of the line")
	}
	if !strings.ContainsAny(text, "(\"") && strings.ContainsAny(text[1:], "$%") && !strings.HasSuffix(text, "*/") {
		start.fail("expected a register's flag such as killed or implicit, found '%.40s'", strings.Fields(text)[0])
	}
	return mir.Literal(text)
}

func (r *funcReader) offset() int64 {
	sign := ""
	if r.token("-") {
		sign = "-"
	} else if !r.token("+") {
		return 0
	}
	r.skip()
	start := r.cursor
	n, err := strconv.ParseInt(sign+r.word(""), 10, 64)
	if err != nil {
		start.fail("expected an offset")
	}
	return n
}

// quoted takes a string, in which \5C and \\ are both a backslash.
func (r *funcReader) quoted() string {
	start := r.cursor
	var text []byte
	for r.at++; !r.accept(`"`); r.at++ {
		c := r.peek()
		if r.atEnd() || c == '\n' {
			start.fail("this quote is not closed on its line")
		}
		if c == '\\' {
			escape := r.text[r.at+1 : min(r.at+3, len(r.text))]
			if n, err := strconv.ParseUint(escape, 16, 8); err == nil && len(escape) == 2 {
				c, r.at = byte(n), r.at+2
			} else if strings.HasPrefix(escape, `\`) {
				r.at++
			}
		}
		text = append(text, c)
	}
	return string(text)
}

func (r *funcReader) name() string {
	if r.peek() == '"' {
		return r.quoted()
	}
	return r.word(nameCharacters)
}

func (r *funcReader) global(start cursor) *ir.Global {
	if g := r.IR.Lookup(r.name()); g != nil {
		return g
	}
	if r.unnamed == nil {
		r.unnamed = map[string]*ir.Global{}
		for _, g := range r.IR.Globals() {
			r.unnamed[g.String()] = g
		}
	}
	spelled := r.text[start.at:r.at]
	if r.unnamed[spelled] == nil {
		start.fail("the IR of this file has no %s", spelled)
	}
	return r.unnamed[spelled]
}

// frameObject takes %stack.N or %fixed-stack.N, or returns nil.
func (r *funcReader) frameObject() *mir.FrameObject {
	start := r.cursor
	fixed := r.accept("%fixed-stack.")
	if !fixed && !r.accept("%stack.") {
		return nil
	}
	id, _ := r.numbered()
	slot := r.objects[objectName{fixed, id}]
	if slot == nil {
		start.fail("there is no stack object %s", r.text[start.at:r.at])
	}
	return slot
}

func (r *funcReader) metadataOperand() ir.Metadata {
	start := r.cursor
	text := r.balanced(",{}")
	if md := r.known[text]; md != nil {
		return md
	}
	md, err := r.metadata(text)
	if mistake := (*diag.Error)(nil); errors.As(err, &mistake) {
		start.fail("%s", mistake.Message)
	}
	if node, ok := md.(*ir.MDNode); ok && !node.IsInline() {
		r.nodes = append(r.nodes, node)
	}
	r.known[text] = md
	return md
}

func (r *funcReader) debugLocation() *ir.MDNode {
	r.skip()
	start := r.cursor
	node, _ := r.metadataOperand().(*ir.MDNode)
	if !node.Is("DILocation") {
		start.fail("expected a DILocation")
	}
	return node
}

var registerFlags = [...]struct {
	word  string
	flags mir.RegFlags
}{
	{"implicit", mir.Implicit}, {"renamable", mir.Renamable}, {"killed", mir.Killed}, {"implicit-def", mir.Implicit | mir.Defines},
	{"dead", mir.Dead}, {"undef", mir.Undef}, {"def", mir.Defines}, {"internal", mir.Internal},
	{"early-clobber", mir.EarlyClobber}, {"debug-use", 0},
}

func (r *funcReader) registerFlag() (mir.RegFlags, bool) {
	start := r.cursor
	word := r.word(nameCharacters)
	for _, flag := range registerFlags {
		if word == flag.word {
			r.skip()
			return flag.flags, true
		}
	}
	r.cursor = start
	return 0, false
}

func (r *funcReader) atRegister() bool {
	start := r.cursor
	defer func() { r.cursor = start }()
	if r.accept("%") {
		kind, _, isOther := strings.Cut(r.word("-."), ".")
		return !isOther || !strings.Contains(" bb stack fixed-stack const jump-table ir ir-block subreg ", " "+kind+" ")
	}
	_, flagged := r.registerFlag()
	return flagged || r.peek() == '$' || r.word("") == "_"
}

func (r *funcReader) register() (o mir.Operand) {
	for flags, more := r.registerFlag(); more; flags, more = r.registerFlag() {
		o.Flags |= flags
	}
	switch start := r.cursor; {
	case r.accept("$"):
		o.Reg = r.physical()
	case r.accept("%"):
		o.Reg = r.virtual()
	case !r.accept("_"):
		start.fail("expected a register")
	}
	if o.Reg.IsVirtual() && r.accept(".") {
		o.SubReg = r.word("")
	}
	if o.Reg.IsVirtual() && !strings.HasPrefix(r.rest(), "::") && r.accept(":") {
		r.skip()
		o.Reg.Class = r.word("")
	}
	if r.token("(") {
		o.Text = "(" + r.balanced(")") + ")"
		r.expect(")", "after the register's type or tie")
	}
	return o
}

func (r *funcReader) physical() *mir.Reg {
	start := r.cursor
	name := r.word("")
	if name == "noreg" {
		return nil
	}
	if !r.target.IsRegister(name) {
		start.fail("there is no register $%s", name)
	}
	return r.module.Physical(name)
}

func (r *funcReader) virtual() *mir.Reg {
	start := r.cursor
	name := r.word("-$")
	if name == "" || ascii.IsDigit(name[0]) {
		number, err := strconv.Atoi(name)
		if err != nil || number > maxNumber {
			start.fail("expected a register's name, or a number from 0 to %d", maxNumber)
		}
		return r.numberedReg(number)
	}
	if r.regs[name] == nil {
		r.regs[name] = r.f.NumberedReg(0, "")
		r.namedRegs = append(r.namedRegs, r.regs[name])
	}
	return r.regs[name]
}

func (r *funcReader) numberedReg(number int) *mir.Reg {
	name := strconv.Itoa(number)
	if r.regs[name] == nil {
		r.regs[name] = r.f.NumberedReg(number, "")
	}
	return r.regs[name]
}
