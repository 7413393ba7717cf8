package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/workspace"
)

const stdinName = "<stdin>"

// input is a text that diagnostics point into.
type input struct {
	name   string
	source []byte
}

// readInput reads the file that args name, or standard input.
func readInput(command *cobra.Command, args []string) (input, error) {
	if len(args) == 0 || args[0] == "-" {
		return read(stdinName, command.InOrStdin())
	}
	return readFile(args[0])
}

func readFile(name string) (input, error) {
	file, err := os.Open(name)
	if err != nil {
		return input{}, err
	}
	defer file.Close()
	return read(name, file)
}

// read stops one byte past the limit, which is enough for the engine to refuse it.
func read(name string, reader io.Reader) (input, error) {
	source, err := io.ReadAll(io.LimitReader(reader, limits.InputBytes+1))
	if err == nil && len(source) > limits.InputBytes {
		source, err = io.ReadAll(io.MultiReader(bytes.NewReader(source), io.LimitReader(reader, limitOf(source)-limits.InputBytes)))
	}
	return input{name, source}, err
}

// limitOf is the size of the largest file of the kind that begins so.
func limitOf(start []byte) int64 {
	if isWorkspace(start) {
		return limits.LinkBytes
	}
	if explorer.IsLog(start) {
		return limits.LogBytes
	}
	return limits.InputBytes
}

func isWorkspace(source []byte) bool {
	const longerThanItsMark = 64
	_, isFile := workspace.Fragment(string(source[:min(len(source), longerThanItsMark)]))
	return isFile
}

func (in input) isLesson() bool {
	extension := strings.ToLower(filepath.Ext(in.name))
	return extension == ".md" || extension == ".markdown"
}

func isText(source []byte) bool { return utf8.Valid(source) && bytes.IndexByte(source, 0) < 0 }

// requireText is for a file that the engine will not read. One that was cut at the limit is refused for its size, elsewhere.
func (in input) requireText() error {
	if len(in.source) <= limits.InputBytes && !isText(in.source) {
		return fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", in.name)
	}
	return nil
}
