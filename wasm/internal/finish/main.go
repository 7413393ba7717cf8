// Command finish copies the engine from standard input to standard output, and does what Go's linker
// leaves undone: it gives the memory a maximum, and rewrites code and data so that they compress better.
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/passlens/passlens/internal/limits"
)

const (
	header    = "\x00asm\x01\x00\x00\x00"
	pageBytes = 64 << 10
)

// The ids of sections.
const (
	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	memorySection   = 5
	exportSection   = 7
	startSection    = 8
	codeSection     = 10
	dataSection     = 11
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("finish: ")
	module, err := io.ReadAll(os.Stdin)
	if err == nil {
		module, err = finish(module)
	}
	if err == nil {
		_, err = os.Stdout.Write(module)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func finish(module []byte) (finished []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			finished, err = nil, fmt.Errorf("the module is not as Go's linker writes it: %v", cause)
		}
	}()
	rest, ok := bytes.CutPrefix(module, []byte(header))
	if !ok {
		return nil, errors.New("not a WebAssembly module")
	}
	var order []byte
	sections := map[byte][]byte{}
	for in := (&cursor{rest}); len(in.rest) > 0; {
		id := in.take(1)[0]
		if body := in.sized(); id != customSection {
			order, sections[id] = append(order, id), body
		}
	}
	if sections[codeSection] != nil {
		sections[codeSection] = rewriteCode(sections[codeSection], paramCounts(sections[typeSection], sections[functionSection]))
	}
	if sections[dataSection] != nil {
		image := flatten(sections[dataSection])
		table := stripSymbols(image)
		// The linker ignores a value for a variable that the runtime no longer has.
		if !bytes.Contains(image, []byte("gcstoptheworld=1")) {
			return nil, errors.New("the collector would run beside code that has no write barriers")
		}
		table.subtractIndex(image)
		sections[dataSection] = segments(image)
		addStart(sections, table.indexAdder())
		order = slices.Insert(order, slices.Index(order, exportSection)+1, startSection)
	}
	if sections[memorySection] == nil {
		return nil, errors.New("the module has no memory")
	}
	sections[memorySection] = capMemory(sections[memorySection], limits.EngineMemoryBytes/pageBytes)
	finished = []byte(header)
	for _, id := range order {
		finished = appendSized(append(finished, id), sections[id])
	}
	return finished, nil
}

// addStart adds a function that runs when the module is instantiated. All that Go imports are functions.
func addStart(sections map[byte][]byte, body []byte) {
	add := func(id byte, item []byte) (index uint64) {
		in := &cursor{sections[id]}
		index = in.number()
		sections[id] = slices.Concat(binary.AppendUvarint(nil, index+1), in.rest, item)
		return index
	}
	add(functionSection, binary.AppendUvarint(nil, add(typeSection, []byte{typeFunc, 0, 0})))
	imports := (&cursor{sections[importSection]}).number()
	sections[startSection] = binary.AppendUvarint(nil, imports+add(codeSection, appendSized(nil, body)))
}

// capMemory gives the memory a maximum, without which a tab could grow to 4 GiB.
func capMemory(section []byte, maxPages uint64) []byte {
	minPages, ok := bytes.CutPrefix(section, []byte{1, 0})
	if !ok {
		panic("expected one memory with no maximum")
	}
	return binary.AppendUvarint(append([]byte{1, 1}, minPages...), maxPages)
}

// cursor reads the binary format. It panics at the end of its bytes.
type cursor struct{ rest []byte }

func (c *cursor) take(n int) []byte {
	taken := c.rest[:n:len(c.rest)]
	c.rest = c.rest[n:]
	return taken
}

// number reads an unsigned LEB128. It also passes over a signed one, and gives its value if that is not negative.
func (c *cursor) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := c.take(1)[0]
		if n |= uint64(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (c *cursor) sized() []byte { return c.take(int(c.number())) }

func appendSized(to, body []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(body))), body...)
}

// appendSigned writes n, which is not negative, as a signed LEB128.
func appendSigned(to []byte, n uint64) []byte {
	for ; n >= 0x40; n >>= 7 {
		to = append(to, byte(n)|0x80)
	}
	return append(to, byte(n))
}
