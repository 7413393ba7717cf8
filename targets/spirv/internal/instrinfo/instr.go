package instrinfo

// In machine IR an instruction has its result first, then the result's type, then the other operands:
//
//	%5:id = nsw OpIAdd %1, %3, %4
//
// Types and constants are instructions too. A global or a function is named as in IR, until it is printed.

import (
	"strconv"
	"strings"
	"sync"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// The classes of registers.
const (
	TypeClass = "type"
	IDClass   = "id"
)

var opcodes = sync.OnceValue(func() map[grammar.Op]*mir.Opcode {
	table := map[grammar.Op]*mir.Opcode{}
	for _, e := range grammar.Find("Op").Entries {
		op := grammar.Op(e.Value)
		table[op] = &mir.Opcode{Name: e.Name, Info: op}
		switch op {
		case grammar.OpBranch, grammar.OpBranchConditional, grammar.OpSwitch:
			table[op].Traits = mir.Terminator | mir.Barrier | mir.Branch
		case grammar.OpReturn, grammar.OpReturnValue, grammar.OpUnreachable:
			table[op].Traits = mir.Terminator | mir.Barrier
		case grammar.OpFunctionCall:
			table[op].Traits = mir.IsCall
		}
	}
	return table
})

// Opcode is op as machine IR has it.
func Opcode(op grammar.Op) *mir.Opcode { return opcodes()[op] }

// OpOf is OpNop for a pseudo-instruction.
func OpOf(in *mir.Instr) grammar.Op {
	op, _ := in.Op.Info.(grammar.Op)
	return op
}

// Info is what an instruction carries besides its operands.
type Info struct {
	// From is the IR that it was made for, the first cause first.
	From []ir.Entity
	// Why is empty unless the run is recording.
	Why []passes.Remark
	// Global is what an OpVariable or OpFunction stands for, and Refers are the globals in its initializer.
	Global *ir.Global
	Refers []*ir.Global
	// Struct is set on an OpTypeStruct that must not be merged with one of the same members: a named or a packed one.
	Struct *ir.Type
	// Type is that of a PHI's result.
	Type *mir.Reg
	// Widened says that it works on a wider integer than the IR does.
	Widened bool
}

// InfoOf is never nil.
func InfoOf(in *mir.Instr) *Info {
	if in.Info == nil {
		in.Info = &Info{}
	}
	return in.Info.(*Info)
}

// Word is a literal of one word.
func Word(n uint64) mir.Operand { return mir.Imm(int64(uint32(n))) }

// Number is a literal of an IR type, such as "i64 -1". bits are those of a number of up to 64 bits.
func Number(c *ir.Const, bits uint64) mir.Operand {
	return mir.Operand{Kind: mir.LiteralOperand, Text: c.Type().String() + " " + c.String(), Imm: int64(bits)}
}

// Enumerant is a value of a kind of operand, or a mask of those that are named. No name gives None.
func Enumerant(kind string, names ...string) mir.Operand {
	o := mir.Literal(strings.Join(names, "|"))
	if len(names) == 0 {
		o.Text = "None"
	}
	for _, name := range names {
		o.Imm |= int64(grammar.Value(kind, name))
	}
	return o
}

// String is a literal string.
func String(s string) mir.Operand { return mir.Literal(strconv.QuoteToASCII(s)) }

// AppendLiteral appends the words of an operand that Word, Number, Enumerant or String made.
func AppendLiteral(list []uint32, o mir.Operand) []uint32 {
	if s, err := strconv.Unquote(o.Text); err == nil {
		return words.AppendString(list, s)
	}
	list = append(list, uint32(o.Imm))
	t, _, _ := strings.Cut(o.Text, " ")
	if bits, _ := strconv.Atoi(strings.TrimPrefix(t, "i")); bits > 32 || t == "double" {
		list = append(list, uint32(o.Imm>>32))
	}
	return list
}

// Decoration is the operands of an OpDecorate.
func Decoration(target *mir.Reg, name string, operands ...mir.Operand) []mir.Operand {
	return append([]mir.Operand{mir.Use(target), Enumerant("Decoration", name)}, operands...)
}

// Explain reports a remark, and keeps it with the instruction for the Module view.
func Explain(run *passes.Run, in *mir.Instr, kind passes.RemarkKind, code string, args ...passes.Arg) {
	if run.Recording() {
		run.Remark(kind, code, args...)
		InfoOf(in).Why = append(InfoOf(in).Why, run.Report.Remarks[len(run.Report.Remarks)-1])
	}
}

// Key is equal for two instructions that one can stand for.
type Key struct {
	op       grammar.Op
	identity *ir.Type
	operands string
}

// KeyOf takes the operands after the result. Their registers must have numbers of one series.
func KeyOf(op grammar.Op, identity *ir.Type, operands []mir.Operand) Key {
	var text []byte
	var literal []uint32
	for _, o := range operands {
		switch o.Kind {
		case mir.RegOperand:
			text = strconv.AppendInt(append(text, '%'), int64(o.Reg.Number), 32)
		case mir.GlobalOperand:
			text = append(append(text, o.Global.String()...), 0)
		default:
			literal = AppendLiteral(literal[:0], o)
			for _, word := range literal {
				text = strconv.AppendUint(append(text, ' '), uint64(word), 32)
			}
		}
	}
	return Key{op, identity, string(text)}
}
