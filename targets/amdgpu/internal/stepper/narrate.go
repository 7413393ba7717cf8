package stepper

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// codeMark encloses code in what the stepper says. A name may have backquotes in it, but not this.
const codeMark = "\x00"

func code(text string) string { return codeMark + strings.ReplaceAll(text, codeMark, "") + codeMark }

func sentence(text string) (phrases passes.Sentence) {
	for i, part := range strings.Split(text, codeMark) {
		if part != "" {
			phrases = append(phrases, passes.Phrase{Text: part, Code: i%2 == 1})
		}
	}
	return phrases
}

// describe names the lanes of a mask: "lanes 0–1", "all 64 lanes", "32 lanes".
func (s *stepper) describe(mask uint64) string {
	count, first := bits.OnesCount64(mask), bits.TrailingZeros64(mask)
	switch {
	case count == 0:
		return "no lane"
	case count == s.Lanes:
		return fmt.Sprintf("all %d lanes", count)
	case count == 1:
		return fmt.Sprintf("lane %d", first)
	case bits.Len64(mask) == first+count:
		return fmt.Sprintf("lanes %d–%d", first, first+count-1)
	}
	return fmt.Sprintf("%d lanes", count)
}

func (s *stepper) opening() string {
	value, register := code(s.value.Name), code(s.move.Register)
	says := value + " is to come back into " + register + "."
	switch {
	case s.move.Path == passes.Borrowed:
		says = "A long branch needs " + register + ", which is in use."
	case s.value.Role == passes.CalleeSaved && s.move.Store:
		says = "The caller's " + value + " is to be put away."
	case s.value.Role == passes.CalleeSaved:
		says = "The caller's " + value + " is to come back."
	case s.move.Store:
		says = value + " is in " + register + ", and is to be put away."
	}
	switch temp := code(s.move.Temporary); {
	case s.move.TemporaryLive:
		says += " It must pass through a VGPR. None is free, so " + temp + " is borrowed, and all its lanes are protected."
	case s.move.Temporary != "":
		says += " It must pass through a VGPR. " + temp + " is free in the active lanes, but other work items may need the rest, so those are protected."
	case s.move.Path == passes.ToLanes:
		says += " One instruction moves each word, and touches no other lane."
	}
	return says
}

// closing compares the last state with the first.
func (s *stepper) closing() string {
	first, last := s.States[0], s.States[len(s.States)-1]
	protects, intact := false, first.Exec == last.Exec
	for row, vector := range s.Vectors {
		for lane, bit := range vector.Protected {
			protects = protects || bit == '1'
			intact = intact && (bit == '0' || first.Vectors[row][lane] == last.Vectors[row][lane])
		}
	}
	switch {
	case !intact:
		return " That is all, and EXEC or a protected lane is not as it was."
	case protects:
		return " That is all: EXEC and every protected lane are as they were."
	}
	return " That is all."
}

// narrate says what an instruction has just done, given EXEC as it was before.
func (s *stepper) narrate(in *mir.Instr, before uint64) string {
	if sgpr, vgpr, lane, ok := s.laneMove(in); ok {
		activity := ""
		if s.Exec()>>lane&1 == 0 {
			activity = ", although that lane is inactive: this instruction ignores EXEC"
		}
		at := fmt.Sprintf("lane %d of %s", lane, code(spell(vgpr, 0)))
		if vgpr.IsDef() {
			return code(spell(sgpr, 0)) + " is written to " + at + activity + "."
		}
		return code(spell(sgpr, 0)) + " is read from " + at + activity + "."
	}
	if _, ok := s.ScratchAccess(in); ok {
		return s.narrateAccess(in)
	}
	name, result := in.Op.Name, gcn.Phys(in.Result())
	switch {
	case strings.HasPrefix(name, "S_NOT") && result.Overlaps(gcn.Exec):
		if s.Exec() == s.start {
			return "EXEC is inverted back to what it was."
		}
		return "EXEC is inverted, so the lanes that were inactive have their turn: " + s.describe(s.Exec()) + ". That overwrites SCC."
	case strings.Contains(name, "SAVEEXEC"):
		s.execCopy = result
		return "EXEC is saved in " + code(result.Asm()) + ", and set to " + s.describe(s.Exec()) + "."
	case result.Overlaps(gcn.Exec) && in.Operands[1].Kind == mir.RegOperand:
		return "EXEC is put back from " + code(gcn.Phys(in.Operands[1].Reg).Asm()) + "."
	case result.Overlaps(gcn.Exec):
		return "EXEC is set to " + s.describe(s.Exec()) + " in place of " + s.describe(before) + ", so that memory is reached by just the lanes that are needed."
	case len(in.Operands) > 1 && strings.HasPrefix(name, "S_MOV") && gcn.Phys(in.Operands[1].Reg).Overlaps(gcn.Exec):
		s.execCopy = result
		return "EXEC is saved in " + code(result.Asm()) + "."
	case name == "S_GETPC_B64":
		return code(result.Asm()) + " is free now, and takes the address of the next instruction."
	case name == "S_SETPC_B64":
		return "The wave jumps to that address: a block that brings the pair back before it goes on to the branch's target."
	case name == "S_ADD_U32" || name == "S_ADDC_U32":
		return "The distance of the jump is added to " + code(result.Asm()) + "."
	case result != gcn.NoReg:
		return "The slot's offset is too large for a memory instruction, so it is worked out in " + code(result.Asm()) + "."
	}
	return "This changes no register."
}

func (s *stepper) narrateAccess(in *mir.Instr) string {
	access, _ := s.ScratchAccess(in)
	if s.Exec() == 0 {
		return "No lane is active, so nothing is moved."
	}
	offset := s.ScratchOffset(in, bits.TrailingZeros64(s.Exec()))
	item, _ := s.itemAt(offset)
	data := code(gcn.Phys(access.Data.Reg).Asm())
	where, purpose := fmt.Sprintf("offset %d of scratch memory", offset), ""
	switch {
	case item.Role == passes.Emergency && access.Store:
		where, purpose = "the emergency slot", ", so that they can be overwritten"
	case item.Role == passes.Emergency:
		where, purpose = "the emergency slot", ", and hold what they did at the start"
	case item.Key == s.value.Key:
		where = "the slot of " + code(item.Name)
	}
	verb := "are loaded from "
	if access.Store {
		verb = "are stored to "
	}
	return "The active lanes of " + data + " (" + s.describe(s.Exec()) + ") " + verb + where + purpose + "."
}
