package explorer

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/clang"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// focus says what a module of clang's IR is there for. Its methods do nothing if it is nil.
type focus struct {
	// subject is the one function whose frame or calls are as clang has them, if the module is a dump.
	subject string
	// alone keeps the passes from splitting the others.
	alone     bool
	variables []sourceVariable
}

// sourceVariable is a value that holds a variable of the program's own file, before any pass.
type sourceVariable struct {
	entity
	name string
	line int
}

// prepare is for a program that has just been read.
func (f *focus) prepare(p *program) {
	if f == nil {
		return
	}
	if p.Module.CountSourceLines(); f.alone {
		p.only = definedFunc(p.Module, f.subject)
	}
}

// begin is for a history that has only its input.
func (f *focus) begin(h *history) {
	if f == nil {
		return
	}
	h.focus, h.outline.Subject = f, f.subject
	seen := map[sourceVariable]bool{}
	for _, function := range h.Module.Funcs() {
		for in := range function.Instrs() {
			for _, record := range in.Records() {
				data := record.Data()
				if data.Kind == ir.DbgLabel || !h.Module.InSource(data.Variable) || strings.Contains(data.Variable.Text("flags"), "DIFlagArtificial") {
					continue
				}
				values := record.Values()
				if address, ok := data.Address.(*ir.ValueMD); ok {
					values = append(values, address.Value())
				}
				for _, value := range values {
					if local, ok := value.(ir.Local); ok {
						v := sourceVariable{h.entityAt(passes.RefOf(local)), data.Variable.Text("name"), data.Variable.Int("line")}
						if !seen[v] && v.name != "" {
							f.variables, seen[v] = append(f.variables, v), true
						}
					}
				}
			}
		}
	}
}

// narrow drops what a pass found for other functions than the subject, which clang has yet to optimise.
func (f *focus) narrow(report *passes.Report) {
	if f != nil && f.subject != "" {
		report.Layouts = slices.DeleteFunc(report.Layouts, func(l passes.Layout) bool { return l.Kind == passes.CoroutineFrame && l.Function != f.subject })
	}
}

// moveToSource gives a failure to read clang's IR the position that the debug info in that text has for it.
func moveToSource(failure *Failure, code []byte) {
	var text string
	if failure.Pos, text = clang.Locate(string(code), failure.Line); text != "" {
		failure.Hint = strings.TrimSpace(failure.Hint + " Clang's IR has: " + clip(strings.ToValidUTF8(text, ""), 200))
	}
	failure.Length = 0
}
