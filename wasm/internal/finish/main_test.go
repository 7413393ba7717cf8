package main

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/passlens/passlens/internal/limits"
)

// e2e/engine shows that the finished engine behaves as the native build does.

func TestMemoryStopsAtTheCap(t *testing.T) {
	// The module has one page of memory, which it exports as "m".
	capped, err := finish([]byte(header + "\x05\x03\x01\x00\x01" + "\x07\x05\x01\x01m\x02\x00"))
	if err != nil {
		t.Fatal(err)
	}
	runtime := wazero.NewRuntime(t.Context())
	defer runtime.Close(t.Context())
	instance, err := runtime.Instantiate(t.Context(), capped)
	if err != nil {
		t.Fatal(err)
	}
	if pages, _ := instance.Memory().Definition().Max(); int64(pages)*pageBytes != limits.EngineMemoryBytes {
		t.Errorf("the memory may have %d pages", pages)
	}
}

func TestWhatGoWouldNotWriteIsRefused(t *testing.T) {
	for module, want := range map[string]string{
		"\x7fELF":                           "not a WebAssembly module",
		header:                              "no memory",
		header + "\x05\x09\x01":             "not as Go's linker writes it",
		header + "\x05\x04\x01\x01\x01\x02": "no maximum",
		header + "\x0b\x07\x01\x00\x41\x00\x0b\x01x": "no symbol table",
	} {
		if _, err := finish([]byte(module)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", module, err, want)
		}
	}
}

func TestReturnAddressesShareALocalAndUnwindingReturns(t *testing.T) {
	const (
		first, second, high = "\x42\x82\x80\x84\xf6\x01", "\x42\xc1\x80\x84\xf6\x01", "\x42\x80\x80\x84\xf6\x01"
		negative            = "\x42\x82\x80\x84\xf6\x41"
	)
	body := "\x01\x01\x7f" + "\x02\x40\x02\x40" + first + "\x20\x00\x21\x01\x0d\x01" + second + negative + "\x0d\x00" + "\x0b\x0b\x41\x01\x0b"
	want := "\x02\x01\x7e\x01\x7f" + high + "\x21\x01" + "\x02\x40\x02\x40" + "\x20\x01\x42\x02\x84" + "\x20\x00\x21\x02\x04\x40\x41\x01\x0f\x0b" +
		"\x20\x01\x42\xc1\x00\x84" + negative + "\x0d\x00" + "\x0b\x0b\x41\x01\x0b"
	if got := rewriteBody([]byte(body), 1); string(got) != want {
		t.Errorf("got  %x\nwant %x", got, want)
	}
}

func TestOnlyLongRunsOfZerosPartSegments(t *testing.T) {
	got := segments(flatten([]byte("\x03" + "\x00\x41\xc0\x00\x0b\x02ab" + "\x00\x41\xc4\x00\x0b\x01c" + "\x00\x41\x80\x20\x0b\x01d")))
	if want := []byte("\x02" + "\x00\x41\xc0\x00\x0b\x05ab\x00\x00c" + "\x00\x41\x80\x20\x0b\x01d"); !bytes.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDataThatAnyFunctionUsesStays(t *testing.T) {
	data := []byte("aabbccdd")
	if clearUnused(data, map[uint32]bool{0: true, 2: false, 4: true, 6: false, noData: false}); string(data) != "aa\x00\x00ccdd" {
		t.Errorf("got %q", data)
	}
}

func TestOnlyJumpsForwardAreStraightened(t *testing.T) {
	const (
		dispatch                = "\x00" + "\x03\x40\x02\x40\x02\x40\x02\x40\x20\x00\x0e\x03\x00\x01\x02\x02\x0b"
		toFirst, toLast, ifLast = "\x41\x00\x21\x00\x0c\x02", "\x41\x02\x21\x00\x0c\x02", "\x04\x40\x41\x02\x21\x00\x0c\x03\x0b"
		ends                    = "\x0b\x0b\x0b\x0b"
	)
	got := rewriteBody([]byte(dispatch+ifLast+toLast+toFirst+ends), 1)
	if want := dispatch + "\x0d\x01" + "\x0c\x01" + toFirst + ends; string(got) != want {
		t.Errorf("got  %x\nwant %x", got, want)
	}
	if readsPlace := dispatch + toLast + "\x0b\x20\x00\x1a\x0b\x0b\x0b"; string(rewriteBody([]byte(readsPlace), 1)) != readsPlace {
		t.Error("a function that reads its place is rewritten")
	}
}

func TestWhatIsWidenedOnlyToBeNarrowedStaysNarrow(t *testing.T) {
	for code, want := range map[string]string{
		"\x50\xad\x50\x45\x0d\x00":             "\x50\x0d\x00",
		"\x42\x90\x01\xa7\x01\x29\x03\x08\xa7": "\x41\x90\x01\x28\x02\x08",
		// Stores of a sum, and of what a call gives.
		"\x20\x01\x41\x08\x6a\x20\x02\x42\x01\x7c\x37\x03\x00": "\x20\x01\x20\x02\x42\x01\x7c\x37\x03\x08",
		"\x20\x01\x41\x08\x6a\x10\x02\x37\x03\x00":             "\x20\x01\x41\x08\x6a\x10\x02\x37\x03\x00",
		"\xad\x50\x45\x1a": "\x45\x45\x1a",
		"\x20\x01\xad\x42\xc8\x00\x7c\xa7\x29\x03\x00": "\x20\x01\x29\x03\xc8\x00",
		"\x20\x01\xad\x42\x08\x7c\xa7\x29\x03\x10":     "\x20\x01\x41\x08\x6a\x29\x03\x10",
		"\x20\x01\xad\x42\x78\x7c\xa7\x29\x03\x00":     "\x20\x01\xad\x42\x78\x7c\xa7\x29\x03\x00",
	} {
		if got := rewriteBody([]byte("\x00"+code), 1)[1:]; string(got) != want {
			t.Errorf("%x gives %x, want %x", code, got, want)
		}
	}
}

func TestTheStartFunctionRestoresTheIndex(t *testing.T) {
	table := symbolTable{index: 64, hints: 256, numFuncs: 3}
	want := make([]byte, 1024)
	for i, word := range []uint32{4096, 24, 4097, 32, 4098, 36, 4096, 7, 4097, 4098, 9} {
		binary.LittleEndian.PutUint32(want[table.index+4*i:], word)
	}
	want[table.hints+hintBytes], want[table.hints+2*hintBytes] = 1, 2
	image := bytes.Clone(want)
	if table.subtractIndex(image); bytes.Equal(image[:table.hints], want[:table.hints]) || image[table.hints+hintBytes] != 0 {
		t.Fatal("the index or the hints are as they were")
	}
	sections := map[byte][]byte{
		typeSection: {0}, importSection: {0}, functionSection: {0}, codeSection: {0},
		memorySection: {1, 0, 1}, dataSection: segments(image),
	}
	addStart(sections, table.indexAdder())
	module := []byte(header)
	for _, id := range slices.Sorted(maps.Keys(sections)) {
		module = appendSized(append(module, id), sections[id])
	}
	runtime := wazero.NewRuntime(t.Context())
	defer runtime.Close(t.Context())
	instance, err := runtime.Instantiate(t.Context(), module)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := instance.Memory().Read(0, uint32(len(want))); !bytes.Equal(got, want) {
		t.Errorf("got  %x\nwant %x", got, want)
	}
}

func TestTablesThatDifferInTheirLastLengthAreShared(t *testing.T) {
	tables := []byte("\x00" + "\x02\x01\x10\x08\x00" + "\x02\x01\x10\x24\x00" + "\x00\x04\x02\x01\x00")
	pool := tablePool{bytes: []byte{0}, offsets: map[string]uint32{}}
	got := []uint32{pool.add(tables, 0), pool.add(tables, 1), pool.add(tables, 6), pool.add(tables, 11)}
	want := "\x00" + "\x02\x01\x10\xff\xff\x03\x00" + "\x00\x04\x02\xff\xff\x03\x00"
	if !slices.Equal(got, []uint32{0, 1, 1, 8}) || string(pool.bytes) != want {
		t.Errorf("the offsets are %d in %x", got, pool.bytes)
	}
}
