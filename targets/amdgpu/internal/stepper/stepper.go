// Package stepper runs one store or reload on an emulated wave, and says what each instruction does.
//
// Each thing that the wave starts with is a number of its own, so wherever it turns up it is known.
package stepper

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave"
)

// firstMark is the number that stands for the first content. No offset or mask in a spill comes near it.
const firstMark = 0xC0DE0000

type stepper struct {
	*wave.Wave
	targets.Stepping
	layout *passes.Layout
	value  *passes.Spilled
	move   *passes.Move
	code   []*mir.Instr
	// start is EXEC at the beginning.
	start uint64

	// scalars and vectors are those of the Stepping.
	scalars []gcn.Reg
	vectors []*wave.Vector
	// execCopy is the register that EXEC was last copied to.
	execCopy gcn.Reg
	sccKept  bool
}

// Step runs a move of a value in a layout of f, which must be as the pass that made the layout left it.
func Step(f *mir.Func, layout *passes.Layout, value *passes.Spilled, move int, exec uint64) (_ *targets.Stepping, err error) {
	defer wave.Catch(&err)
	s := &stepper{layout: layout, value: value, move: &value.Moves[move], sccKept: true}
	if s.move.Path == passes.Pending {
		return nil, fmt.Errorf("this spill of %s is not lowered yet", value.Name)
	}
	if s.move.Path == passes.Borrowed {
		s.move = &value.Moves[0]
	}
	s.findCode(f)
	s.Wave = s.newWave(gcn.Info(f), exec)
	s.start, s.Contents = s.Exec(), []targets.Content{{Kind: "unused", Text: "nothing that matters"}}
	s.setUpRegisters()
	s.setUpMemory(s.newWave(gcn.Info(f), exec))
	s.record(nil, s.opening())
	for _, in := range s.code {
		before := s.Exec()
		s.execute(s.Wave, in)
		s.sccKept = s.sccKept && !slices.ContainsFunc(in.Operands, func(o mir.Operand) bool { return o.IsDef() && gcn.Phys(o.Reg) == gcn.SCC })
		s.record(in, s.narrate(in, before))
	}
	last := &s.States[len(s.States)-1]
	last.Says = append(last.Says, sentence(s.closing())...)
	return &s.Stepping, nil
}

// findCode takes a long branch whole: the store, the jump, and the reload where it lands.
func (s *stepper) findCode(f *mir.Func) {
	byID := map[int]*mir.Instr{}
	for in := range f.Instrs() {
		byID[in.ID()] = in
	}
	add := func(move *passes.Move) {
		for _, id := range move.Code {
			if byID[id] == nil {
				wave.Faultf("the code of this spill is gone")
			}
			s.code = append(s.code, byID[id])
		}
	}
	if add(s.move); s.move.Path == passes.Borrowed {
		for in := s.code[len(s.code)-1].Next(); in != nil; in = in.Next() {
			s.code = append(s.code, in)
		}
		add(&s.value.Moves[len(s.value.Moves)-1])
	}
}

// newWave starts the frame at 0, so that an address is an offset of the layout.
func (s *stepper) newWave(info *gcn.FuncInfo, exec uint64) *wave.Wave {
	w := wave.New(info.Lanes)
	w.SetExec(exec)
	for _, base := range []gcn.Reg{info.SP, info.FP, gcn.BasePointer} {
		w.SetScalar(base, 0)
	}
	return w
}

func (s *stepper) execute(w *wave.Wave, in *mir.Instr) {
	if w.Execute(in) {
		return
	}
	if s.move.Path != passes.Borrowed {
		wave.Faultf("the stepper does not know %s", in.Op.Name)
	}
	// The jump works out an address.
	if pair := gcn.Phys(in.Result()); pair != gcn.NoReg && !pair.IsVector() {
		for i := range pair.Width() {
			w.SetScalar(pair.Part(i), uint64(s.mark(targets.Content{Kind: "number", Text: "an address"})))
		}
	}
}

func (s *stepper) mark(c targets.Content) uint32 {
	if !slices.Contains(s.Contents, c) {
		s.Contents = append(s.Contents, c)
	}
	return firstMark + uint32(slices.Index(s.Contents, c))
}

func (s *stepper) wordMark(word int) uint32 {
	text := s.value.Name
	if word < len(s.value.Lanes) {
		text = s.value.Lanes[word].Name
	}
	if s.value.Role == passes.CalleeSaved {
		text = "the caller's " + text
	}
	if s.value.Size > 4 {
		text += ", word " + strconv.Itoa(word)
	}
	return s.mark(targets.Content{Kind: "value", Text: text, Word: word})
}

// laneMove takes a v_writelane or a v_readlane apart, and reports whether in is one.
func (s *stepper) laneMove(in *mir.Instr) (sgpr, vgpr mir.Operand, lane int, ok bool) {
	switch o := in.Operands; in.Op.Name {
	case "V_WRITELANE_B32", "SI_SPILL_S32_TO_VGPR":
		return o[1], o[0], s.LaneOf(o[2]), true
	case "V_READLANE_B32", "SI_RESTORE_S32_FROM_VGPR":
		return o[0], o[1], s.LaneOf(o[2]), true
	}
	return sgpr, vgpr, 0, false
}

func (s *stepper) addScalar(r gcn.Reg) {
	if !slices.ContainsFunc(s.scalars, r.Overlaps) && !r.Overlaps(gcn.Exec) {
		s.scalars, s.Scalars = append(s.scalars, r), append(s.Scalars, r.Asm())
	}
}

// addVector reports whether the row is new.
func (s *stepper) addVector(lanes *wave.Vector, row targets.Vector) bool {
	isNew := !slices.Contains(s.vectors, lanes)
	if isNew {
		s.vectors, s.Vectors = append(s.vectors, lanes), append(s.Vectors, row)
	}
	return isNew
}

func spell(o mir.Operand, part int) string {
	if o.Reg.IsVirtual() {
		return o.Reg.String()
	}
	return gcn.Phys(o.Reg).Part(part).Asm()
}

func (s *stepper) setUpRegisters() {
	for _, in := range s.code {
		sgpr, vgpr, lane, ok := s.laneMove(in)
		if !ok || slices.Contains(s.scalars, gcn.Phys(sgpr.Reg)) {
			continue
		}
		if s.addVector(s.Vector(vgpr, 0), targets.Vector{Name: spell(vgpr, 0)}) {
			s.fill(len(s.vectors) - 1)
		}
		mark := s.wordMark(len(s.scalars))
		s.addScalar(gcn.Phys(sgpr.Reg))
		if s.move.Store {
			s.WritePart(sgpr, 0, 0, mark)
		} else if s.WritePart(sgpr, 0, 0, wave.Unwritten); s.move.Path == passes.ToLanes {
			s.WritePart(vgpr, 0, lane, mark)
		}
	}
	word := 0
	for _, in := range s.code {
		if access, ok := s.ScratchAccess(in); ok && s.move.Path == passes.Direct {
			for part := range s.Words(access.Data) {
				lanes := s.Vector(access.Data, part)
				if s.addVector(lanes, targets.Vector{Name: spell(access.Data, part)}) && s.move.Store {
					copy(lanes[:], slices.Repeat([]uint32{s.wordMark(word)}, s.Lanes))
					word++
				}
			}
		} else if r := gcn.Phys(in.Result()); r.IsVector() {
			s.addVector(s.VGPR(r.Part(0)), targets.Vector{Name: r.Part(0).Asm(), Note: "an offset"})
		} else if r != gcn.NoReg {
			s.addScalar(r)
		}
	}
}

// fill gives a VGPR that SGPRs go to what must survive in it.
func (s *stepper) fill(row int) {
	vector, lanes := &s.Vectors[row], s.vectors[row]
	var protected uint64
	if s.move.Path == passes.ToLanes {
		for _, other := range s.layout.Spills.Values {
			for _, at := range other.Lanes {
				if other.Key != s.value.Key && s.layout.Spills.Registers[at.Register] == vector.Name {
					lanes[at.Lane], protected = s.mark(targets.Content{Kind: "neighbour", Text: at.Name}), protected|1<<at.Lane
				}
			}
		}
	} else {
		vector.Note, protected = "free", ^s.start
		if s.move.TemporaryLive {
			vector.Note, protected = "borrowed", ^uint64(0)
		}
		for lane := range s.Lanes {
			if protected>>lane&1 != 0 {
				lanes[lane] = s.mark(targets.Content{Kind: "kept", Text: "what " + vector.Name + " held"})
			}
		}
	}
	vector.Protected = s.bits(protected)
}

// setUpMemory finds the words that the code reaches by a trial run, and for a reload puts the value there.
func (s *stepper) setUpMemory(trial *wave.Wave) {
	var offsets []uint32
	for _, in := range s.code {
		if access, ok := trial.ScratchAccess(in); ok {
			// An offset in a VGPR is there only for the active lanes.
			for lane := range trial.Active() {
				for part := range uint32(trial.Words(access.Data)) {
					offsets = append(offsets, trial.ScratchOffset(in, lane)+4*part)
				}
				break
			}
		}
		s.execute(trial, in)
	}
	slices.Sort(offsets)
	for _, offset := range slices.Compact(offsets) {
		lanes := s.Word(offset)
		item, word := s.itemAt(offset)
		s.addVector(lanes, targets.Vector{Name: "scratch +" + strconv.FormatUint(uint64(offset), 10), Note: item.Name, Memory: true})
		if s.move.Store || item.Key != s.value.Key {
			continue
		}
		for lane := range s.Lanes {
			if s.value.Vector {
				lanes[lane] = s.wordMark(word)
			} else if word := word*s.Lanes + lane; word < int(s.value.Size/4) {
				lanes[lane] = s.wordMark(word)
			}
		}
	}
}

// itemAt is what the layout has at an offset, and the number of that word in it.
func (s *stepper) itemAt(offset uint32) (passes.Item, int) {
	for _, field := range s.layout.Fields {
		if within := uint64(offset) - field.Offset; within < field.Size && len(field.Items) > 0 {
			own := slices.IndexFunc(field.Items, func(item passes.Item) bool { return item.Key == s.value.Key })
			return field.Items[max(own, 0)], int(within / 4)
		}
	}
	return passes.Item{}, 0
}

func (s *stepper) bits(mask uint64) string {
	var text strings.Builder
	for lane := range s.Lanes {
		text.WriteByte('0' + byte(mask>>lane&1))
	}
	return text.String()
}

func (s *stepper) contentOf(bits uint64) int {
	switch {
	case uint32(bits) == wave.Unwritten:
		return 0
	case bits-firstMark < uint64(len(s.Contents)):
		return int(bits - firstMark)
	}
	return int(s.mark(targets.Content{Kind: "number", Text: strconv.FormatUint(bits, 10)}) - firstMark)
}

func (s *stepper) record(in *mir.Instr, says string) {
	state := targets.WaveState{Says: sentence(says), Exec: s.bits(s.Exec()), SCCKept: s.sccKept}
	if in != nil {
		state.ID = in.ID()
	}
	for _, r := range s.scalars {
		bits := s.Scalar(r)
		if r == s.execCopy && bits == s.start {
			bits = uint64(s.mark(targets.Content{Kind: "exec", Text: "EXEC as it was"}))
		}
		state.Scalars = append(state.Scalars, s.contentOf(bits))
	}
	for _, lanes := range s.vectors {
		row := make([]int, s.Lanes)
		for lane := range row {
			row[lane] = s.contentOf(uint64(lanes[lane]))
		}
		state.Vectors = append(state.Vectors, row)
	}
	s.States = append(s.States, state)
}
