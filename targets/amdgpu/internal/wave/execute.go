package wave

import (
	"strings"

	"github.com/passlens/passlens/mir"
)

// Execute carries out an instruction if it is one that spills are made of, and reports whether it is.
func (w *Wave) Execute(in *mir.Instr) bool {
	o := in.Operands
	switch name := strings.TrimSuffix(in.Op.Name, "_term"); name {
	case "IMPLICIT_DEF", "KILL", "DBG_VALUE", "S_NOP", "S_WAITCNT", "S_WAITCNT_VSCNT", "S_WAITCNT_DEPCTR":
	case "COPY", "S_MOV_B32", "S_MOV_B64", "V_MOV_B32_e32":
		w.move(o[0], o[1])
	case "S_NOT_B32", "S_NOT_B64":
		w.SCC = w.Write(o[0], 0, ^w.Read(o[1], 0)) != 0
	case "S_ADD_I32":
		sum := int64(int32(w.Read(o[1], 0))) + int64(int32(w.Read(o[2], 0)))
		w.Write(o[0], 0, uint64(sum))
		w.SCC = sum != int64(int32(sum))
	case "S_AND_SAVEEXEC_B32", "S_AND_SAVEEXEC_B64":
		w.saveExec(o[0], w.Read(o[1], 0)&w.Exec())
	case "S_OR_SAVEEXEC_B32", "S_OR_SAVEEXEC_B64":
		w.saveExec(o[0], w.Read(o[1], 0)|w.Exec())
	case "S_XOR_SAVEEXEC_B32", "S_XOR_SAVEEXEC_B64":
		w.saveExec(o[0], w.Read(o[1], 0)^w.Exec())
	// These two ignore EXEC.
	case "V_WRITELANE_B32", "SI_SPILL_S32_TO_VGPR":
		w.WritePart(o[0], 0, w.LaneOf(o[2]), w.ReadPart(o[1], 0, 0))
	case "V_READLANE_B32", "SI_RESTORE_S32_FROM_VGPR":
		w.WritePart(o[0], 0, 0, w.ReadPart(o[1], 0, w.LaneOf(o[2])))
	default:
		access, ok := w.ScratchAccess(in)
		if !ok {
			return false
		}
		for lane := range w.Active() {
			w.Transfer(access, lane, w.ScratchOffset(in, lane))
		}
	}
	return true
}

// LaneOf is the lane that an operand of v_readlane or v_writelane selects.
func (w *Wave) LaneOf(o mir.Operand) int { return int(w.ReadPart(o, 0, 0) % uint32(w.Lanes)) }

// move reads all of its source first, since the two tuples of a COPY may overlap.
func (w *Wave) move(to, from mir.Operand) {
	words := make([]uint32, w.Words(to))
	inLane := func(lane int) {
		for part := range words {
			words[part] = w.ReadPart(from, part, lane)
		}
		for part, word := range words {
			w.WritePart(to, part, lane, word)
		}
	}
	if w.Vector(to, 0) == nil {
		inLane(0)
		return
	}
	for lane := range w.Active() {
		inLane(lane)
	}
}

func (w *Wave) saveExec(saved mir.Operand, mask uint64) {
	w.Write(saved, 0, w.Exec())
	w.SetExec(mask)
	w.SCC = w.Exec() != 0
}

// Access is what a load or a store moves for each lane.
type Access struct {
	Store bool
	Data  mir.Operand
	Bytes int
}

// AccessOf describes an instruction by its name, given the operand that it loads or stores.
func (w *Wave) AccessOf(name string, data mir.Operand) Access {
	access := Access{Store: !data.IsDef(), Data: data, Bytes: 4 * w.Words(data)}
	if strings.Contains(name, "BYTE") {
		access.Bytes = 1
	} else if strings.Contains(name, "SHORT") {
		access.Bytes = 2
	}
	return access
}

// ScratchAccess describes an instruction that loads or stores scratch memory, and reports whether it is one.
func (w *Wave) ScratchAccess(in *mir.Instr) (Access, bool) {
	unit, rest, _ := strings.Cut(in.Op.Name, "_")
	if unit != "BUFFER" && unit != "SCRATCH" || !strings.HasPrefix(rest, "LOAD_") && !strings.HasPrefix(rest, "STORE_") {
		return Access{}, false
	}
	return w.AccessOf(rest, in.Operands[0]), true
}

// ScratchOffset is where in its own memory a lane makes a ScratchAccess.
func (w *Wave) ScratchOffset(in *mir.Instr, lane int) (offset uint32) {
	name, terms := in.Op.Name, in.Operands[1:]
	switch {
	case strings.HasPrefix(name, "BUFFER"):
		if strings.HasSuffix(name, "_OFFEN") {
			offset, terms = w.ReadPart(terms[0], 0, lane), terms[1:]
		}
		// The lanes' words are interleaved, and the scalar offset is added afterwards: it counts the whole wave's bytes.
		ofWave := w.ReadPart(terms[1], 0, lane)
		if ofWave%uint32(4*w.Lanes) != 0 {
			Faultf("a scalar offset of %#x would mix up the scratch memory of different lanes", ofWave)
		}
		return offset + ofWave/uint32(w.Lanes) + w.ReadPart(terms[2], 0, lane)
	case strings.HasSuffix(name, "_ST"):
		terms = terms[:1]
	case strings.HasSuffix(name, "_SVS"):
		terms = terms[:3]
	default:
		terms = terms[:2]
	}
	for _, term := range terms {
		offset += w.ReadPart(term, 0, lane)
	}
	return offset
}

// Transfer carries an access out for one lane, at an offset of its scratch memory.
func (w *Wave) Transfer(access Access, lane int, offset uint32) {
	if !access.Store && access.Bytes < 4 {
		w.WritePart(access.Data, 0, lane, 0)
	}
	for i := range uint32(access.Bytes) {
		from, to := &w.Word((offset + i) &^ 3)[lane], &w.Vector(access.Data, int(i/4))[lane]
		fromShift, toShift := (offset+i)%4*8, i%4*8
		if access.Store {
			from, to, fromShift, toShift = to, from, toShift, fromShift
		}
		*to = *to&^(0xff<<toShift) | (*from>>fromShift&0xff)<<toShift
	}
}
