package main

import (
	"bytes"
	"encoding/binary"
	"math"
)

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

// The places, among a function's tables and among its data, of what describes its arguments for a stack trace,
// and of the points at which a signal may not stop it. WebAssembly has no signals.
const (
	unsafePointsTable, liveArgumentsTable        = 0, 3
	firstArgumentsData, lastArgumentsData uint32 = 5, 6
)

// stripSymbols clears the file names, line numbers, function names and arguments that only a stack trace shows.
// The engine reports a panic without one, and the native build has them all. The runtime's own
// names stay, since it looks at them. It returns where the index of functions is in the image, and their number.
func stripSymbols(image []byte) (index, numFuncs int) {
	at := bytes.Index(image, []byte(symbolsMagic))
	if at < 0 {
		panic("no symbol table")
	}
	symbols := image[at:]
	head := func(i int) uint64 { return binary.LittleEndian.Uint64(symbols[8+8*i:]) }
	names, files, tables, funcs := symbols[head(3):head(4)], symbols[head(4):head(6)], symbols[head(6):head(7)], symbols[head(7):]
	keptNames, kept := make([]byte, len(names)), tablePool{bytes: []byte{0}, offsets: map[string]uint32{}}
	for i := range head(0) {
		entry := funcs[binary.LittleEndian.Uint32(funcs[8*i+4:]):]
		word := func(i uint32) uint32 { return binary.LittleEndian.Uint32(entry[4*i:]) }
		cleared := []int{fileWord, lineWord, unitWord, startLineWord}
		if name, _, _ := bytes.Cut(names[word(nameWord):], []byte{0}); bytes.HasPrefix(name, []byte("runtime.")) {
			copy(keptNames[word(nameWord):], name)
		} else {
			cleared = append(cleared, nameWord)
		}
		keepTable := func(i uint32) { binary.LittleEndian.PutUint32(entry[4*i:], kept.add(tables, word(i))) }
		keepTable(stackWord)
		for n := range word(countWord) {
			if n == unsafePointsTable || n == liveArgumentsTable {
				cleared = append(cleared, int(tablesWord+n))
			} else {
				keepTable(tablesWord + n)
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
	clear(tables)
	copy(tables[:len(kept.bytes):len(tables)], kept.bytes)
	clear(files)
	coarsenHints(funcs, int(head(0)))
	return at + int(head(7)), int(head(0))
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

// tablePool holds tables from program counters to values, each once. Offset 0 means none.
type tablePool struct {
	bytes   []byte
	offsets map[string]uint32
}

// add takes the table at an offset: pairs of a value and a length, up to a later pair that begins with 0.
// The last length becomes that of the longest function, so that functions of any length can share the table.
func (p *tablePool) add(tables []byte, offset uint32) uint32 {
	if offset == 0 {
		return 0
	}
	in, lastLength := &cursor{tables[offset:]}, 0
	for in.number() != 0 || lastLength == 0 {
		lastLength = len(tables) - len(in.rest)
		in.number()
	}
	table := append(binary.AppendUvarint(bytes.Clone(tables[offset:lastLength]), placeMask), 0)
	if p.offsets[string(table)] == 0 {
		p.offsets[string(table)] = uint32(len(p.bytes))
		p.bytes = append(p.bytes, table...)
	}
	return p.offsets[string(table)]
}
