// Package inspect opens a SPIR-V module that another compiler made, valid or not.
//
// The module is a binary file, or a listing: its words in hexadecimal, which is how an editor can hold it.
package inspect

import (
	"bytes"
	"errors"
	"strings"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/picture"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// IsModule reports whether an input begins as a SPIR-V binary or a listing does.
func IsModule(source []byte) bool { return words.HasMagic(source) || isListing(source) }

// IsAssembly reports whether an input is the text that spirv-dis writes.
func IsAssembly(source []byte) bool {
	s := newScanner(source)
	return string(s.next()) == "OpCapability"
}

// Module reports a module's layout to a run that is recording, and returns its disassembly.
// The error, an *ir.Error, is for a file that has no header or is too large, or a mistake in a listing.
func Module(run *passes.Run, source []byte) (*mir.Output, error) {
	m, lines, err := read(source)
	if err != nil {
		return nil, err
	}
	layout := picture.Foreign(run, m, lines)
	run.Report.Layouts = append(run.Report.Layouts, layout)
	text := mir.NewWriter(nil)
	text.Line(strings.TrimSuffix(m.HeaderText(), "\n"))
	for _, in := range layout.SPIRV.Instructions {
		text.Line(words.Indent(in.Text), in.Text)
	}
	return &mir.Output{
		Language: "spirv", Extension: ".spvasm", Parts: []mir.Part{{Listing: text.Listing()}},
		Binary: layout.SPIRV.Binary, BinaryExtension: ".spv",
	}, nil
}

// read also gives the line of each instruction of a listing.
func read(source []byte) (m *words.Module, lines []int, err error) {
	var wordLines []int
	if !words.HasMagic(source) {
		if source, wordLines, err = readListing(source); err != nil {
			return nil, nil, err
		}
	}
	if len(source) > limits.SPIRVBytes {
		return nil, nil, diag.Errorf(diag.Pos{}, "the SPIR-V module is larger than the limit of %d MiB", limits.SPIRVBytes>>20)
	}
	if m, err = words.Decode(source); err != nil {
		return nil, nil, diag.Errorf(diag.Pos{}, "%v", err)
	}
	if len(m.Instrs) > limits.SPIRVInstructions {
		return nil, nil, diag.Errorf(diag.Pos{}, "the SPIR-V module has more instructions than the limit of %d", limits.SPIRVInstructions)
	}
	if at := words.HeaderWords; wordLines != nil {
		for _, in := range m.Instrs {
			lines, at = append(lines, wordLines[at]), at+1+len(in.Words)
		}
	}
	return m, lines, nil
}

// Listing is the text for a binary module.
func Listing(binary []byte) (string, error) {
	m, _, err := read(binary)
	if problem, ok := errors.AsType[*diag.Error](err); ok {
		return "", errors.New(problem.Message)
	}
	text := appendListing(nil, m, true)
	if len(text) > limits.InputBytes {
		text = appendListing(text[:0], m, false)
	}
	return string(text), nil
}

// Binary returns the binary module that is the input, or that the input is the unedited Listing of. Otherwise it returns nil.
func Binary(source []byte) []byte {
	if !IsModule(source) {
		return nil
	}
	m, _, err := read(source)
	if err != nil {
		return nil
	}
	binary := m.Encode()
	if listing, _ := Listing(binary); bytes.Equal(source, binary) || listing == string(source) {
		return binary
	}
	return nil
}
