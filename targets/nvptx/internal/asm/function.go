package asm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// registerFile is how the registers of a class are declared and spelled.
type registerFile struct{ class, kind, prefix string }

var registerFiles = [...]registerFile{{ptx.Predicate, ".pred", "%p"}, {ptx.Bits16, ".b16", "%rs"}, {ptx.Bits32, ".b32", "%r"}, {ptx.Bits64, ".b64", "%rd"}}

func fileOf(r *mir.Reg) int {
	return slices.IndexFunc(registerFiles[:], func(file registerFile) bool { return file.class == r.Class })
}

type funcPrinter struct {
	*printer
	*mir.Writer
	f *mir.Func
	// number is the function's place in the module.
	number    string
	registers map[*mir.Reg]string
	// lastLocation is the directive that is in force.
	lastLocation string
}

func (p *printer) function(f *mir.Func, number int) *ir.Listing {
	w := &funcPrinter{printer: p, Writer: mir.NewWriter(f), f: f, number: strconv.Itoa(number), registers: map[*mir.Reg]string{}}
	p.defined[f.IR.Global()] = true
	w.Line()
	w.Line(p.prototype(f.IR.Global(), f.IR, func(line string, param *ir.Param) {
		if param == nil {
			w.Line(line)
			return
		}
		name := p.abi.ParamName(f.IR, param.Index())
		at := strings.LastIndex(line, name)
		w.Text(line[:at]).Name(name, param).Line(line[at+len(name):])
	}))
	if p.abi.IsKernel(f.IR) {
		for _, directive := range p.launchDirectives(f.IR) {
			w.Line(directive)
		}
	}
	w.Line("{")
	w.depot()
	w.declareRegisters()
	if f.Frame.Size > 0 {
		w.Line("\tmov.b", p.pointerBits, "\t%SPL, __local_depot", w.number, ";")
		w.Line("\tcvta.local.u", p.pointerBits, "\t%SP, %SPL;")
	}
	for _, b := range f.Blocks {
		w.block(b)
	}
	w.Line("}")
	return w.Listing()
}

// depot declares the frame, and says in comments what is in it.
func (w *funcPrinter) depot() {
	frame := &w.f.Frame
	if frame.Size > 0 {
		w.Line("\t.local .align ", decimal(frame.Align), " .b8 __local_depot", w.number, "[", decimal(frame.Size), "];")
	}
	for _, o := range frame.Objects {
		name := o.String()
		if o.Name != "" {
			name = ir.Spell('%', o.Name)
		}
		if o.Kind == mir.VariableSized {
			w.Text("\t//   ").Name(name, o).Text(" has a variable size, and lies outside the depot")
		} else {
			w.Text("\t//   ").Name(name, o).Text(" at ").Int(o.Offset).Text(", size ", decimal(o.Size), ", align ", decimal(o.Align))
		}
		w.End(o)
	}
	if frame.Size > 0 {
		w.Line("\t.reg .b", w.pointerBits, " %SP, %SPL;")
	}
}

// declareRegisters numbers the registers of each class from 1, in the order of the text.
func (w *funcPrinter) declareRegisters() {
	var counts [len(registerFiles)]int
	for in := range w.f.Instrs() {
		for _, o := range in.Operands {
			if o.Reg.IsVirtual() && w.registers[o.Reg] == "" && !in.Op.Is(mir.IsDebug) {
				file := fileOf(o.Reg)
				counts[file]++
				w.registers[o.Reg] = registerFiles[file].prefix + strconv.Itoa(counts[file])
			}
		}
	}
	for i, file := range registerFiles {
		if counts[i] > 0 {
			w.Text("\t.reg ", file.kind, " ", file.prefix, "<").Int(int64(counts[i] + 1)).Line(">;")
		}
	}
	w.Line()
}

func (w *funcPrinter) label(b *mir.Block) string {
	return "$L__BB" + w.number + "_" + strconv.Itoa(b.Number)
}

func (w *funcPrinter) block(b *mir.Block) {
	if w.Name(w.label(b), b).Text(":"); b.Name != "" {
		w.Text("\t// ", ir.Spell('%', b.Name))
	}
	w.End(b)
	for in := range b.Instrs() {
		if in.Op == mir.LifetimeStart || in.Op == mir.LifetimeEnd {
			continue
		}
		if location := w.location(in.DebugLoc); location != "" && location != w.lastLocation && !in.Op.Is(mir.IsDebug) {
			w.lastLocation = location
			w.Line("\t", location)
		}
		w.Text("\t")
		w.instr(in)
		w.End(in)
	}
}

func (w *funcPrinter) instr(in *mir.Instr) {
	mnemonic := in.Op.Name
	switch in.Op {
	case mir.Phi:
		w.run.Unsupported(in, "PHI in the printer of PTX: run phi-node-elimination first")
	case mir.DbgValue:
		w.debugValue(in)
		return
	case mir.InlineAsm:
		w.inlineAsm(in)
		return
	case ptx.CallStart:
		w.Text("{")
		return
	case ptx.CallEnd:
		w.Text("}")
		return
	case ptx.Declare:
		w.Text(in.Operands[0].Text, ";")
		return
	case mir.Copy:
		mnemonic = "mov" + registerFiles[fileOf(in.Result())].kind
	}
	shape, ok := in.Info.(ptx.Shape)
	if !ok {
		shape = ptx.Shape("!" + strings.TrimSuffix(strings.Repeat("?, ", len(in.Operands)), ", "))
	}
	rest := in.Operands
	for i, c := range []byte(shape) {
		switch c {
		case '!':
			if w.Text(mnemonic); i+1 < len(shape) {
				w.Text("\t")
			}
		case '^':
			w.Text("@")
		case '?':
			w.operand(in, rest[0])
			rest = rest[1:]
		case '@':
			w.Text("[")
			if w.operand(in, rest[0]); rest[1].Imm != 0 || rest[1].Slot != nil {
				w.Text("+")
				w.operand(in, rest[1])
			}
			w.Text("]")
			rest = rest[2:]
		default:
			w.Text(string(shape[i : i+1]))
		}
	}
	w.Text(";")
}

func (w *funcPrinter) operand(in *mir.Instr, o mir.Operand) {
	switch o.Kind {
	case mir.RegOperand:
		switch {
		case o.Reg.IsVirtual():
			w.Reg(w.registers[o.Reg], o.Reg)
		case o.Reg.Name == ptx.VRFrameLocal:
			w.Text("%SPL")
		default:
			w.Text("%SP")
		}
	case mir.ImmOperand:
		if o.Slot != nil {
			w.Name(strconv.FormatInt(o.Imm, 10), o.Slot)
		} else {
			w.Int(o.Imm)
		}
	case mir.BlockOperand:
		w.Name(w.label(o.Block), o.Block)
	case mir.GlobalOperand:
		w.Text(w.symbol(o.Global))
	case mir.FrameOperand:
		w.run.Unsupported(in, "frame index in the printer of PTX: run nvptx-prolog-epilog first")
	default:
		w.Text(o.Text)
	}
}

// debugValue is a comment: passlens writes no DWARF.
func (w *funcPrinter) debugValue(in *mir.Instr) {
	where := in.Operands[0]
	variable, _ := in.Operands[2].Metadata.(*ir.MDNode)
	w.Text("// DEBUG_VALUE: ", plain(variable.Text("name")), " <- ")
	if expression, _ := in.Operands[3].Metadata.(*ir.MDNode); expression != nil && len(expression.Words) > 0 {
		w.Text("[", strings.Join(expression.Words, " "), "] ")
	}
	switch {
	case where.Kind == mir.RegOperand && (where.Reg == nil || where.Reg.IsVirtual() && w.registers[where.Reg] == ""):
		w.Text("undef")
	case in.Operands[1].Kind == mir.ImmOperand:
		w.Text("[")
		w.operand(in, where)
		w.Text("]")
	default:
		w.operand(in, where)
	}
}

func (w *funcPrinter) inlineAsm(in *mir.Instr) {
	w.Text("// begin inline asm\n\t")
	for text := in.Operands[0].Text; text != ""; {
		before, rest, _ := strings.Cut(text, "$")
		if w.Text(before); strings.HasPrefix(rest, "{") {
			var index string
			index, text, _ = strings.Cut(rest[1:], "}")
			n, _ := strconv.Atoi(index)
			w.operand(in, in.Operands[n+1])
		} else {
			w.Text(rest[:min(len(rest), 1)])
			text = strings.TrimPrefix(rest, "$")
		}
	}
	w.Text("\n\t// end inline asm")
}
