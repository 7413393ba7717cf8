package gcn

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/mir"
)

// SGPRStack is the stack of slots that may yet become lanes.
const SGPRStack = "sgpr-spill"

// Spill is what one of the SI_SPILL_*_SAVE and SI_SPILL_*_RESTORE pseudo-instructions does.
type Spill struct {
	// Value is the operand that is saved or restored.
	Value *mir.Operand
	Slot  *mir.FrameObject
	Save  bool
	// Scalar is false for VGPRs and AGPRs. WholeWave is a VGPR whose inactive lanes go too.
	Scalar, WholeWave bool
}

// SpillOf takes a spill's pseudo-instruction apart, and reports whether in is one.
func SpillOf(in *mir.Instr) (Spill, bool) {
	kind, ok := strings.CutPrefix(in.Op.Name, "SI_SPILL_")
	save := ok && strings.HasSuffix(kind, "_SAVE")
	if !ok || !save && !strings.HasSuffix(kind, "_RESTORE") || len(in.Operands) < 2 ||
		in.Operands[0].Kind != mir.RegOperand || in.Operands[1].Kind != mir.FrameOperand {
		return Spill{}, false
	}
	return Spill{&in.Operands[0], in.Operands[1].Slot, save, kind[0] == 'S', kind[0] == 'W'}, true
}

// BuildSpill builds the pseudo-instruction that saves a register of a bank to a slot of its size or, for a definition, restores it.
func BuildSpill(at *mir.Builder, bank Bank, value mir.Operand, slot *mir.FrameObject) *mir.Instr {
	f, action := at.Block().Parent(), "_SAVE"
	if value.IsDef() {
		action = "_RESTORE"
	}
	op := &mir.Opcode{Name: "SI_SPILL_" + "SVASS"[bank:bank+1] + strconv.Itoa(8*int(slot.Size)) + action, Traits: mir.Pseudo}
	exec, sp := mir.Use(Exec.In(f)).With(mir.Implicit), mir.Use(Info(f).SP.In(f))
	if bank == Vector || bank == Accumulator {
		return at.Instr(op, value, mir.FrameIndex(slot), sp, mir.Imm(0), exec)
	}
	return at.Instr(op, value, mir.FrameIndex(slot), exec, sp.With(mir.Implicit))
}
