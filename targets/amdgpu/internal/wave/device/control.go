package device

import (
	"fmt"
	"slices"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave"
)

// thread is a wave with its place in the code.
type thread struct {
	*wave.Wave
	device *Device
	// local is the memory of its work group.
	local []byte
	// waveOffset is where its scratch memory starts, from scratchBase.
	waveOffset uint64
	// next is nil once it has ended.
	next *mir.Instr
}

func (t *thread) runToBarrier() error {
	for t.next != nil {
		in := t.next
		if err := t.step(in); err != nil {
			return fmt.Errorf("%s, %s, %s: %w", in.Parent(), in.Block(), in.Op.Name, err)
		}
		if in.Op.Name == "S_BARRIER" {
			break
		}
	}
	return nil
}

func (t *thread) step(in *mir.Instr) (err error) {
	defer wave.Catch(&err)
	d := t.device
	if d.Steps--; d.Steps < 0 {
		wave.Faultf("the kernel runs for too long")
	}
	if d.Before != nil {
		d.Before(t.Wave, in)
	}
	if t.next = in.Next(); t.next == nil {
		t.next = firstAfter(in.Block())
	}
	t.checkResource(in)
	if !t.Execute(in) && !t.control(in) && !t.scalar(in) && !t.vector(in) && !t.memory(in) {
		wave.Faultf("the emulator does not know this instruction")
	}
	if t.next == nil && in.Op.Name != "S_ENDPGM" {
		wave.Faultf("control runs off the end of the function")
	}
	if d.After != nil {
		d.After(t.Wave, in)
	}
	return nil
}

// firstFrom is the instruction that runs when a block is entered, or nil.
func firstFrom(b *mir.Block) *mir.Instr {
	if b.First() != nil {
		return b.First()
	}
	return firstAfter(b)
}

func firstAfter(b *mir.Block) *mir.Instr {
	blocks := b.Parent().Blocks
	for _, later := range blocks[slices.Index(blocks, b)+1:] {
		if later.First() != nil {
			return later.First()
		}
	}
	return nil
}

func (t *thread) control(in *mir.Instr) bool {
	o, d := in.Operands, t.device
	if condition, ok := strings.CutPrefix(in.Op.Name, "S_CBRANCH_"); ok {
		vcc := t.Scalar(gcn.VCC.Slice(0, t.Lanes/32))
		taken, known := map[string]bool{
			"SCC0": !t.SCC, "SCC1": t.SCC, "EXECZ": t.Exec() == 0, "EXECNZ": t.Exec() != 0, "VCCZ": vcc == 0, "VCCNZ": vcc != 0,
		}[condition]
		if taken {
			t.next = firstFrom(o[0].Block)
		}
		return known
	}
	switch in.Op.Name {
	case "S_BARRIER", "S_SLEEP", "S_SETREG_B32", "INLINEASM", "BUFFER_WBINVL1_VOL", "BUFFER_WBL2", "BUFFER_INVL2", "BUFFER_GL0_INV", "BUFFER_GL1_INV":
	case "S_TRAP":
		wave.Faultf("the kernel traps")
	case "S_ENDPGM":
		t.next = nil
	case "S_BRANCH":
		t.next = firstFrom(o[0].Block)
	case "S_GETPC_B64":
		t.Write(o[0], 0, d.addressOfCode(t.next))
	case "S_SETPC_B64":
		// A long branch: only the assembler knows the distance that was added to the address.
		if succs := in.Block().Succs(); len(succs) == 1 {
			t.next = firstFrom(succs[0])
		} else {
			t.next = d.codeAt(t.Read(o[0], 0))
		}
	case "SI_PC_ADD_REL_OFFSET":
		t.Write(o[0], 0, d.addressOf(o[1].Global)+uint64(o[1].Imm))
		t.SCC = !t.SCC // its additions overwrite it
	case "SI_CALL":
		callee := d.codeAt(t.Read(o[1], 0))
		t.Write(o[0], 0, d.addressOfCode(t.next))
		t.next = callee
	case "SI_RETURN", "S_SETPC_B64_return":
		t.next = d.codeAt(t.Scalar(gcn.ReturnAddress))
	default:
		return false
	}
	return true
}
