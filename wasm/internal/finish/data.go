package main

import (
	"bytes"
	"encoding/binary"
	"math"
)

// flatten gives the memory that the segments make, from the first on. Go's linker cuts out every run of
// zeros, and the headers of its 100,000 segments compress far worse than the zeros would.
func flatten(section []byte) (start uint64, image []byte) {
	in := &cursor{section}
	start = math.MaxInt32
	for range in.number() {
		if !bytes.Equal(in.take(2), []byte{0, opI32Const}) {
			panic("expected an active segment")
		}
		offset := in.number()
		in.take(1)
		data := in.sized()
		start, image = min(start, offset), append(image, make([]byte, max(int(offset)+len(data)-len(image), 0))...)
		copy(image[offset:], data)
	}
	return start, image[start:]
}

// segments is a data section with one segment.
func segments(start uint64, image []byte) []byte {
	return appendSized(append(appendSigned([]byte{1, 0, opI32Const}, start), opEnd), image)
}

// symbolsMagic begins the symbol table of Go 1.20 and later, on a machine with 8-byte pointers.
const symbolsMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// The places of words in a function's entry. See _func in Go's runtime.
const (
	nameWord      = 1
	stackWord     = 4
	fileWord      = 5
	lineWord      = 6
	countWord     = 7
	unitWord      = 8
	startLineWord = 9
	tablesWord    = 11
)

// stripSymbols clears the file names, line numbers and function names that only a stack trace shows.
// The engine reports a panic without one, and the native build has them all. The runtime's own
// names stay, since it looks at them.
func stripSymbols(image []byte) {
	at := bytes.Index(image, []byte(symbolsMagic))
	if at < 0 {
		panic("no symbol table")
	}
	symbols := image[at:]
	head := func(i int) uint64 { return binary.LittleEndian.Uint64(symbols[8+8*i:]) }
	names, files, tables, funcs := symbols[head(3):head(4)], symbols[head(4):head(6)], symbols[head(6):head(7)], symbols[head(7):]
	keptNames, keptTables := make([]byte, len(names)), make([]byte, len(tables))
	for i := range head(0) {
		entry := funcs[binary.LittleEndian.Uint32(funcs[8*i+4:]):]
		word := func(i uint32) uint32 { return binary.LittleEndian.Uint32(entry[4*i:]) }
		cleared := []int{fileWord, lineWord, unitWord, startLineWord}
		if name, _, _ := bytes.Cut(names[word(nameWord):], []byte{0}); bytes.HasPrefix(name, []byte("runtime.")) {
			copy(keptNames[word(nameWord):], name)
		} else {
			cleared = append(cleared, nameWord)
		}
		keepTable(keptTables, tables, word(stackWord))
		for n := range word(countWord) {
			keepTable(keptTables, tables, word(tablesWord+n))
		}
		for _, i := range cleared {
			clear(entry[4*i:][:4])
		}
	}
	copy(names, keptNames)
	copy(tables, keptTables)
	clear(files)
}

// keepTable copies a table from program counters to values: pairs of numbers, up to a later pair that begins with 0.
func keepTable(kept, tables []byte, offset uint32) {
	if offset == 0 {
		return
	}
	in := &cursor{tables[offset:]}
	for first := true; in.number() != 0 || first; first = false {
		in.number()
	}
	copy(kept[offset:], tables[offset:len(tables)-len(in.rest)])
}
