package main

import (
	"encoding/binary"
	"slices"
)

// Go's code is a loop around a table of places, and every jump sets local 0 to a place and goes round
// that loop. A place further on is the end of a block that is still open, so a jump there can branch
// to it directly. That is faster, and a short distance compresses better than a place and a depth.
//
//	loop  block block  local.get 0  br_table 0 1  end   i32.const 1  local.set 0  br 1   end  end
//	loop  block block  local.get 0  br_table 0 1  end   br 0                             end  end

// straightenJumps leaves a function as it is unless it has that shape.
func straightenJumps(list []instruction) []instruction {
	loop, table := findDispatch(list)
	if table == nil {
		return list
	}
	// open has the index of the instruction that opened each block, the outermost first.
	var open, places []int
	var out []instruction
	for i := 0; i < len(list); i++ {
		in := list[i]
		if in.is(opI32Const) && i+2 < len(list) && list[i+1].is(opLocalSet) && list[i+1].operand == 0 && list[i+2].is(opBranch) &&
			list[i+2].operand < uint64(len(open)) && open[len(open)-1-int(list[i+2].operand)] == loop && in.operand < uint64(len(places)) {
			if at, isOpen := slices.BinarySearch(open, places[in.operand]); isOpen {
				op, depth := byte(opBranch), uint64(len(open)-1-at)
				if i += 2; open[len(open)-1] == i-3 && list[i-3].is(opIf) && list[i+1].is(opEnd) {
					op, depth, out, open, i = opBranchIf, depth-1, out[:len(out)-1], open[:len(open)-1], i+1
				}
				out = append(out, instruction{binary.AppendUvarint([]byte{op}, depth), depth})
				continue
			}
		}
		switch out = append(out, in); {
		case in.nesting() == 1:
			open = append(open, i)
		case in.is(opEnd) && len(open) > 0:
			open = open[:len(open)-1]
		case in.is(opBranchTable) && places == nil:
			for _, depth := range table {
				places = append(places, open[len(open)-1-int(depth)])
			}
		}
	}
	return out
}

func (in instruction) is(op byte) bool { return in.bytes[0] == op }

// findDispatch gives the index of the first loop and the depths of the first table, if only the opening
// of blocks lies between them, and if nothing but that table reads a place from local 0.
func findDispatch(list []instruction) (loop int, depths []uint64) {
	loop = slices.IndexFunc(list, func(in instruction) bool { return in.is(opLoop) })
	table := slices.IndexFunc(list, func(in instruction) bool { return in.is(opBranchTable) })
	if loop < 0 || table < loop+2 || slices.ContainsFunc(list[loop+1:table-1], func(in instruction) bool { return !in.is(opBlock) }) {
		return 0, nil
	}
	for i, in := range list {
		// An indirect call keeps a value in it for a moment.
		isScratch := i >= 2 && list[i-2].is(opLocalSet) && list[i-2].operand == 0 && list[i-1].is(opI32Const)
		if reads := in.is(opLocalGet) && in.operand == 0; reads != (i == table-1) && (!reads || !isScratch) {
			return 0, nil
		}
	}
	in := &cursor{list[table].bytes[1:]}
	for range in.number() {
		depths = append(depths, in.number())
	}
	return loop, depths
}
