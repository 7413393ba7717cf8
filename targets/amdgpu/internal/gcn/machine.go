package gcn

import (
	"strconv"
	"strings"
	"sync"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/isa"
)

// Phys is the physical register that r names. It is NoReg for a virtual one and for nil.
func Phys(r *mir.Reg) Reg {
	if r == nil || r.Name == "" {
		return NoReg
	}
	if r.Code == 0 {
		parsed, _ := ParseReg(r.Name)
		r.Code = uint32(parsed)
	}
	return Reg(r.Code)
}

// In is r as the instructions of f name it. NoReg gives nil.
func (r Reg) In(f *mir.Func) *mir.Reg {
	if r == NoReg {
		return nil
	}
	known := Info(f).named
	named := known[r]
	if named == nil {
		named = f.Module().Physical(r.String())
		named.Code, known[r] = uint32(r), named
	}
	return named
}

// Class names the class of virtual registers of a bank and a width, such as sgpr_64 or vreg_64_align2.
func (st *Subtarget) Class(bank Bank, width int) string {
	bits := strconv.Itoa(32 * width)
	switch {
	case bank == Scalar || width == 1:
		return banks[bank].name + "_" + bits
	case st.UnifiedVGPRs:
		bits += "_align2"
	}
	return banks[bank].short + "reg_" + bits
}

// ParseClass gives the bank and the width of any of LLVM's classes. Those that take VGPRs or AGPRs count as Vector.
func ParseClass(class string) (bank Bank, width int) {
	switch {
	case strings.HasPrefix(class, "v"), strings.HasPrefix(class, "av"):
		bank = Vector
	case strings.HasPrefix(class, "a"):
		bank = Accumulator
	}
	for part, rest := "", class; rest != ""; {
		// A failure of Atoi allocates.
		if part, rest, _ = strings.Cut(rest, "_"); part == "" || part[0] > '9' {
			continue
		}
		if bits, err := strconv.Atoi(part); err == nil {
			return bank, max(ceilDiv(bits, 32), 1)
		}
	}
	return bank, 1
}

// SubReg names width registers of a tuple, from its first-th: sub2_sub3.
func SubReg(first, width int) string {
	parts := make([]string, width)
	for i := range parts {
		parts[i] = "sub" + strconv.Itoa(first+i)
	}
	return strings.Join(parts, "_")
}

// ParseSubReg is the inverse of SubReg. A half counts as its whole register, and no name has a width of 0.
func ParseSubReg(name string) (first, width int) {
	if name == "" {
		return 0, 0
	}
	digits, _, _ := strings.Cut(strings.TrimPrefix(name, "sub"), "_")
	first, _ = strconv.Atoi(digits)
	return first, max(strings.Count(name, "sub"), 1)
}

var opcodes = sync.OnceValue(func() map[string]*mir.Opcode {
	byName := map[string]*mir.Opcode{}
	for _, info := range isa.All() {
		op := &mir.Opcode{Name: info.Name, Traits: traitsOf(info.Name), Info: info}
		if info.Is("load") {
			op.Traits |= mir.MayLoad
		}
		if info.Is("store") {
			op.Traits |= mir.MayStore
		}
		byName[info.Name] = op
	}
	return byName
})

// Op is the opcode that LLVM has under a name. If isa lists it, its Info is the *isa.Info and it compares with ==.
// Any other is made afresh, with the traits that its name shows.
func Op(name string) *mir.Opcode {
	if op := opcodes()[name]; op != nil {
		return op
	}
	return &mir.Opcode{Name: name, Traits: traitsOf(name)}
}

// Describe is what isa says of an opcode, or nil.
func Describe(op *mir.Opcode) *isa.Info {
	info, _ := op.Info.(*isa.Info)
	return info
}

// IsInline reports whether a number fits an operand, so that it needs no word of its own after the instruction.
func IsInline(n int64) bool { return n >= -16 && n <= 64 }

// Spell is a physical register as assembly has it, and a virtual one as MIR does.
func Spell(r *mir.Reg) string {
	if r.IsVirtual() {
		return r.String()
	}
	return Phys(r).Asm()
}

func hasAnyPrefix(name, prefixes string) bool {
	for prefix := range strings.FieldsSeq(prefixes) {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

const returnOpcodes = "S_ENDPGM SI_RETURN SI_TCRETURN S_SETPC_B64_return SI_CS_CHAIN_TC SI_WHOLE_WAVE_FUNC_RETURN"

// IsReturn reports whether an opcode leaves the function.
func IsReturn(op *mir.Opcode) bool { return op.Is(mir.Barrier) && hasAnyPrefix(op.Name, returnOpcodes) }

func traitsOf(name string) (traits mir.Traits) {
	switch {
	case hasAnyPrefix(name, returnOpcodes+" S_SETPC_B64"):
		traits = mir.Terminator | mir.Barrier
	case name == "S_BRANCH":
		traits = mir.Terminator | mir.Barrier | mir.Branch
	case name == "SI_IF", name == "SI_ELSE", name == "SI_LOOP",
		hasAnyPrefix(name, "S_CBRANCH_ SI_BR_UNDEF SI_WATERFALL_LOOP SI_NON_UNIFORM_BRCOND S_SUBVECTOR_LOOP"):
		traits = mir.Terminator | mir.Branch
	case strings.HasSuffix(name, "_term"), strings.HasSuffix(name, "_TERMINATOR"):
		traits = mir.Terminator
	}
	if hasAnyPrefix(name, "SI_CALL SI_TCRETURN S_SWAPPC_B64 S_CALL_B64") {
		traits |= mir.IsCall
	}
	if hasAnyPrefix(name, "SI_ KILL BUNDLE ADJCALLSTACK") {
		traits |= mir.Pseudo
	}
	return traits
}
