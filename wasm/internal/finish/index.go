package main

import (
	"encoding/binary"
	"slices"
)

// The index of functions has a pair of words for each: its number, and the offset of its entry, which begins with
// the number again. Brotli cannot compress counting, so the module holds the differences between the pairs, and a
// start function adds them up.

const pairBytes = 8

// subtractIndex turns each pair but the first into a difference, and clears the number in its entry.
func subtractIndex(index []byte, numFuncs int) {
	for at := pairBytes * (numFuncs - 1); at > 0; at -= pairBytes {
		pair := binary.LittleEndian.Uint64(index[at:])
		clear(index[pair>>32:][:4])
		binary.LittleEndian.PutUint64(index[at:], pair-binary.LittleEndian.Uint64(index[at-pairBytes:]))
	}
}

// indexAdder is the body of a function that undoes subtractIndex. Its one local is the address of the previous pair.
func indexAdder(address uint64, numFuncs int) []byte {
	constant := func(n uint64) []byte { return appendSigned([]byte{opI32Const}, n) }
	previous := []byte{opLocalGet, 0}
	access := func(op, offset byte) []byte { return []byte{op, 0, offset} }
	return slices.Concat(
		[]byte{1, 1, typeI32}, constant(address), []byte{opLocalSet, 0, opLoop, typeNone},
		// pair += previous pair
		previous, previous, access(opI64Load, pairBytes), previous, access(opI64Load, 0), []byte{opI64Add}, access(opI64Store, pairBytes),
		// entry.number = pair.number
		previous, access(opI32Load, pairBytes+4), constant(address), []byte{opI32Add}, previous, access(opI32Load, pairBytes), access(opI32Store, 0),
		previous, constant(pairBytes), []byte{opI32Add, opLocalTee, 0},
		constant(address+pairBytes*uint64(numFuncs-1)), []byte{opI32Less, opBranchIf, 0, opEnd, opEnd},
	)
}
