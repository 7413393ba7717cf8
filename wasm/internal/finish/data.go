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

// The places, among a function's tables and among its data, of what describes its arguments for a stack trace.
const (
	liveArgumentsTable                           = 3
	firstArgumentsData, lastArgumentsData uint32 = 5, 6
)

// stripSymbols clears the file names, line numbers, function names and arguments that only a stack trace shows.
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
			if n == liveArgumentsTable {
				cleared = append(cleared, int(tablesWord+n))
			} else {
				keepTable(keptTables, tables, word(tablesWord+n))
			}
		}
		for n := firstArgumentsData; n <= lastArgumentsData && n < uint32(entry[4*tablesWord-1]); n++ {
			binary.LittleEndian.PutUint32(entry[4*(tablesWord+word(countWord)+n):], math.MaxUint32)
		}
		for _, i := range cleared {
			clear(entry[4*i:][:4])
		}
	}
	copy(names, keptNames)
	copy(tables, keptTables)
	clear(files)
	coarsenHints(funcs, int(head(0)))
}

// coarsenHints rounds down the table from which the runtime's search for a function starts, and which
// otherwise counts through them all. A search then takes up to 15 more steps.
func coarsenHints(after []byte, numFuncs int) {
	const hintBytes, hintsPerFunc = 20, 16
	hintsOf := func(function int) []byte {
		return bytes.Repeat(append(binary.LittleEndian.AppendUint32(nil, uint32(function)), make([]byte, hintBytes-4)...), hintsPerFunc)
	}
	at := bytes.Index(after, append(hintsOf(1), hintsOf(2)...))
	if at < 0 {
		panic("no table of hints")
	}
	table := after[at:]
	for function := 1; function < numFuncs && bytes.HasPrefix(table, hintsOf(function)); function++ {
		table = table[copy(table, hintsOf(function&^15)):]
	}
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
