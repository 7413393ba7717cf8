package picture

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// place is a section or a part of one, in the order of the specification's "Logical Layout of a Module".
type place uint8

const (
	capabilities place = iota
	extensions
	imports
	memoryModel
	entryPoints
	executionModes
	debugSources
	debugNames
	debugProcesses
	annotations
	globals
	declarations
	definitions
	// nowhere is the home of what may stand only in a function.
	nowhere
)

var places = [nowhere]struct{ key, title string }{
	{"capabilities", "Capabilities"},
	{"extensions", "Extensions"},
	{"imports", "Imports of extended instructions"},
	{"memory-model", "Memory model"},
	{"entry-points", "Entry points"},
	{"execution-modes", "Execution modes"},
	{"debug-sources", "Strings and sources"},
	{"debug-names", "Names"},
	{"debug-processes", "Processes"},
	{"annotations", "Annotations"},
	{"globals", "Types, constants and global variables"},
	{"declarations", "Function declarations"},
	{"definitions", "Function definitions"},
}

// home is where an instruction may stand: in a range of places outside functions, and perhaps in their blocks.
type home struct {
	first, last place
	inBlocks    bool
}

func only(p place) home { return home{first: p, last: p} }

var blocksOnly = home{nowhere, nowhere, true}

func homeOf(op grammar.Op) home {
	switch op {
	case grammar.OpCapability, grammar.OpConditionalCapabilityINTEL:
		return only(capabilities)
	case grammar.OpExtension, grammar.OpConditionalExtensionINTEL:
		return only(extensions)
	case grammar.OpExtInstImport:
		return only(imports)
	case grammar.OpMemoryModel, grammar.OpSamplerImageAddressingModeNV:
		return only(memoryModel)
	case grammar.OpEntryPoint, grammar.OpConditionalEntryPointINTEL:
		return only(entryPoints)
	case grammar.OpExecutionMode, grammar.OpExecutionModeId:
		return only(executionModes)
	case grammar.OpString, grammar.OpSourceExtension, grammar.OpSource, grammar.OpSourceContinued:
		return only(debugSources)
	case grammar.OpName, grammar.OpMemberName:
		return only(debugNames)
	case grammar.OpModuleProcessed:
		return only(debugProcesses)
	case grammar.OpAliasDomainDeclINTEL, grammar.OpAliasScopeDeclINTEL, grammar.OpAliasScopeListDeclINTEL:
		return home{first: debugSources, last: globals}
	case grammar.OpLine, grammar.OpNoLine:
		return home{globals, definitions, true}
	case grammar.OpUndef:
		return home{globals, globals, true}
	}
	switch {
	case op.Entry() == nil, op.Entry().Class == "Graph":
		return home{capabilities, definitions, true}
	case instrinfo.IsDecoration(op):
		return only(annotations)
	case instrinfo.IsTypeDeclaration(op), instrinfo.IsConstant(op), instrinfo.IsSpecConstant(op), instrinfo.IsInlineAsmDefinition(op):
		return only(globals)
	}
	return blocksOnly
}

// homeOf is that of the opcode, except for the few whose operands decide.
func (b *builder) homeOf(in words.Instr) home {
	switch in.Op {
	case grammar.OpVariable, grammar.OpUntypedVariableKHR:
		if in.Word(2) != grammar.Value("StorageClass", "Function") {
			return only(globals)
		}
	case grammar.OpExtInst, grammar.OpExtInstWithForwardRefsKHR:
		if b.isNonSemantic(in) {
			return home{globals, definitions, true}
		}
	}
	return homeOf(in.Op)
}

// isNonSemantic reports whether an instruction is of an extended set that only describes the program.
func (b *builder) isNonSemantic(in words.Instr) bool {
	if in.Op != grammar.OpExtInst && in.Op != grammar.OpExtInstWithForwardRefsKHR {
		return false
	}
	set := stringAt(b.Defining(in.Word(2)), 1)
	return strings.HasPrefix(set, "NonSemantic.") || strings.Contains(set, "DebugInfo") || set == "SPIRV.debug"
}

// piece is an instruction outside functions, or a whole function.
type piece struct {
	first, end int
	home       home
	// place is where it is shown, which is outside its home if it is misplaced.
	place place
}

func (p *piece) fits(at place) bool { return p.home.first <= at && at <= min(p.home.last, definitions) }

func (b *builder) pieces() (pieces []piece) {
	for i := 0; i < len(b.Instrs); {
		p := piece{first: i, end: i + 1, home: b.homeOf(b.Instrs[i].Instr)}
		if b.Instrs[i].Op == grammar.OpFunction {
			p.home = only(declarations)
			for ; p.end < len(b.Instrs) && b.Instrs[p.end-1].Op != grammar.OpFunctionEnd && b.Instrs[p.end].Op != grammar.OpFunction; p.end++ {
				if b.Instrs[p.end].Op == grammar.OpLabel {
					p.home = only(definitions)
				}
			}
		}
		pieces, i = append(pieces, p), p.end
	}
	return pieces
}

// settle gives the pieces places that never go back, such that the fewest instructions are misplaced.
// So one type at the top is blamed, and not all that should have come before it. Of two that
// have changed places, the later is blamed.
func settle(pieces []piece) {
	// kept[i][p] is the most instructions from piece i on that can be at home, if piece i is at place p or later.
	kept := make([][nowhere + 1]int32, len(pieces)+1)
	keptAt := func(i int, at place) int32 {
		if p := &pieces[i]; p.fits(at) {
			return kept[i+1][at] + int32(p.end-p.first)
		}
		return kept[i+1][at]
	}
	for i := range slices.Backward(pieces) {
		for at := nowhere; at > 0; at-- {
			kept[i][at-1] = max(kept[i][at], keptAt(i, at-1))
		}
	}
	current := capabilities
	for i := range pieces {
		p := &pieces[i]
		if at := max(current, p.home.first); p.fits(at) && keptAt(i, at) == kept[i][current] {
			current = at
		}
		p.place = current
	}
}

// divide finds the sections, and marks what is misplaced.
func (b *builder) divide() {
	pieces := b.pieces()
	settle(pieces)
	var sections [nowhere]passes.SPIRVSection
	functions := map[string]int{}
	for _, p := range pieces {
		section := &sections[p.place]
		section.Count += p.end - p.first
		if !p.fits(p.place) {
			b.misplaced(p.first, p.home)
		}
		if b.Instrs[p.first].Op == grammar.OpFunction {
			b.checkFunction(p.first, p.end)
			if p.place >= declarations {
				title := b.functionName(p.first)
				section.Parts = append(section.Parts, passes.SPIRVSection{Key: unique(functions, "function "+title), Title: title, First: p.first})
			}
		}
	}
	end := 0
	for at := range sections {
		section := &sections[at]
		section.Key, section.Title, section.First = places[at].key, places[at].title, end
		end += section.Count
		// What stands between two functions, such as an OpLine, goes with the earlier.
		for i, until := len(section.Parts)-1, end; i >= 0; i-- {
			part := &section.Parts[i]
			part.Count, until = until-part.First, part.First
		}
	}
	parts := sections[debugSources : debugProcesses+1]
	debug := passes.SPIRVSection{Key: "debug", Title: "Debug information", First: parts[0].First, Parts: parts}
	debug.Count = sections[annotations].First - debug.First
	b.out.Sections = slices.Concat(sections[:debugSources], []passes.SPIRVSection{debug}, sections[annotations:])
}

func (b *builder) misplaced(i int, h home) {
	if h.first == nowhere {
		b.fault(i, "outside-function")
		return
	}
	section := places[h.first].title
	if debugSources <= h.first && h.first <= debugProcesses {
		section = "Debug information: " + section
	}
	b.fault(i, "misplaced", passes.Words("section", section))
}

// unique numbers a key from its second use.
func unique(seen map[string]int, key string) string {
	for stem := key; ; key = stem + " #" + strconv.Itoa(seen[stem]) {
		if seen[key] == 0 {
			seen[key] = 1
			return key
		}
		seen[stem]++
	}
}
