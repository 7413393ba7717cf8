package picture

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// tracer finds the instructions that need each capability and extension.
type tracer struct {
	*builder
	// declared has the instruction that declares a capability or an extension, if only by implying it.
	declared map[string]int
	// missed are those that have been found missing, which is said once.
	missed map[string]bool
	at     int
}

// declaredName is the capability or extension that an instruction declares, or empty.
func declaredName(in *words.Parsed) string {
	switch {
	case in.Fault != words.NoFault:
	case in.Op == grammar.OpCapability, in.Op == grammar.OpConditionalCapabilityINTEL:
		return in.Operands[len(in.Operands)-1].String()
	case in.Op == grammar.OpExtension, in.Op == grammar.OpConditionalExtensionINTEL:
		return stringAt(in.Instr, len(in.Operands)-1)
	}
	return ""
}

// canonical is a capability's name without regard to aliases.
func canonical(name string) string {
	if e := grammar.Find("Capability").ByName(name); e != nil {
		return e.Name
	}
	return name
}

// impliedBy lists the capabilities that come with one.
func impliedBy(name string) []string {
	all := []string{name}
	for i := 0; i < len(all); i++ {
		if e := grammar.Find("Capability").ByName(all[i]); e != nil {
			for _, implied := range e.Capabilities {
				if !slices.Contains(all, canonical(implied)) {
					all = append(all, canonical(implied))
				}
			}
		}
	}
	return all[1:]
}

// traceNeeds completes the notes' NeededBy.
func (b *builder) traceNeeds() {
	t := &tracer{builder: b, declared: map[string]int{}, missed: map[string]bool{}}
	for _, implied := range []bool{true, false} {
		for i := range slices.Backward(b.Instrs) {
			if name := declaredName(&b.Instrs[i]); name != "" && implied {
				b.notes[i].NeededBy = slices.Clone(b.notes[i].NeededBy)
				for _, other := range impliedBy(name) {
					t.declared[other] = i
				}
			} else if name != "" {
				t.declared[name] = i
			}
		}
	}
	for t.at = range b.Instrs {
		t.traceGrammar(&b.Instrs[t.at])
		t.traceProse(&b.Instrs[t.at])
	}
	for i := range b.notes {
		b.notes[i].NeededBy = withoutRepeats(b.notes[i].NeededBy)
	}
	if _, linkage := t.declared["Linkage"]; !linkage && !b.hasEntryPoint() {
		b.moduleFault("no-entry-point")
	}
}

func withoutRepeats(list []int) []int {
	if len(list) < 2 {
		return list
	}
	seen := map[int]bool{}
	return slices.DeleteFunc(list, func(i int) bool {
		repeat := seen[i]
		seen[i] = true
		return repeat
	})
}

func (b *builder) hasEntryPoint() bool {
	return slices.ContainsFunc(b.module.Instrs, func(in words.Instr) bool {
		return in.Op == grammar.OpEntryPoint || in.Op == grammar.OpConditionalEntryPointINTEL || in.Op == grammar.OpGraphEntryPointARM
	})
}

// credit notes that the current instruction needs the first of the names that is declared, and reports whether one is.
func (t *tracer) credit(names ...string) bool {
	for _, name := range names {
		if i, ok := t.declared[canonical(name)]; ok {
			t.notes[i].NeededBy = append(t.notes[i].NeededBy, t.at)
			return true
		}
	}
	return false
}

// require is like credit, but it is a fault if none of the names is declared.
func (t *tracer) require(what string, names ...string) {
	if len(names) == 0 || t.credit(names...) || t.missed[names[0]] {
		return
	}
	t.missed[names[0]] = true
	choices := []passes.Arg{passes.Code("", names[0])}
	for _, name := range names[1:min(len(names), 3)] {
		choices = append(choices, passes.Words("", " or "), passes.Code("", name))
	}
	t.fault(t.at, "undeclared", passes.Code("what", what), passes.Sequence("names", choices...))
}

func (t *tracer) traceGrammar(in *words.Parsed) {
	if e := in.Op.Entry(); e != nil {
		t.traceEntry(e)
	}
	for _, operand := range in.Operands {
		for _, e := range operand.Entries {
			switch operand.Kind.Name {
			case "Capability":
				t.traceVersion(e)
			case "BuiltIn": // Only its use needs the capability, and shaders declare some unused.
				t.credit(e.Capabilities...)
			default:
				t.traceEntry(e)
			}
		}
	}
}

func (t *tracer) traceEntry(e *grammar.Entry) {
	t.require(e.Name, e.Capabilities...)
	if len(e.Capabilities) == 0 {
		t.traceVersion(e)
	} else if t.module.Version < e.Version { // If the extension is missing, the capability is blamed.
		t.credit(e.Extensions...)
	}
}

func (t *tracer) traceVersion(e *grammar.Entry) {
	switch {
	case max(t.module.Version, grammar.Version(1, 0)) >= e.Version:
	case len(e.Extensions) > 0:
		t.require(e.Name, e.Extensions...)
	case e.Version != grammar.NoVersion && !t.missed[e.Name]:
		t.missed[e.Name] = true
		t.fault(t.at, "too-new", passes.Code("what", e.Name), passes.Words("version", words.VersionText(e.Version)))
	}
}

// traceProse has the needs that the specification states in words, which its grammar does not hold.
func (t *tracer) traceProse(in *words.Parsed) {
	if in.Fault != words.NoFault || in.Op.Entry() == nil {
		return
	}
	text := t.out.Instructions[t.at].Text
	switch in.Op {
	case grammar.OpTypeInt:
		switch in.Words[1] {
		case 8:
			t.require(text, "Int8", "StorageBuffer8BitAccess", "StoragePushConstant8", "WorkgroupMemoryExplicitLayout8BitAccessKHR", arbitraryIntegers)
		case 16:
			t.require(text, append([]string{"Int16", arbitraryIntegers}, storage16...)...)
		case 32:
		case 64:
			t.require(text, "Int64")
		default:
			t.require(text, arbitraryIntegers, "Int4TypeINTEL")
		}
	case grammar.OpTypeFloat:
		if in.Words[1] == 64 {
			t.require(text, "Float64")
		} else if in.Words[1] == 16 && len(in.Words) == 2 {
			t.credit("Float16Buffer")
			t.require(text, append([]string{"Float16", "Float16Buffer", "SPV_AMD_gpu_shader_half_float"}, storage16...)...)
		}
	case grammar.OpTypeVector:
		if in.Words[2] == 8 || in.Words[2] == 16 {
			t.require(text, "Vector16", "VectorAnyINTEL", "LongVectorEXT")
		}
	case grammar.OpTypeImage:
		t.credit("ImageBasic")
	case grammar.OpExtInstImport:
		if set := stringAt(in.Instr, 1); !strings.HasPrefix(set, "NonSemantic.") {
			t.credit(set) // AMD's sets are called as their extensions are.
		} else if t.module.Version < grammar.Version(1, 6) {
			t.require(set, "SPV_KHR_non_semantic_info")
		}
	}
	if in.Op.Entry().Class == "Atomic" {
		t.traceAtomic(in)
	}
}

const arbitraryIntegers = "ArbitraryPrecisionIntegersINTEL"

var storage16 = []string{"StorageBuffer16BitAccess", "StoragePushConstant16", "StorageInputOutput16", "WorkgroupMemoryExplicitLayout16BitAccessKHR", "SPV_AMD_gpu_shader_int16"}

func (t *tracer) traceAtomic(in *words.Parsed) {
	value := t.Defining(in.Type())
	if in.Op == grammar.OpAtomicStore {
		value = t.TypeOf(in.Words[3])
	}
	if value.Op == grammar.OpTypeInt && value.Word(1) == 64 {
		t.require(in.Op.String(), "Int64Atomics")
	}
}

// tellNeeds gives each capability and extension its sentence.
func (b *builder) tellNeeds() {
	seen, isLibrary := map[string]bool{}, !b.hasEntryPoint()
	for i := range b.Instrs {
		name := declaredName(&b.Instrs[i])
		if name == "" {
			continue
		}
		out, subject := &b.out.Instructions[i], passes.Code("name", name)
		out.NeededBy = b.notes[i].NeededBy
		switch {
		case len(out.NeededBy) > 0:
			out.Why = append([]passes.Remark{b.needed(subject, out.NeededBy)}, out.Why...)
		case len(out.Why) > 0:
		case seen[name]:
			out.Why = append(out.Why, b.compose(passes.Fact, "repeated", subject))
		case name == "Linkage" && isLibrary:
			out.Why = append(out.Why, b.compose(passes.Fact, "library", subject))
		default:
			out.Why = append(out.Why, b.compose(passes.Fact, "unneeded", subject))
		}
		if !seen[name] {
			b.run.Report.Remarks = append(b.run.Report.Remarks, out.Why[0])
		}
		seen[name] = true
		if implied := impliedBy(name); len(implied) > 0 {
			var list []passes.Arg
			for _, other := range implied {
				list = append(list, passes.Code("", other))
			}
			out.Why = append(out.Why, b.compose(passes.Fact, "implies", subject, passes.List("implied", list...)))
		}
	}
}

func (b *builder) needed(subject passes.Arg, needers []int) passes.Remark {
	first := needers[0]
	args := []passes.Arg{subject, b.quote("instruction", first), passes.Words("others", "")}
	if len(needers) > 1 {
		args[2] = passes.Sequence("others", passes.Words("", " and "), passes.Count("", len(needers)-1, "other instruction"))
	}
	switch note := b.notes[first]; {
	case b.foreign:
		if user := b.firstUser[first]; user > 0 && b.homeOf(b.Instrs[first].Instr).last == globals {
			return b.compose(passes.Fact, "needed-used", append(args, b.quote("user", user))...)
		}
	case len(note.From) > 0:
		return b.compose(passes.Fact, "needed-from", append(args, passes.Line("line", note.From[0]))...)
	case note.Origin != 0:
		return b.compose(passes.Fact, "needed-at", append(args, passes.InputLine("line", b.run.Module.OriginLine(note.Origin)))...)
	}
	return b.compose(passes.Fact, "needed", args...)
}
