// Package wave emulates one wave of a GPU: its SGPRs, the lanes of its VGPRs, EXEC, SCC and scratch memory.
//
// It runs the instructions that spills are made of, which is all that the viewer's stepper needs.
// Package device adds the others and whole kernels, for tests.
package wave

import (
	"fmt"
	"iter"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// Unwritten is what registers and memory hold at first. It is not 0, which would hide many mistakes.
const Unwritten uint32 = 0xBAADF00D

// Vector is a VGPR, or a word of scratch memory: 32 bits for each lane.
type Vector [64]uint32

// Wave is the state of one wave.
type Wave struct {
	// Lanes is 32 or 64.
	Lanes int
	SCC   bool
	// Scratch has the words that were touched, by their offset in each lane's own memory.
	Scratch map[uint32]*Vector

	scalars [256]uint32
	vectors map[gcn.Reg]*Vector
	virtual map[*mir.Reg]*Vector
}

// New makes a wave in which nothing is written and no lane is active.
func New(lanes int) *Wave {
	w := &Wave{
		Lanes: lanes, Scratch: map[uint32]*Vector{}, vectors: map[gcn.Reg]*Vector{},
		virtual: map[*mir.Reg]*Vector{},
	}
	for i := range w.scalars {
		w.scalars[i] = Unwritten
	}
	w.SetScalar(gcn.Exec, 0)
	return w
}

// Fault is what a wave panics with when it cannot carry an instruction out.
type Fault string

func (f Fault) Error() string { return string(f) }

// Faultf stops the wave.
func Faultf(format string, args ...any) { panic(Fault(fmt.Sprintf(format, args...))) }

// Catch is deferred, and turns a Fault into an error.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case Fault:
		*err = cause
	default:
		panic(cause)
	}
}

// Scalar is the first 64 bits of a scalar register.
func (w *Wave) Scalar(r gcn.Reg) uint64 {
	switch {
	case r == gcn.Null:
		return 0
	case r.Width() == 1:
		return uint64(w.scalars[r.Unit()])
	}
	return uint64(w.scalars[r.Unit()]) | uint64(w.scalars[r.Unit()+1])<<32
}

// SetScalar writes a scalar register of 32 or 64 bits.
func (w *Wave) SetScalar(r gcn.Reg, value uint64) {
	for i := range r.Width() {
		w.scalars[r.Unit()+i] = uint32(value >> (32 * i))
	}
}

// Exec has a bit for each active lane.
func (w *Wave) Exec() uint64 { return w.Scalar(w.execReg()) }

// SetExec makes the lanes of a mask the active ones.
func (w *Wave) SetExec(mask uint64) { w.SetScalar(w.execReg(), mask) }

func (w *Wave) execReg() gcn.Reg { return gcn.Exec.Slice(0, w.Lanes/32) }

// Active yields the lanes that are active when it is called.
func (w *Wave) Active() iter.Seq[int] {
	exec := w.Exec()
	return func(yield func(int) bool) {
		for lane := range w.Lanes {
			if exec>>lane&1 != 0 && !yield(lane) {
				return
			}
		}
	}
}

func unwritten() *Vector {
	v := new(Vector)
	for lane := range v {
		v[lane] = Unwritten
	}
	return v
}

// VGPR is the lanes of a 32-bit vector register, which may be changed.
func (w *Wave) VGPR(r gcn.Reg) *Vector {
	if w.vectors[r] == nil {
		w.vectors[r] = unwritten()
	}
	return w.vectors[r]
}

// Word is the scratch memory at an offset that is a multiple of 4, which may be changed.
func (w *Wave) Word(offset uint32) *Vector {
	if w.Scratch[offset] == nil {
		w.Scratch[offset] = unwritten()
	}
	return w.Scratch[offset]
}

// Vector is a 32-bit part of an operand, or nil if that is no vector register.
// A virtual register is taken for one VGPR, as those that hold spilled SGPRs are until they are allocated.
func (w *Wave) Vector(o mir.Operand, part int) *Vector {
	if o.Kind == mir.RegOperand && o.Reg.IsVirtual() {
		if w.virtual[o.Reg] == nil {
			w.virtual[o.Reg] = unwritten()
		}
		return w.virtual[o.Reg]
	}
	if r := gcn.Phys(o.Reg); r.IsVector() {
		return w.VGPR(r.Part(part))
	}
	return nil
}

// Words is how many 32-bit registers an operand has.
func (w *Wave) Words(o mir.Operand) int { return max(gcn.Phys(o.Reg).Width(), 1) }

// ReadPart is 32 bits of an operand, as a lane sees them.
func (w *Wave) ReadPart(o mir.Operand, part, lane int) uint32 {
	if v := w.Vector(o, part); v != nil {
		return v[lane]
	}
	switch r := gcn.Phys(o.Reg); {
	case o.Kind == mir.ImmOperand:
		return uint32(o.Imm >> (32 * part))
	case r != gcn.NoReg:
		return uint32(w.Scalar(r.Part(part)))
	case o.Kind == mir.RegOperand || o.Kind == mir.FrameOperand || o.Kind == mir.GlobalOperand:
		Faultf("an operand is no register of the machine, and has no address yet")
	}
	return Unwritten // the distance to a label, which only the assembler knows
}

// Read is the first 64 bits of an operand, as a lane sees them.
func (w *Wave) Read(o mir.Operand, lane int) uint64 {
	value := uint64(w.ReadPart(o, 0, lane))
	if o.Kind == mir.ImmOperand || w.Words(o) > 1 {
		value |= uint64(w.ReadPart(o, 1, lane)) << 32
	}
	return value
}

// WritePart sets 32 bits of a scalar register, or of one lane of a vector register.
func (w *Wave) WritePart(o mir.Operand, part, lane int, value uint32) {
	if v := w.Vector(o, part); v != nil {
		v[lane] = value
	} else if r := gcn.Phys(o.Reg); r != gcn.NoReg {
		w.SetScalar(r.Part(part), uint64(value))
	} else {
		Faultf("a result is no register of the machine")
	}
}

// Write is WritePart for a whole register of 32 or 64 bits. It returns the bits that fit.
func (w *Wave) Write(o mir.Operand, lane int, value uint64) uint64 {
	w.WritePart(o, 0, lane, uint32(value))
	if w.Words(o) == 1 {
		return uint64(uint32(value))
	}
	w.WritePart(o, 1, lane, uint32(value>>32))
	return value
}
