package device

import (
	"encoding/binary"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave"
)

// resourceFormat stands for the half of a buffer resource that is no address.
const resourceFormat = 0x00E0_0000_FFFF_FFFF

// checkResource demands that the prologue has pointed a BUFFER_* instruction at this wave's own scratch memory.
func (t *thread) checkResource(in *mir.Instr) {
	if _, ok := t.ScratchAccess(in); !ok || !strings.HasPrefix(in.Op.Name, "BUFFER") {
		return
	}
	resource := gcn.Phys(in.Operands[1+bit(strings.HasSuffix(in.Op.Name, "_OFFEN"))].Reg)
	if t.Scalar(resource) != scratchBase+t.waveOffset || t.Scalar(resource.Slice(2, 2)) != resourceFormat {
		wave.Faultf("%s does not describe this wave's scratch memory", resource.Asm())
	}
}

func (t *thread) memory(in *mir.Instr) bool {
	name, o := in.Op.Name, in.Operands
	unit, rest, _ := strings.Cut(name, "_")
	verb, rest, _ := strings.Cut(rest, "_")
	switch {
	case unit == "S" && verb == "LOAD":
		access := t.AccessOf(name, o[0])
		t.transfer(access, 0, t.device.global((t.Read(o[1], 0)+t.Read(o[2], 0))&^3, access.Bytes))
	case unit != "GLOBAL" && unit != "FLAT" && unit != "DS":
		return false
	case verb == "LOAD" || verb == "READ":
		t.access(in, o[0], o[1], o[2])
	case verb == "STORE" || verb == "WRITE":
		t.access(in, o[1], o[0], o[2])
	case verb == "BPERMUTE":
		t.permute(o)
	case verb == "ATOMIC":
		operation, _, _ := strings.Cut(rest, "_")
		t.atomic(in, operation)
	default:
		if verb == "MIN" || verb == "MAX" {
			verb = strings.Replace(strings.TrimPrefix(rest, "RTN_")[:1], "I", "S", 1) + verb
		}
		t.atomic(in, verb)
	}
	return true
}

// locate finds the bytes at an address. They are nil if it is a flat one that points into scratch memory.
func (t *thread) locate(in *mir.Instr, address uint64, size int) []byte {
	flat := strings.HasPrefix(in.Op.Name, "FLAT")
	switch {
	case flat && address>>32 == privateAperture:
		return nil
	case flat && address>>32 == sharedAperture, strings.HasPrefix(in.Op.Name, "DS"):
		if int(uint32(address))+size > len(t.local) {
			wave.Faultf("%#x is outside local memory", uint32(address))
		}
		return t.local[uint32(address):][:size]
	}
	return t.device.global(address, size)
}

func (t *thread) access(in *mir.Instr, data, base, offset mir.Operand) {
	name := strings.NewReplacer("_U8", "BYTE", "_B8", "BYTE", "_U16", "SHORT", "_B16", "SHORT").Replace(in.Op.Name)
	access := t.AccessOf(name, data)
	for lane := range t.Active() {
		address := t.Read(base, lane) + t.Read(offset, lane)
		if bytes := t.locate(in, address, access.Bytes); bytes != nil {
			t.transfer(access, lane, bytes)
		} else {
			t.Transfer(access, lane, uint32(address))
		}
	}
}

func (t *thread) transfer(access wave.Access, lane int, bytes []byte) {
	for part := 0; 4*part < len(bytes); part++ {
		var word [4]byte
		if access.Store {
			binary.LittleEndian.PutUint32(word[:], t.ReadPart(access.Data, part, lane))
			copy(bytes[4*part:], word[:])
		} else {
			copy(word[:], bytes[4*part:])
			t.WritePart(access.Data, part, lane, binary.LittleEndian.Uint32(word[:]))
		}
	}
}

// permute lets each lane read another's data, which is 0 if that lane is inactive.
func (t *thread) permute(o []mir.Operand) {
	var data wave.Vector
	for lane := range t.Active() {
		data[lane] = t.ReadPart(o[2], 0, lane)
	}
	for lane := range t.Active() {
		t.WritePart(o[0], 0, lane, data[(t.Read(o[1], lane)+t.Read(o[3], lane))/4%uint64(t.Lanes)])
	}
}

func (t *thread) atomic(in *mir.Instr, operation string) {
	o := in.Operands
	words, offset := t.Words(o[0]), o[3+bit(operation == "CMPST")]
	unsigned, signed := number("U32"), number("I32")
	if words == 2 {
		unsigned, signed = "U64", "I64"
	}
	for lane := range t.Active() {
		bytes := t.locate(in, t.Read(o[1], lane)+t.Read(offset, lane), 4*words)
		if bytes == nil {
			wave.Faultf("scratch memory has no atomics")
		}
		var cell [8]byte
		copy(cell[:], bytes)
		old, data := binary.LittleEndian.Uint64(cell[:]), unsigned.extend(t.Read(o[2], lane))
		value, known := old, true
		switch operation {
		case "SWAP", "WRXCHG":
			value = data
		case "CMPSWAP":
			if old == unsigned.extend(uint64(t.ReadPart(o[2], words, lane))|uint64(t.ReadPart(o[2], 2*words-1, lane))<<32) {
				value = data
			}
		case "CMPST":
			if old == data {
				value = t.Read(o[3], lane)
			}
		case "INC":
			value = (old + 1) * bit(old < data)
		case "DEC":
			if value = old - 1; old == 0 || old > data {
				value = data
			}
		case "SMIN", "SMAX":
			value, _, _ = integer(operation[1:], signed, old, data, 0)
		default:
			value, _, known = integer(strings.TrimPrefix(operation, "U"), unsigned, old, data, 0)
		}
		if !known {
			wave.Faultf("the emulator does not know this instruction")
		}
		binary.LittleEndian.PutUint64(cell[:], value)
		copy(bytes, cell[:])
		t.Write(o[0], lane, old)
	}
}
