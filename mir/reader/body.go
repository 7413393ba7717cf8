package reader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/ascii"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// skip moves over blanks and comments, up to the end of the line.
func (r *funcReader) skip() {
	for r.skipBlanks(); strings.HasPrefix(r.rest(), "/*"); r.skipBlanks() {
		end := strings.Index(r.rest(), "*/")
		if end < 0 {
			r.fail("this comment is never closed")
		}
		r.advance(end + len("*/"))
	}
	if r.peek() == ';' {
		r.at += len(r.restOfLine())
	}
}

func (r *funcReader) atLineEnd() bool {
	r.skip()
	return r.atEnd() || r.peek() == '\n'
}

// nextLine moves to the next thing that is not white space, and reports whether there is one.
func (r *funcReader) nextLine() bool {
	for r.atLineEnd() && r.accept("\n") {
	}
	return !r.atEnd()
}

func (r *funcReader) token(text string) bool {
	r.skip()
	return r.accept(text)
}

func (r *funcReader) expect(text, where string) {
	if !r.token(text) {
		r.fail("expected '%s' %s", text, where)
	}
}

func (r *funcReader) expectLineEnd() {
	if !r.atLineEnd() {
		r.fail("expected the end of the line")
	}
}

// word takes letters, digits, underscores and the characters of also.
func (r *funcReader) word(also string) string {
	start := r.at
	for c := r.peek(); ascii.IsWord(c) || strings.IndexByte(also, c) >= 0; c = r.peek() {
		r.at++
	}
	return r.text[start:r.at]
}

// nameCharacters may stand in the name of a block, a stack object or a global.
const nameCharacters = "-.$"

// numbered takes the number of a block or a stack object, and the name that may follow it.
func (r *funcReader) numbered() (number int, name string) {
	start := r.cursor
	digits, name, _ := strings.Cut(r.word(nameCharacters), ".")
	number, err := strconv.Atoi(digits)
	if err != nil || number < 0 || number > maxNumber {
		start.fail("expected a number from 0 to %d", maxNumber)
	}
	return number, name
}

// body reads the labels first, so that a branch may name a later block.
func (r *funcReader) body(start cursor) {
	for r.cursor = start; r.nextLine(); r.at += len(r.restOfLine()) {
		if label := r.cursor; r.accept("bb.") {
			number, name := r.numbered()
			if r.blocks[number] != nil {
				label.fail("two blocks have the number %d", number)
			}
			r.blocks[number] = r.f.NewBlock(name, ir.LineOrigin(r.line))
		}
	}
	r.cursor = start
	if r.nextLine(); !strings.HasPrefix(r.rest(), "bb.") {
		r.fail("expected a block's label, such as bb.0:")
	}
	for i := range r.f.Blocks {
		r.block(i)
	}
}

func (r *funcReader) block(index int) {
	b := r.f.Blocks[index]
	if !r.accept("bb.") {
		r.fail("expected a block's label")
	}
	number, _ := r.numbered()
	if b.SetNumber(number); r.token("(") {
		b.Attributes = r.balanced(")")
		r.expect(")", "after the block's attributes")
	}
	r.expect(":", "after the block's label")
	r.expectLineEnd()
	listed := false
	var bundle *cursor
	for r.nextLine() && !strings.HasPrefix(r.rest(), "bb.") {
		switch start := r.cursor; {
		case r.accept("successors:"):
			listed = true
			r.list(func() { r.successor(b) })
		case r.accept("liveins:"):
			r.list(func() { r.liveIn(b) })
		case bundle != nil && r.accept("}"):
			bundle = nil
		default:
			in := r.instr()
			in.Bundled = bundle != nil
			b.Insert(in, nil)
			if bundle == nil && r.token("{") {
				bundle = &start
			}
		}
	}
	if bundle != nil {
		bundle.fail("this bundle is never closed")
	}
	if !listed {
		r.guessSuccessors(index)
	}
}

func (r *funcReader) list(item func()) {
	for more := !r.atLineEnd(); more; more = r.token(",") {
		item()
	}
	r.expectLineEnd()
}

func (r *funcReader) successor(b *mir.Block) {
	r.expect("%bb.", "and a block's number")
	b.AddSucc(r.blockName())
	if r.token("(") {
		r.balanced(")")
		r.expect(")", "after the probability")
	}
}

func (r *funcReader) blockName() *mir.Block {
	start := r.cursor
	number, _ := r.numbered()
	if r.blocks[number] == nil {
		start.fail("there is no block %%bb.%d", number)
	}
	return r.blocks[number]
}

func (r *funcReader) liveIn(b *mir.Block) {
	r.expect("$", "and a physical register")
	reg := r.physical()
	if reg == nil {
		r.fail("$noreg cannot be live")
	}
	if !r.token(":") {
		b.LiveIns = append(b.LiveIns, reg)
		return
	}
	r.skip()
	start := r.cursor
	mask, err := strconv.ParseUint(r.word(""), 0, 64)
	if err != nil {
		start.fail("expected a lane mask")
	}
	for _, part := range r.target.Lanes(reg.Name, mask) {
		b.LiveIns = append(b.LiveIns, r.module.Physical(part))
	}
}

// guessSuccessors gives a block that lists none the blocks that it names, and the one that it falls into.
func (r *funcReader) guessSuccessors(index int) {
	b, fallsThrough := r.f.Blocks[index], true
	for in := range b.Instrs() {
		for _, o := range in.Operands {
			if o.Kind == mir.BlockOperand && !in.Op.Is(mir.IsPhi) {
				b.AddSucc(o.Block)
			}
		}
		if !in.Op.Is(mir.IsDebug) {
			fallsThrough = !in.Op.Is(mir.Barrier)
		}
	}
	if fallsThrough && index+1 < len(r.f.Blocks) {
		b.AddSucc(r.f.Blocks[index+1])
	}
}

func (r *funcReader) instr() *mir.Instr {
	in := r.f.NewInstr(nil, ir.LineOrigin(r.line))
	if r.atRegister() {
		for more := true; more; more = r.token(",") {
			if r.skip(); !r.atRegister() {
				r.fail("expected a register")
			}
			in.Operands = append(in.Operands, r.register().With(mir.Defines))
		}
		r.expect("=", "after the registers that are defined")
	}
	var flags []string
	for in.Op == nil {
		r.skip()
		start := r.cursor
		switch word := r.word("-"); {
		case slices.Contains(strings.Fields(instrFlags), word):
			flags = append(flags, word)
		case word == "" || word[0] < 'A' || word[0] > 'Z':
			start.fail("expected an opcode")
		default:
			in.Op = r.opcode(word)
		}
	}
	in.Flags = strings.Join(flags, " ")
	if r.skip(); in.Op.Name == "CFI_INSTRUCTION" {
		in.Operands = append(in.Operands, mir.Literal(r.balanced("{}")))
	}
	for more := !r.atOperandsEnd(); more; more = r.token(",") {
		if r.token("debug-location ") {
			in.DebugLoc = r.debugLocation()
		} else {
			in.Operands = append(in.Operands, r.operand())
		}
	}
	if !r.atOperandsEnd() {
		r.fail("expected ',' before the next operand")
	}
	if r.accept("::") {
		in.Memory = r.memory()
	}
	return in
}

const instrFlags = "frame-setup frame-destroy nofpexcept nnan ninf nsz arcp contract afn reassoc nuw nsw nusw exact " +
	"nneg disjoint samesign inbounds unpredictable noconvergent"

func (r *funcReader) atOperandsEnd() bool {
	return r.atLineEnd() || r.peek() == '{' || r.peek() == '}' || strings.HasPrefix(r.rest(), "::")
}

// memory takes the memory operands as text, in which stack objects get their new numbers.
func (r *funcReader) memory() string {
	r.skip()
	start := r.cursor
	text := r.balanced("{}")
	if text == "" {
		r.fail("expected a memory operand")
	}
	end := r.cursor
	var renumbered strings.Builder
	for r.cursor = start; r.at < start.at+len(text); {
		if slot := r.frameObject(); slot != nil {
			renumbered.WriteString(slot.String())
		} else {
			renumbered.WriteByte(r.peek())
			r.at++
		}
	}
	r.cursor = end
	return renumbered.String()
}

// balanced takes text up to the end of the line, or to one of stops that is in no brackets or quotes.
func (r *funcReader) balanced(stops string) string {
	start, depth := r.cursor, 0
	for c := r.peek(); !r.atEnd() && c != '\n' && c != ';'; c = r.peek() {
		if depth == 0 && (strings.IndexByte(stops, c) >= 0 || strings.HasPrefix(r.rest(), "::")) {
			break
		}
		switch {
		case c == '"':
			r.quoted()
			continue
		case strings.HasPrefix(r.rest(), "/*") && strings.Contains(r.restOfLine(), "*/"):
			r.at += strings.Index(r.rest(), "*/") + 1
		case strings.HasPrefix(r.rest(), "!{"):
			r.at, depth = r.at+1, depth+1
		case c == '(' || c == '<':
			depth++
		case c == ')' || c == '>' || c == '}':
			depth--
		}
		r.at++
	}
	if depth != 0 {
		start.fail("the brackets of this operand do not match")
	}
	return strings.TrimRight(r.text[start.at:r.at], " \t")
}
