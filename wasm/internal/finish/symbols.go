package main

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"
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

// The places, among a function's tables and among its data, of what only a stack trace needs: the calls that were
// inlined, and how to print arguments. The points at which a signal may not stop it go too, as WebAssembly has no signals.
var (
	unusedTables = []uint32{0, 2, 3}
	unusedData   = []uint32{3, 5, 6, 7}
)

// The places of words in the runtime's moduledata.
const (
	hintsPointer    = 19
	funcDataPointer = 40
)

// symbolTable says where its parts are in the image of the memory.
type symbolTable struct{ index, hints, numFuncs int }

// stripSymbols clears the file names, line numbers, function names and arguments that only a stack trace shows.
// The engine reports a panic without one, and the native build has them all. The runtime's own
// names stay, since it looks at them.
func stripSymbols(image []byte) symbolTable {
	at := bytes.Index(image, []byte(symbolsMagic))
	if at < 0 {
		panic("no symbol table")
	}
	symbols := image[at:]
	head := func(i int) uint64 { return binary.LittleEndian.Uint64(symbols[8+8*i:]) }
	// The moduledata begins with pointers to the table and to its names.
	module := image[bytes.Index(image, binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(at)), uint64(at)+head(3))):]
	pointer := func(i int) int { return int(binary.LittleEndian.Uint64(module[8*i:])) }
	names, files, tables, funcs := symbols[head(3):head(4)], symbols[head(4):head(6)], symbols[head(6):head(7)], symbols[head(7):]
	keptNames, kept := make([]byte, len(names)), tablePool{bytes: []byte{0}, offsets: map[string]uint32{}}
	isDataUsed := map[uint32]bool{}
	for i := range head(0) {
		entry := funcs[binary.LittleEndian.Uint32(funcs[8*i+4:]):]
		word := func(i uint32) uint32 { return binary.LittleEndian.Uint32(entry[4*i:]) }
		set := func(i, value uint32) { binary.LittleEndian.PutUint32(entry[4*i:], value) }
		if name, _, _ := bytes.Cut(names[word(nameWord):], []byte{0}); bytes.HasPrefix(name, []byte("runtime.")) {
			copy(keptNames[word(nameWord):], name)
		} else {
			set(nameWord, 0)
		}
		for _, i := range []uint32{fileWord, lineWord, unitWord, startLineWord} {
			set(i, 0)
		}
		set(stackWord, kept.add(tables, word(stackWord)))
		for n := range word(countWord) {
			if slices.Contains(unusedTables, n) {
				set(tablesWord+n, 0)
			}
			set(tablesWord+n, kept.add(tables, word(tablesWord+n)))
		}
		for n := range uint32(entry[4*tablesWord-1]) {
			i, isUsed := tablesWord+word(countWord)+n, !slices.Contains(unusedData, n)
			if isDataUsed[word(i)] = isDataUsed[word(i)] || isUsed; !isUsed {
				set(i, noData)
			}
		}
	}
	copy(names, keptNames)
	clear(tables)
	copy(tables[:len(kept.bytes):len(tables)], kept.bytes)
	clear(files)
	clearUnused(image[pointer(funcDataPointer):], isDataUsed)
	return symbolTable{index: at + int(head(7)), hints: pointer(hintsPointer), numFuncs: int(head(0))}
}

const noData = math.MaxUint32

// clearUnused clears the data of functions from each offset that is not used up to the next.
func clearUnused(data []byte, isUsed map[uint32]bool) {
	delete(isUsed, noData)
	offsets := slices.Sorted(maps.Keys(isUsed))
	for i := 1; i < len(offsets); i++ {
		if !isUsed[offsets[i-1]] {
			clear(data[offsets[i-1]:offsets[i]])
		}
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
