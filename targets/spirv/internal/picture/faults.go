package picture

import (
	"strconv"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// The faults that are told of one instruction and of a module are limited, since a file of noise has one in every word.
const (
	mostFaultsEach = 4
	mostFaults     = 5000
)

func (b *builder) compose(kind passes.RemarkKind, code string, args ...passes.Arg) passes.Remark {
	return b.run.Compose(kind, "spirv-module."+code, args...)
}

func (b *builder) fault(i int, code string, args ...passes.Arg) {
	out := &b.out.Instructions[i]
	if len(out.Faults) == mostFaultsEach {
		return
	}
	if b.faults++; b.faults == mostFaults+1 {
		b.moduleFault("too-many", passes.Count("limit", mostFaults, "fault"))
	} else if b.faults <= mostFaults {
		out.Faults = append(out.Faults, b.compose(passes.Fact, code, append(args, passes.Code("op", b.Instrs[i].Op.String()))...))
	}
}

func (b *builder) moduleFault(code string, args ...passes.Arg) {
	b.out.Faults = append(b.out.Faults, b.compose(passes.Fact, code, args...))
}

func (b *builder) checkModule() {
	m := b.module
	if m.Version&0xff != 0 || m.Version < grammar.Version(1, 0) || m.Version > grammar.Version(1, 6) {
		b.moduleFault("unknown-version", passes.Code("word", "0x"+strconv.FormatUint(uint64(m.Version), 16)))
	}
	offset, left := passes.Count("offset", b.offsetOf(len(b.Instrs)), ""), passes.Count("left", len(m.Rest), "byte")
	switch {
	case len(m.Rest) == 0:
	case len(m.Rest) < 4:
		b.moduleFault("odd-bytes", left)
	case m.Order().Uint32(m.Rest)>>16 == 0:
		b.moduleFault("zero-length", offset, left)
	default:
		b.moduleFault("cut-short", offset, left, passes.Count("length", 4*int(m.Order().Uint32(m.Rest)>>16), "byte"))
	}
	hasModel, forward := false, map[uint32]bool{}
	for i := range b.Instrs {
		switch in := &b.Instrs[i]; in.Op {
		case grammar.OpMemoryModel:
			if hasModel {
				b.fault(i, "second-model")
			}
			hasModel = true
		case grammar.OpTypeForwardPointer:
			forward[in.Word(0)] = true
		}
		b.checkWords(i)
		b.checkIDs(i, forward)
	}
	if !hasModel {
		b.moduleFault("no-model")
	}
}

func (b *builder) checkWords(i int) {
	switch in := &b.Instrs[i]; in.Fault {
	case words.UnknownOpcode:
		b.fault(i, "unknown-opcode", passes.Words("number", strconv.Itoa(int(in.Op))))
	case words.UnknownEnumerant:
		b.fault(i, "unknown-enumerant", passes.Code("kind", in.FaultKind.Name))
	case words.MissingOperand:
		b.fault(i, "missing-operand", passes.Code("kind", in.FaultKind.Name))
	case words.ExtraWords:
		b.fault(i, "extra-words")
	case words.UnendedString:
		b.fault(i, "unended-string")
	}
}

// checkIDs takes the pointer types that have been announced, and may be used before their definitions.
func (b *builder) checkIDs(i int, forward map[uint32]bool) {
	in := &b.Instrs[i]
	for _, operand := range in.Operands {
		if !operand.IsUse() && !operand.IsResult() {
			continue
		}
		id := operand.Words[0]
		at, defined := b.Definition(id)
		name := func() passes.Arg { return passes.Code("id", operand.String()) }
		switch {
		case operand.IsResult() && at != i:
			b.fault(i, "duplicate-id", name(), b.quote("first", at))
			b.fault(at, "redefined-id", name(), b.quote("second", i))
		case operand.IsResult():
			if id == 0 || id >= b.module.Bound {
				b.fault(i, "id-out-of-bounds", name(), passes.Words("bound", strconv.FormatUint(uint64(b.module.Bound), 10)))
			}
		case !defined:
			if len(b.module.Rest) == 0 { // Otherwise it is most likely in the part that is lost.
				b.fault(i, "undefined-id", name())
			}
		case at >= i && !forward[id] && !b.mayLookAhead(in, b.Instrs[at].Op):
			b.fault(i, "early-use", name())
		}
	}
}

func (b *builder) mayLookAhead(user *words.Parsed, definition grammar.Op) bool {
	return annotates(user.Op) || user.Op == grammar.OpPhi || b.isNonSemantic(user.Instr) ||
		definition == grammar.OpLabel || definition == grammar.OpFunction || user.Op.Entry().Class == "Graph"
}

// checkFunction checks the order of the instructions from an OpFunction up to end.
func (b *builder) checkFunction(first, end int) {
	blocks, inBlock := 0, false
	// past is the furthest that the block has got: variables come first, then phis, then the rest.
	const variables, phis, rest = 0, 1, 2
	past := variables
	for i := first + 1; i < end; i++ {
		in := b.Instrs[i].Instr
		switch h := b.homeOf(in); {
		case in.Op == grammar.OpLabel, in.Op == grammar.OpFunctionEnd:
			if inBlock {
				b.fault(i, "open-block")
			}
			blocks, inBlock, past = blocks+1, true, variables
		case in.Op == grammar.OpFunctionParameter:
			if blocks > 0 {
				b.fault(i, "late-parameter")
			}
		case !h.inBlocks:
			b.misplaced(i, h)
		case h.last == definitions: // Debug information may stand anywhere.
		case !inBlock:
			b.fault(i, "outside-block")
		case in.Op == grammar.OpVariable, in.Op == grammar.OpUntypedVariableKHR:
			if blocks > 1 || past > variables {
				b.fault(i, "late-variable")
			}
		case in.Op == grammar.OpPhi:
			if past > phis {
				b.fault(i, "late-phi")
			}
			past = max(past, phis)
		default:
			past, inBlock = rest, !isTerminator(in.Op)
		}
	}
	if b.Instrs[end-1].Op != grammar.OpFunctionEnd {
		b.fault(first, "open-function")
	}
}
