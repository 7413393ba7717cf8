package main

import (
	"encoding/binary"
	"slices"
)

// The index of functions has a pair of words for each: its number, and the offset of its entry, which begins with
// the number again. A table of hints, which is a fifth of the whole module, gives each its place in that index.
// Brotli cannot compress counting, so the module holds only the differences between the pairs, and a start function does the rest.

const (
	pairBytes = 8
	// The runtime reads only the first word of a function's hints.
	hintBytes = 320
)

// subtractIndex turns each pair but the first into a difference, and clears the number in its entry and its hints.
func (t symbolTable) subtractIndex(image []byte) {
	index := image[t.index:]
	for i := t.numFuncs - 1; i > 0; i-- {
		at, hints := pairBytes*i, image[t.hints+hintBytes*i:]
		if binary.LittleEndian.Uint32(hints) != uint32(i) {
			panic("unexpected hints")
		}
		// The last function has fewer.
		if i < t.numFuncs-1 {
			clear(hints[:hintBytes])
		}
		pair := binary.LittleEndian.Uint64(index[at:])
		clear(index[pair>>32:][:4])
		binary.LittleEndian.PutUint64(index[at:], pair-binary.LittleEndian.Uint64(index[at-pairBytes:]))
	}
}

// indexAdder is the body of a function that undoes subtractIndex. Its locals are the address of the previous pair, and a count.
func (t symbolTable) indexAdder() []byte {
	constant := func(n int) []byte { return appendSigned([]byte{opI32Const}, uint64(n)) }
	previous, count := []byte{opLocalGet, 0}, []byte{opLocalGet, 1}
	access := func(op, offset byte) []byte { return []byte{op, 0, offset} }
	return slices.Concat(
		[]byte{1, 2, typeI32}, constant(t.index), []byte{opLocalSet, 0, opLoop, typeNone},
		// pair += previous pair
		previous, previous, access(opI64Load, pairBytes), previous, access(opI64Load, 0), []byte{opI64Add}, access(opI64Store, pairBytes),
		// entry.number = pair.number
		previous, access(opI32Load, pairBytes+4), constant(t.index), []byte{opI32Add}, previous, access(opI32Load, pairBytes), access(opI32Store, 0),
		previous, constant(pairBytes), []byte{opI32Add, opLocalSet, 0},
		// hints[++count] = count
		count, constant(1), []byte{opI32Add, opLocalTee, 1}, constant(hintBytes), []byte{opI32Mul}, constant(t.hints), []byte{opI32Add}, count, access(opI32Store, 0),
		count, constant(t.numFuncs-1), []byte{opI32Less, opBranchIf, 0, opEnd, opEnd},
	)
}
