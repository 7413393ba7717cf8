// Package picture makes the Layout of a function's spills from the decisions of the passes that lower them.
//
// Those passes know slots and registers. What people ask for is the value in each, so this package
// traces that back to the IR, and measures the pressure that made it spill.
package picture

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// Recorder gathers what each pass decides about one function. It changes no code, and its methods do nothing on nil.
type Recorder struct {
	run *passes.Run
	f   *mir.Func
	// slots are in the order in which they were first met.
	slots     []*slot
	byObject  map[*mir.FrameObject]*slot
	emergency []*mir.FrameObject
	// withheld is what was reserved when SGPRs were allocated. The passes that spill change that.
	withheld gcn.RegSet
	// values is nil until a layout needs it.
	values *values
	// news says that the pass at work has decided something.
	news bool
}

// slot is a place that values are spilled to. That of a long branch has no object.
type slot struct {
	object *mir.FrameObject
	index  int
	words  int
	vector bool
	// calleeSaved is the register whose incoming value it keeps, if any.
	calleeSaved gcn.Reg
	lanes       []Lane
	sequences   []*Sequence
}

// Lane is where 32 bits of a slot are.
type Lane struct {
	VGPR *mir.Reg
	Lane int
}

// Sequence is the code of one store or reload.
type Sequence struct {
	// Slot is nil for the SGPRs that a long branch borrows, whose reload must be told straight after their store.
	Slot *mir.FrameObject
	Save bool
	Reg  gcn.Reg
	Path passes.SpillPath
	// Instrs are in the order in which they run.
	Instrs []*mir.Instr
	// Temp is the VGPR that SGPRs pass through, and ExecSave keeps EXEC meanwhile. Either may be NoReg.
	Temp, ExecSave gcn.Reg
	TempLive       bool

	slot *slot
}

// Begin is called when a pass starts on a function. It returns nil unless the run is recorded.
func Begin(run *passes.Run, f *mir.Func) *Recorder {
	if !run.Recording() || len(f.Blocks) == 0 {
		return nil
	}
	info := gcn.Info(f)
	r, ok := info.Picture.(*Recorder)
	if !ok {
		r = &Recorder{f: f, byObject: map[*mir.FrameObject]*slot{}, withheld: info.Reserved()}
		info.Picture = r
	}
	r.run, r.news = run, false
	return r
}

func (r *Recorder) slotOf(object *mir.FrameObject) *slot {
	s := r.byObject[object]
	if s == nil {
		s = &slot{object: object, index: len(r.slots)}
		if object != nil {
			// In MIR, an earlier run of LLVM may have said so.
			s.calleeSaved, _ = gcn.ParseReg(strings.Trim(object.Properties.Get("callee-saved-register"), `'"$`))
		}
		r.slots, r.byObject[object] = append(r.slots, s), s
	}
	return s
}

// Lanes says where the words of a slot are, the lowest first.
func (r *Recorder) Lanes(object *mir.FrameObject, lanes []Lane) {
	if r != nil {
		r.slotOf(object).lanes, r.news = lanes, true
	}
}

// CalleeSaved says that a slot keeps the caller's value of a register.
func (r *Recorder) CalleeSaved(object *mir.FrameObject, reg gcn.Reg) {
	if r != nil {
		r.slotOf(object).calleeSaved = reg
	}
}

// Emergency says that an object is set aside for a borrowed VGPR.
func (r *Recorder) Emergency(object *mir.FrameObject) {
	if r != nil {
		r.emergency = append(r.emergency, object)
	}
}

// Sequence says how a store or a reload was lowered.
func (r *Recorder) Sequence(q Sequence) {
	if r != nil {
		q.Instrs, r.news = slices.Clone(q.Instrs), true
		r.add(&q)
	}
}

func (r *Recorder) add(q *Sequence) {
	if q.Slot == nil && q.Save {
		delete(r.byObject, nil)
	}
	s := r.slotOf(q.Slot)
	q.slot, s.sequences = s, append(s.sequences, q)
	s.words, s.vector = max(s.words, q.Reg.Width(), len(s.lanes)), q.Reg.IsVector()
}

// Finish reports the layout, if the pass decided anything. For a frame whose objects have no offsets yet.
func (r *Recorder) Finish() {
	if r != nil && r.news {
		r.report(false)
	}
}

// FinishFrame reports the layout with its scratch memory. With always unset, it does so only if the pass decided anything.
func (r *Recorder) FinishFrame(always bool) {
	if r != nil && (r.news || always) {
		r.report(true)
	}
}

// refresh forgets the instructions that are gone, and takes in the pseudo-instructions that are left.
// It returns the sequence that each instruction is part of, by id.
func (r *Recorder) refresh() []*Sequence {
	owners := make([]*Sequence, r.f.IR.IDLimit())
	for _, s := range r.slots {
		s.sequences = slices.DeleteFunc(s.sequences, func(q *Sequence) bool {
			q.Instrs = slices.DeleteFunc(q.Instrs, func(in *mir.Instr) bool { return in.Block() == nil })
			return len(q.Instrs) == 0 || q.Path == passes.Pending
		})
		for _, q := range s.sequences {
			for _, in := range q.Instrs {
				owners[in.ID()] = q
			}
		}
	}
	for in := range r.f.Instrs() {
		if spill, ok := gcn.SpillOf(in); ok && gcn.Phys(spill.Value.Reg) != gcn.NoReg {
			owners[in.ID()] = &Sequence{Slot: spill.Slot, Save: spill.Save, Reg: gcn.Phys(spill.Value.Reg), Path: passes.Pending, Instrs: []*mir.Instr{in}}
			r.add(owners[in.ID()])
		}
	}
	return owners
}
