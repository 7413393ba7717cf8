// Package reader turns MIR, the text of LLVM's machine IR, into a mir.Module.
//
// It takes what `llc -stop-before` prints and what LLVM's tests write by hand. Opcodes, operands and
// keys that it does not know are carried as text. Lines are those of the file, in the embedded IR too.
package reader

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/ir"
	irreader "github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/mir"
)

// Target is what the reader must be told about a back end.
type Target interface {
	// Opcode describes an opcode that is not common to all targets. It is asked once for each name.
	Opcode(name string) *mir.Opcode
	// IsRegister reports whether there is a physical register of that name.
	IsRegister(name string) bool
	// Lanes names the parts of a physical register that a lane mask selects.
	Lanes(register string, mask uint64) []string
	// Finish is given each function that has been read, and its YAML document.
	Finish(f *mir.Func, document *Node)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// IsMIR reports whether source is meant as MIR, not as IR.
func IsMIR(source []byte) bool {
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(string(source), "\uFEFF"), func(c rune) bool { return c == '\n' || c == '\r' }) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return strings.HasPrefix(line, "---") || strings.HasPrefix(line, "name:")
		}
	}
	return false
}

// File is a MIR file of which the YAML and the IR have been read. The IR can now choose the target.
type File struct {
	// IR is the embedded module. Without one, each function has a stand-in with no attributes.
	IR *ir.Module

	metadata  irreader.MetadataReader
	documents []*Node
}

// Open reads all of a file but its machine functions. A triple that is not empty replaces that of the IR.
// An error is an *ir.Error.
func Open(source []byte, triple string) (_ *File, err error) {
	defer diag.Catch(&err)
	if len(source) > limits.InputBytes {
		return nil, diag.Errorf(diag.Pos{Line: 1, Column: 1}, "the input is larger than the limit of %d MiB", limits.InputBytes>>20)
	}
	text := lineEnds.Replace(strings.TrimPrefix(string(source), "\uFEFF"))
	if err := diag.NonBreakingSpace(text, `#;"'`); err != nil {
		return nil, err
	}
	file := &File{documents: parseDocuments(text)}
	var embedded []byte
	line := 1
	place := func(at int, text string) {
		embedded, line = append(append(embedded, strings.Repeat("\n", at-line)...), text...), at
	}
	if len(file.documents) > 0 && file.documents[0].kind == literalNode {
		place(file.documents[0].start.line, file.documents[0].Text)
		file.documents = file.documents[1:]
	} else {
		for _, document := range file.documents {
			name := nameOf(document)
			place(name.start.line, "define void "+ir.Spell('@', name.Text)+"() { entry: unreachable }")
		}
	}
	if file.IR, file.metadata, err = irreader.ReadEmbedded(embedded, triple); err != nil {
		return nil, err
	}
	if len(file.documents) == 0 {
		return nil, diag.Errorf(diag.Pos{Line: 1, Column: 1}, "this MIR has no machine function")
	}
	return file, nil
}

func nameOf(document *Node) *Node {
	name := document.Get("name")
	if name.Scalar() == "" {
		document.Fail("a machine function needs a name")
	}
	return name
}

// Machine reads the machine functions, once. They are in the order of the IR. An error is an *ir.Error.
func (file *File) Machine(target Target) (_ *mir.Module, err error) {
	defer diag.Catch(&err)
	m := &moduleReader{
		File: file, target: target, module: mir.NewModule(file.IR),
		opcodes: map[string]*mir.Opcode{}, known: map[string]ir.Metadata{},
	}
	for _, op := range []*mir.Opcode{mir.Phi, mir.Copy, mir.ImplicitDef, mir.DbgValue, mir.LifetimeStart, mir.LifetimeEnd, mir.InlineAsm} {
		m.opcodes[op.Name] = op
	}
	documents := map[*ir.Func]*Node{}
	for _, document := range file.documents {
		name := nameOf(document)
		g := file.IR.Lookup(name.Text)
		switch {
		case g == nil || g.Func() == nil || !g.Func().HasBody():
			name.Fail("the IR of this file does not define %s", ir.Spell('@', name.Text))
		case documents[g.Func()] != nil:
			name.Fail("the machine function %v is defined twice", g)
		}
		documents[g.Func()] = document
	}
	for _, f := range file.IR.Funcs() {
		if document := documents[f]; document != nil {
			m.function(f, document)
		}
	}
	m.keepMetadata()
	if _, err := mir.Verify(m.module); err != nil {
		return nil, err
	}
	return m.module, nil
}

type moduleReader struct {
	*File
	target  Target
	module  *mir.Module
	opcodes map[string]*mir.Opcode
	// unnamed are the globals that have only numbers, by their spelling.
	unnamed map[string]*ir.Global
	// known is the metadata of operands by its text, and nodes are those of it that are printed as numbers.
	known map[string]ir.Metadata
	nodes []*ir.MDNode
}

// keepMetadata names the nodes that only machine code uses, so that the IR is printed with them.
func (m *moduleReader) keepMetadata() {
	printed := map[*ir.MDNode]bool{}
	for _, node := range m.IR.Nodes() {
		printed[node] = true
	}
	if lost := slices.DeleteFunc(m.nodes, func(node *ir.MDNode) bool { return printed[node] }); len(lost) > 0 {
		m.IR.NamedMetadata = append(m.IR.NamedMetadata, &ir.NamedMetadata{Name: "machine.operands", Nodes: lost})
	}
}

// funcReader reads one machine function. Its cursor is in the body.
type funcReader struct {
	*moduleReader
	cursor
	f *mir.Func
	// These are by the names and numbers of the text.
	regs    map[string]*mir.Reg
	blocks  map[int]*mir.Block
	objects map[objectName]*mir.FrameObject
	// namedRegs get their numbers once all others are known.
	namedRegs []*mir.Reg
}

// maxNumber bounds the numbers of blocks and registers, which index tables.
const maxNumber = 1 << 20

func (m *moduleReader) function(f *ir.Func, document *Node) {
	r := &funcReader{
		moduleReader: m, f: m.module.NewFunc(f),
		regs: map[string]*mir.Reg{}, blocks: map[int]*mir.Block{}, objects: map[objectName]*mir.FrameObject{},
	}
	r.f.SSA = false
	r.f.Properties = document.Properties("", "name", "frameInfo", "fixedStack", "stack", "body")
	for _, entry := range document.Get("registers").List() {
		class := required(entry, "class")
		if name := (&funcReader{cursor: cursor{text: class.Scalar()}}); name.word("") != class.Text {
			class.Fail("expected the name of a register class")
		}
		r.numberedReg(int(required(entry, "id").Int(0, maxNumber))).Class = class.Text
	}
	r.frame(document)
	body := document.Get("body")
	if body == nil || body.kind != literalNode {
		nameOf(document).Fail("a machine function needs 'body: |' and then its blocks")
	}
	r.body(body.start)
	for _, reg := range r.namedRegs {
		reg.Number = r.f.NewReg("").Number
	}
	m.target.Finish(r.f, document)
}

func required(mapping *Node, key string) *Node {
	value := mapping.Get(key)
	if value == nil {
		mapping.Fail("this entry needs the key '%s'", key)
	}
	return value
}

func (m *moduleReader) opcode(name string) *mir.Opcode {
	if m.opcodes[name] == nil {
		m.opcodes[name] = m.target.Opcode(name)
		if slices.Contains([]string{"DBG_VALUE_LIST", "DBG_INSTR_REF", "DBG_PHI", "DBG_LABEL"}, name) {
			m.opcodes[name] = &mir.Opcode{Name: name, Traits: mir.DbgValue.Traits}
		}
	}
	return m.opcodes[name]
}
