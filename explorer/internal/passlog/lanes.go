package passlog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// operandsOf cuts up a machine instruction whose opcode begins with a prefix. Registers lose their flags and classes.
func operandsOf(text, prefix string) (opcode string, operands []string) {
	at := strings.Index(text, prefix)
	if at < 0 {
		return "", nil
	}
	opcode, rest, _ := strings.Cut(text[at:], " ")
	for operand := range strings.SplitSeq(strings.TrimSuffix(text[:at], " = ")+", "+rest, ",") {
		operand, _, _ = strings.Cut(operand, ":")
		operand, _, _ = strings.Cut(operand, "(")
		if words := strings.Fields(operand); len(words) > 0 && words[0] != "frame-setup" && words[0] != "frame-destroy" {
			operands = append(operands, words[len(words)-1])
		}
	}
	return opcode, operands
}

// laneMove is an instruction that writes an SGPR to a lane, or reads it back.
type laneMove struct {
	line       *ir.Line
	store      bool
	sgpr, vgpr string
	lane       int
	block      ir.NameSpan
	blockName  string
}

func laneMoves(listing *ir.Listing) (moves []laneMove) {
	var label *ir.Line
	for i := range listing.Lines {
		line := &listing.Lines[i]
		if line.Kind == ir.LabelLine && len(line.Names) > 0 {
			label = line
		}
		for _, opcode := range []string{"SI_SPILL_S32_TO_VGPR", "V_WRITELANE_B32", "SI_RESTORE_S32_FROM_VGPR", "V_READLANE_B32"} {
			_, operands := operandsOf(line.Text, opcode)
			if len(operands) < 3 || label == nil {
				continue
			}
			move := laneMove{line: line, sgpr: operands[0], vgpr: operands[1], block: label.Names[0], blockName: "%" + label.Text[:label.Names[0].End]}
			if move.store = strings.Contains(opcode, "_TO_") || strings.Contains(opcode, "WRITE"); move.store {
				move.sgpr, move.vgpr = move.vgpr, move.sgpr
			}
			if lane, err := strconv.Atoi(operands[2]); err == nil && lane >= 0 && lane < 64 {
				move.lane = lane
				moves = append(moves, move)
			}
		}
	}
	return moves
}

// Lanes is where si-lower-sgpr-spills put each slot, or nil. The pass turns each spill into one move for
// each of its SGPRs, in place, so the two dumps are matched in order. A move that matches no spill saves a caller's register.
func Lanes(function string, before, after *ir.Listing) *passes.Layout {
	known := map[int32]bool{}
	for _, move := range laneMoves(before) {
		known[move.line.ID] = true
	}
	r := laneReader{function: function, places: map[string]int{}, depths: map[int]int{}}
	if f := Skeleton(after.Lines, 0); len(f.Blocks) > 0 {
		flow := f.Flow()
		for _, b := range f.Blocks {
			r.depths[b.ID()] = flow.LoopDepth(b)
		}
	}
	moves := slices.DeleteFunc(laneMoves(after), func(move laneMove) bool { return known[move.line.ID] })
	loaded := map[string]string{}
	for _, line := range before.Lines {
		opcode, operands := operandsOf(line.Text, "SI_SPILL_S")
		bits, _ := NumberAfter(opcode, "SI_SPILL_S")
		store := strings.HasSuffix(opcode, "_SAVE")
		if len(operands) < 2 || bits < 32 || !store && !strings.HasSuffix(opcode, "_RESTORE") {
			noteLoad(loaded, line.Text)
			continue
		}
		first, _, _ := strings.Cut(operands[0], "_")
		at := slices.IndexFunc(moves, func(move laneMove) bool {
			return move.store == store && (move.sgpr == first || move.sgpr == first+"_lo" || move.sgpr == operands[0])
		})
		if words := int(bits / 32); at >= 0 && at+words <= len(moves) {
			for i := range at {
				r.add(moves[i].sgpr, "", passes.CalleeSaved, moves[i:i+1])
			}
			r.add(operands[1], loaded[first], passes.Spill, moves[at:at+words])
			moves = moves[at+words:]
		}
	}
	for i := range moves {
		r.add(moves[i].sgpr, "", passes.CalleeSaved, moves[i:i+1])
	}
	if len(r.Values) == 0 {
		return nil
	}
	// A dump does not name the wave's size, but a wave of 32 uses only the low half of EXEC.
	if r.WaveSize = 64; strings.Contains(after.Text, "$exec_lo") || strings.Contains(after.Text, "$vcc_lo =") {
		r.WaveSize = max(32, (r.lanesUsed+31)&^31)
	}
	return &passes.Layout{
		Kind: passes.SpillArea, Function: function, Align: 4, Fields: []passes.Field{}, Spills: &r.Spills, Notes: []passes.Remark{fact("log.lanes")},
	}
}

// noteLoad keeps, for the first SGPR that an instruction writes, the IR pointer that it is loaded through.
func noteLoad(loaded map[string]string, text string) {
	results, _, found := strings.Cut(text, " = ")
	if at := strings.Index(results, "$sgpr"); found && at >= 0 {
		first := results[at:digitsEnd(results, at+len("$sgpr"))]
		delete(loaded, first)
		if from := strings.Index(text, " from %ir."); from >= 0 {
			from += len(" from ")
			loaded[first] = "%" + text[from+len("%ir."):nameEnd(text, from)]
		}
	}
}

type laneReader struct {
	passes.Spills
	function  string
	places    map[string]int
	lanesUsed int
	depths    map[int]int
}

func (r *laneReader) add(slot, pointer string, role passes.Role, moves []laneMove) {
	if _, known := r.places[slot]; !known {
		value := passes.Spilled{Slot: slot, Item: passes.Item{Key: slot, Name: slot, Role: role, Size: 4 * uint64(len(moves)), Why: []passes.Remark{}}}
		if pointer != "" {
			value.Name = "load of " + pointer
		}
		for _, move := range moves {
			if !slices.Contains(r.Registers, move.vgpr) {
				r.Registers = append(r.Registers, move.vgpr)
			}
			value.Lanes = append(value.Lanes, passes.Lane{Register: slices.Index(r.Registers, move.vgpr), Lane: move.lane, Name: cmp.Or(pointer, slot)})
			r.lanesUsed = max(r.lanesUsed, move.lane+1)
		}
		r.places[slot], r.Values = len(r.Values), append(r.Values, value)
	}
	value, first := &r.Values[r.places[slot]], moves[0]
	move := passes.Move{
		Store: first.store, Path: passes.ToLanes, Register: first.sgpr, Block: first.blockName,
		LoopDepth: r.depths[int(first.block.ID)], Lines: []int{int(first.line.Origin)},
	}
	for _, part := range moves {
		move.Code = append(move.Code, int(part.line.ID))
		value.Accesses = append(value.Accesses, passes.Ref{Function: r.function, ID: int(part.line.ID)})
	}
	value.Moves = append(value.Moves, move)
}
