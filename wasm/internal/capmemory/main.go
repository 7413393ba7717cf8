// Command capmemory copies a WebAssembly module from standard input to standard output, and
// gives its memory a maximum. Go's linker writes none, so a tab could grow to 4 GiB.
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"log"
	"os"
	"slices"

	"github.com/passlens/passlens/internal/limits"
)

const (
	header        = "\x00asm\x01\x00\x00\x00"
	memorySection = 5
	pageBytes     = 64 << 10
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("capmemory: ")
	module, err := io.ReadAll(os.Stdin)
	if err == nil {
		module, err = capMemory(module, limits.EngineMemoryBytes/pageBytes)
	}
	if err == nil {
		_, err = os.Stdout.Write(module)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func capMemory(module []byte, maxPages uint64) ([]byte, error) {
	if !bytes.HasPrefix(module, []byte(header)) {
		return nil, errors.New("not a WebAssembly module")
	}
	for at := len(header); at < len(module); {
		size, width := binary.Uvarint(module[at+1:])
		start := at + 1 + width
		if width <= 0 || size > uint64(len(module)-start) {
			return nil, errors.New("a section is cut short")
		}
		end := start + int(size)
		if module[at] == memorySection {
			minPages, ok := bytes.CutPrefix(module[start:end], []byte{1, 0})
			if !ok {
				return nil, errors.New("expected one memory with no maximum")
			}
			body := binary.AppendUvarint(append([]byte{1, 1}, minPages...), maxPages)
			return slices.Concat(module[:at+1], binary.AppendUvarint(nil, uint64(len(body))), body, module[end:]), nil
		}
		at = end
	}
	return nil, errors.New("the module has no memory")
}
