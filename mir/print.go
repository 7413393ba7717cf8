package mir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

// Text is a MIR file: the IR, and then a YAML document for each machine function.
func (m *Module) Text() string {
	var text strings.Builder
	lister := ir.NewLister(m.IR)
	globals, metadata := lister.Rest()
	embedded := []*ir.Listing{globals}
	for _, f := range m.IR.Funcs() {
		if f.HasBody() {
			embedded = append(embedded, lister.Func(f))
		}
	}
	text.WriteString("--- |\n  ; The IR that the machine functions were selected from.\n")
	for _, listing := range append(embedded, metadata) {
		for _, line := range listing.Lines {
			text.WriteString("  " + line.Text + "\n")
		}
	}
	text.WriteString("...\n")
	if top := m.ListTopLevel(lister); top != nil {
		for _, line := range top.Lines {
			text.WriteString("# " + line.Text + "\n")
		}
	}
	for _, f := range m.Funcs {
		text.WriteString("---\n" + f.List(lister).Text + "...\n")
	}
	return text.String()
}

type printer struct {
	*Writer
	// lister numbers the metadata.
	lister *ir.Lister
}

// ListTopLevel lists the instructions that belong to no function, or is nil if there are none.
func (m *Module) ListTopLevel(lister *ir.Lister) *ir.Listing {
	if m.topLevel == nil || m.TopLevel().first == nil {
		return nil
	}
	p := printer{NewWriter(m.topLevel), lister}
	for in := range m.topLevel.Instrs() {
		p.instr(in)
	}
	return p.finish(m)
}

// List is the function's YAML document. Metadata has the numbers that lister gives it.
func (f *Func) List(lister *ir.Lister) *ir.Listing {
	p := printer{NewWriter(f), lister}
	p.property("", "name", yamlString(f.IR.Name()))
	for _, property := range f.Properties {
		p.property("", property.Key, property.Value)
	}
	p.Line("frameInfo:")
	p.property("  ", "stackSize", strconv.FormatUint(f.Frame.Size, 10))
	p.property("  ", "maxAlignment", strconv.FormatUint(f.Frame.Align, 10))
	for _, property := range f.Frame.Properties {
		p.property("  ", property.Key, property.Value)
	}
	p.objects("fixedStack", f, true)
	p.objects("stack", f, false)
	p.property("", "body", "|")
	for i, b := range f.Blocks {
		if i > 0 {
			p.end(ir.Line{Kind: ir.GapLine, ID: int32(b.id)})
		}
		p.block(b)
	}
	return p.finish(f.module)
}

// finish is Listing, and leaves the buffer to the next Writer.
func (p printer) finish(m *Module) *ir.Listing {
	listing := p.Listing()
	m.spare = p.text
	return listing
}

// property aligns values as LLVM does. A line is known by its key, so that a new value is a change of it.
func (p printer) property(indent, key, value string) {
	p.Text(indent, key, ":")
	if !strings.HasPrefix(value, "\n") {
		p.Text(strings.Repeat(" ", max(16-len(key), 1)))
	}
	hash := int32(0)
	for _, c := range indent + key {
		hash = hash*31 + c
	}
	p.Text(value).end(ir.Line{Kind: ir.DefinitionLine, ID: hash})
}

func yamlString(s string) string {
	switch quoted := strconv.QuoteToASCII(s); {
	case nameSuffix(s) != "" && s[0] > '9':
		return s
	case quoted[1:len(quoted)-1] == s:
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	default:
		return quoted
	}
}

func (p printer) objects(key string, f *Func, fixed bool) {
	if !slices.ContainsFunc(f.Frame.Objects, func(o *FrameObject) bool { return o.Fixed == fixed }) {
		if !fixed {
			p.property("", key, "[]")
		}
		return
	}
	p.Line(key, ":")
	for _, o := range f.Frame.Objects {
		if o.Fixed != fixed {
			continue
		}
		p.Text("  - { id: ").Int(int64(o.Number))
		if o.Name != "" {
			p.Text(", name: ").Name(yamlString(o.Name), o)
		}
		p.Text(", type: ", string(o.Kind), ", offset: ").Int(o.Offset)
		if o.Kind != VariableSized {
			p.Text(", size: ", strconv.FormatUint(o.Size, 10))
		}
		p.Text(", alignment: ", strconv.FormatUint(o.Align, 10))
		if o.StackID != "" {
			p.Text(", stack-id: ", yamlString(o.StackID))
		}
		for _, property := range o.Properties {
			p.Text(", ", property.Key, ": ", property.Value)
		}
		p.Text(" }").End(o)
	}
}
