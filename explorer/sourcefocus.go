package explorer

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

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
	lines := strings.Split(string(code), "\n")
	at := failure.Line - 1
	if failure.Pos, failure.Length = (ir.Pos{}), 0; at < 0 || at >= len(lines) {
		return
	}
	failure.Hint = strings.TrimSpace(failure.Hint + " Clang's IR has: " + clip(strings.ToValidUTF8(strings.TrimSpace(lines[at]), ""), 200))
	node := func(text, field string) string {
		if !strings.Contains(text, field) {
			return ""
		}
		_, rest, _ := bytes.Cut(code, []byte("\n!"+strconv.FormatUint(numberAfter(text, field), 10)+" = "))
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		return string(line)
	}
	fileOf := func(text string) string {
		_, name, _ := strings.Cut(node(text, "file: !"), `filename: "`)
		name, _, _ = strings.Cut(name, `"`)
		return name[strings.LastIndexByte(name, '/')+1:]
	}
	// An instruction with no location has that of the one before it, or of its function.
	for ; at > 0 && strings.HasPrefix(lines[at], " ") && !strings.Contains(lines[at], "!dbg !"); at-- {
	}
	_, unit, _ := strings.Cut(string(code), "!DICompileUnit(")
	location := node(lines[at], "!dbg !")
	for depth := 0; location != "" && depth < 100; depth, location = depth+1, node(location, "inlinedAt: !") {
		scope := location
		if !strings.Contains(location, "file: !") {
			scope = node(location, "scope: !")
		}
		if line := int(numberAfter(location, "line: ")); line > 0 && fileOf(scope) == fileOf(unit) {
			failure.Pos = ir.Pos{Line: line, Column: max(int(numberAfter(location, "column: ")), 1)}
			return
		}
	}
}
