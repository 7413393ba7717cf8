// Package device runs whole kernels on emulated waves, so that tests can compare machine code with the IR
// that it was made from. The code must be as prologepilog leaves it, with physical registers only.
//
// Every instruction finishes at once, so a missing wait goes unnoticed.
package device

import (
	"encoding/binary"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave"
)

// Device has the memory that kernels share.
type Device struct {
	// Before and After, if set, are called around each instruction. Inline assembly does nothing but what they do for it.
	Before, After func(w *wave.Wave, in *mir.Instr)
	// Steps is how many more instructions may run.
	Steps int

	module  *mir.Module
	buffers [][]byte
	// code has the instructions whose addresses were taken.
	code []*mir.Instr
}

// The high word of an address says what it points into. Each buffer has its own, and starts so near the
// next that a lost carry leads outside it.
const (
	sharedAperture  = 1
	privateAperture = 2
	codeAperture    = 3
	firstBuffer     = 4
	bufferStart     = 1<<32 - 256
	scratchBase     = 0x7FFF_FFFF_F000
	localBytes      = 1 << 16
)

// New makes a device for a module's code.
func New(m *mir.Module) *Device {
	return &Device{module: m, Steps: 10_000_000}
}

// Map makes bytes part of global memory, and returns their address. Kernels change them in place.
func (d *Device) Map(bytes []byte) uint64 {
	d.buffers = append(d.buffers, bytes)
	return uint64(firstBuffer+2*(len(d.buffers)-1))<<32 + bufferStart
}

func (d *Device) global(address uint64, size int) []byte {
	index := address>>33 - firstBuffer/2
	offset := address&(1<<33-1) - bufferStart
	if index >= uint64(len(d.buffers)) || offset > uint64(len(d.buffers[index])) || int(offset)+size > len(d.buffers[index]) {
		wave.Faultf("%d bytes at %#x are outside every buffer", size, address)
	}
	return d.buffers[index][offset:][:size]
}

func (d *Device) addressOf(g *ir.Global) uint64 {
	for _, f := range d.module.Funcs {
		if f.String() == g.String() {
			return d.addressOfCode(firstFrom(f.Blocks[0]))
		}
	}
	wave.Faultf("%s is no function of the module, and variables have no memory here", g)
	return 0
}

func (d *Device) addressOfCode(in *mir.Instr) uint64 {
	if !slices.Contains(d.code, in) {
		d.code = append(d.code, in)
	}
	return codeAperture<<32 + 4*uint64(slices.Index(d.code, in))
}

func (d *Device) codeAt(address uint64) *mir.Instr {
	index := (address - codeAperture<<32) / 4
	if index >= uint64(len(d.code)) {
		wave.Faultf("there is no code at %#x", address)
	}
	return d.code[index]
}

// Grid is the size of a launch in three dimensions. A 0 counts as 1.
type Grid struct{ Groups, GroupSize [3]uint32 }

// Launch runs a kernel to its end. Arguments are the explicit ones, laid out as the kernel expects them.
func (d *Device) Launch(kernel *mir.Func, arguments []byte, grid Grid) error {
	for axis := range 3 {
		grid.Groups[axis], grid.GroupSize[axis] = max(grid.Groups[axis], 1), max(grid.GroupSize[axis], 1)
	}
	inputs := map[string]uint64{
		"kernargSegmentPtr":    d.Map(withHiddenArguments(arguments, grid)),
		"dispatchPtr":          d.Map(dispatchPacket(grid)),
		gcn.ArgFlatScratchInit: scratchBase,
	}
	for group := range volume(grid.Groups) {
		for axis, id := range coordinates(group, grid.Groups) {
			inputs["workGroupID"+"XYZ"[axis:axis+1]] = uint64(id)
		}
		if err := d.runGroup(kernel, grid.GroupSize, inputs); err != nil {
			return err
		}
	}
	return nil
}

// runGroup lets each wave run to its next barrier in turn.
func (d *Device) runGroup(kernel *mir.Func, size [3]uint32, inputs map[string]uint64) error {
	info, local := gcn.Info(kernel), make([]byte, localBytes)
	var threads []*thread
	for first := uint32(0); first < volume(size); first += uint32(info.Lanes) {
		t := &thread{Wave: wave.New(info.Lanes), device: d, local: local, next: firstFrom(kernel.Blocks[0]), waveOffset: uint64(first+1) << 16}
		t.start(info, first, size, inputs)
		threads = append(threads, t)
	}
	for len(threads) > 0 {
		for _, t := range threads {
			if err := t.runToBarrier(); err != nil {
				return err
			}
		}
		threads = slices.DeleteFunc(threads, func(t *thread) bool { return t.next == nil })
	}
	return nil
}

// start fills the registers that the hardware does, for a wave whose first work item is given.
func (t *thread) start(info *gcn.FuncInfo, first uint32, size [3]uint32, inputs map[string]uint64) {
	t.SetExec(1<<min(volume(size)-first, uint32(t.Lanes)) - 1)
	for name, aperture := range map[string]uint64{"src_shared_base": sharedAperture, "src_private_base": privateAperture} {
		r, _ := gcn.ParseReg(name)
		t.SetScalar(r, aperture<<32)
	}
	for _, arg := range info.Args {
		if arg.Reg.IsVector() {
			*t.VGPR(arg.Reg) = wave.Vector{}
		}
	}
	for _, arg := range info.Args {
		switch {
		case arg.Name == gcn.ArgScratchResource:
			t.SetScalar(arg.Reg.Slice(0, 2), scratchBase)
			t.SetScalar(arg.Reg.Slice(2, 2), resourceFormat)
		case arg.Name == gcn.ArgWaveOffset:
			t.SetScalar(arg.Reg, t.waveOffset)
		case arg.Reg.IsVector():
			axis, lowestBit := arg.Name[len(arg.Name)-1]-'X', max(arg.Mask&-arg.Mask, 1)
			for lane := range t.Active() {
				t.VGPR(arg.Reg)[lane] |= coordinates(first+uint32(lane), size)[axis] * lowestBit
			}
		default:
			t.SetScalar(arg.Reg, inputs[arg.Name])
		}
	}
}

func volume(size [3]uint32) uint32 { return size[0] * size[1] * size[2] }

func coordinates(index uint32, size [3]uint32) [3]uint32 {
	return [3]uint32{index % size[0], index / size[0] % size[1], index / size[0] / size[1]}
}

// withHiddenArguments appends those of code object version 5.
func withHiddenArguments(explicit []byte, grid Grid) []byte {
	start := (len(explicit) + 7) &^ 7
	all := make([]byte, start+256)
	copy(all, explicit)
	for axis := range 3 {
		binary.LittleEndian.PutUint32(all[start+4*axis:], grid.Groups[axis])
		binary.LittleEndian.PutUint16(all[start+12+2*axis:], uint16(grid.GroupSize[axis]))
	}
	return all
}

func dispatchPacket(grid Grid) []byte {
	packet := make([]byte, 64)
	for axis := range 3 {
		binary.LittleEndian.PutUint16(packet[4+2*axis:], uint16(grid.GroupSize[axis]))
		binary.LittleEndian.PutUint32(packet[12+4*axis:], grid.Groups[axis]*grid.GroupSize[axis])
	}
	return packet
}
