package explorer

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/passlens/passlens/mir"
)

// OutputInfo announces the file that a back end made.
type OutputInfo struct {
	// Language is "ptx", "gcn" or "spirv".
	Language string `json:"language"`
	// File is a name to save the text under, and Binary one for the object file, if there is one.
	File   string `json:"file"`
	Binary string `json:"binary,omitempty"`
	// Step is the one that printed it.
	Step int `json:"step"`
}

func announce(output *mir.Output, sourceFile string, step int) *OutputInfo {
	stem, _, _ := strings.Cut(path.Base(strings.ReplaceAll(sourceFile, `\`, "/")), ".")
	stem = cmp.Or(strings.Trim(stem, "/<>-"), "output")
	info := &OutputInfo{Language: output.Language, File: stem + output.Extension, Step: step}
	if output.Binary != nil {
		info.Binary = stem + output.BinaryExtension
	}
	return info
}

// OutputQuery asks for the file that a module's Output announces.
type OutputQuery struct {
	Module int `json:"module"`
}

// Output is a whole file of assembly.
type Output struct {
	Lines []OutputLine `json:"lines"`
	// Binary is base64 in JSON.
	Binary []byte `json:"binary,omitempty"`
}

// OutputLine is a line whose Number counts in the whole file, and whose ids are those of a unit.
type OutputLine struct {
	Line
	Function string `json:"function"`
}

// Output gives the assembly that the run ended with.
func (r *Run) Output(query OutputQuery) (*Output, error) {
	h, err := r.history(query.Module)
	if err != nil {
		return nil, err
	}
	if h.level() != Assembly {
		return nil, errors.New("the run printed no assembly")
	}
	output := &Output{Lines: []OutputLine{}, Binary: h.Machine.Output.Binary}
	var room lineRoom
	for _, part := range h.Machine.Output.Parts {
		for i := range part.Listing.Lines {
			output.Lines = append(output.Lines, OutputLine{*room.publish(&part.Listing.Lines[i], len(output.Lines)), unitOf(part)})
		}
	}
	return output, nil
}
