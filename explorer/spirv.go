package explorer

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
	"github.com/passlens/passlens/targets/spirv/inspect"
)

// inspect fills in the run of a SPIR-V module from another compiler. Its only step is the input, which has the picture.
func (r *Run) inspect(request RunRequest, source []byte) {
	defer catchReading(&r.Trace.Error)
	m, report := ir.NewModule(), &passes.Report{}
	output, err := inspect.Module(&passes.Run{Module: m, Report: report}, source)
	if err != nil {
		r.Trace.Error = failureOf(err, inInput)
		return
	}
	if r.Trace.Pipeline = request.Pipeline; strings.TrimSpace(request.Pipeline) != "" || request.Target != nil {
		r.Trace.Notices = []Notice{{Code: "spirv-input", Message: "the input is a finished SPIR-V module, so no pass runs on it"}}
	}
	p := &program{Input: targets.Input{Module: m, Machine: mir.NewModule(m)}}
	p.Machine.Output = output
	h := newHistory(p, report)
	h.replay = replay{source: slices.Clone(source)}
	r.histories = []*history{h}
}

// refuseSPIRV is the failure of a command that needs IR and is given SPIR-V. It is nil for any other input.
func refuseSPIRV(source []byte) *Failure {
	switch {
	case inspect.IsModule(source):
		return failureOf(&Error{
			Message: "this is a SPIR-V module, which can be explained but not compiled or run",
			Hint:    "Open it in the page, or print its sections and capabilities:", Command: "passlens explain input.spv",
		}, inInput)
	case inspect.IsAssembly(source):
		return failureOf(&Error{
			Message: "this is SPIR-V assembly, and passlens reads SPIR-V as a binary",
			Hint:    "Assemble it, and open the .spv file:", Command: "spirv-as input.spvasm -o input.spv",
		}, inInput)
	}
	return nil
}

// followInstruction tells of the instruction of a SPIR-V module that best stands for an input line with no value on it:
// that of a global, of the head of a function, or of a listing of words.
func (h *history) followInstruction(line int) *Story {
	for step, record := range h.steps {
		for _, layout := range record.layouts {
			if layout.SPIRV == nil {
				continue
			}
			best := ""
			for _, in := range layout.SPIRV.Instructions {
				if len(in.Lines) > 0 && in.Lines[0] == line && len(in.From) == 0 {
					// What it needs comes before it, and a function's parameters and end come after.
					if best = in.Key; in.Kind == "function" {
						break
					}
				}
			}
			if best != "" {
				return h.followItem(Selector{Function: layout.Function, Step: &h.outline.Steps[step].StepName, Item: best})
			}
		}
	}
	return nil
}
