// Package targets says what a back end is. The back ends are in its subpackages, and do not import each other.
package targets

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/mir/reader"
	"github.com/passlens/passlens/passes"
)

// Info is what a user can choose of a back end.
type Info struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Triples have each architecture at least once. The first triple and the first CPU are the default ones.
	Triples []string `json:"triples"`
	CPUs    []string `json:"cpus,omitempty"`
	// Features are the names that -mattr may have.
	Features []string `json:"features,omitempty"`
	Flags    []Flag   `json:"flags,omitempty"`
}

// Flag is one of llc's that only this back end has.
type Flag struct {
	Name    string `json:"name"`
	Purpose string `json:"purpose"`
	Default int    `json:"default,omitempty"`
	// Features says that its value is a list, which counts as if -mattr had it. Any other flag is a number.
	Features bool `json:"features,omitempty"`
}

// Input is what a back end starts from.
type Input struct {
	Module *ir.Module
	// Machine is set if the input was machine IR.
	Machine *mir.Module
	Target  passes.Target
}

// Backend compiles for one family of machines.
type Backend struct {
	Info
	// Passes are all that its pipelines name, besides the optimiser's. A name means the same pass in every back end.
	Passes []*passes.Pass
	// Pipeline is what llc runs, as pipeline text.
	Pipeline func(Input) string
	// Check, if it is set, refuses a target whose parts are each known but do not go together.
	Check func(passes.Target) error
	// StepSpill runs one of a value's moves on a wave whose active lanes are exec. A back end that lays out spills has it.
	StepSpill func(f *mir.Func, layout *passes.Layout, value *passes.Spilled, move int, exec uint64) (*Stepping, error)
	// Reader is set if the back end takes MIR as input. That may also be for one of OtherCPUs.
	Reader    func(passes.Target) reader.Target
	OtherCPUs []string
}

// Owns reports whether a triple has one of the back end's architectures, perhaps with a version after it.
func (b *Backend) Owns(triple string) bool {
	arch, _, _ := strings.Cut(passes.Target{Triple: triple}.Arch(), "v1.")
	return slices.ContainsFunc(b.Triples, func(known string) bool { return passes.Target{Triple: known}.Arch() == arch })
}

// Complete fills in what was not asked for, from the module or else the defaults, and checks the rest.
func (b *Backend) Complete(t passes.Target, m *ir.Module, isMIR bool) (passes.Target, error) {
	t.Triple, t.Level = m.Triple, cmp.Or(t.Level, passes.O2)
	var pos diag.Pos
	if len(b.CPUs) > 0 && t.CPU == "" {
		t.CPU = b.CPUs[0]
		for _, f := range m.Funcs() {
			if cpu, ok := f.Attrs().Fn.GetQuoted("target-cpu"); ok && f.HasBody() && b.isOfFamily(cpu.Text) {
				t.CPU, pos = cpu.Text, diag.Pos{Line: m.OriginLine(f.Global().Origin), Column: 1}
				break
			}
		}
	}
	if t.CPU != "" && !slices.Contains(b.CPUs, t.CPU) && (!isMIR || !slices.Contains(b.OtherCPUs, t.CPU)) {
		return t, b.lacks(pos, "processor", t.CPU, b.CPUs)
	}
	if t.Level != passes.O0 && t.Level != passes.O2 {
		return t, b.lacks(diag.Pos{}, "level", t.Level, []string{passes.O0, passes.O2})
	}
	for feature := range strings.FieldsFuncSeq(t.Features, func(r rune) bool { return r == ',' }) {
		if name := strings.TrimLeft(feature, "+-"); !slices.Contains(b.Features, name) {
			return t, b.lacks(diag.Pos{}, "feature", name, b.Features)
		}
	}
	var flags []string
	for _, flag := range b.Flags {
		flags = append(flags, flag.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Flags)) {
		if !slices.Contains(flags, name) {
			return t, b.lacks(diag.Pos{}, "flag", name, flags)
		}
	}
	if in := localEscape(m); in != nil {
		return t, diag.Unsupportedf(ir.PosOf(in), "llvm.localescape for %s", b.Title)
	}
	if b.Check != nil {
		return t, b.Check(t)
	}
	return t, nil
}

// localEscape finds a call that no back end can lower, and that its passes would first push out of the entry block, where it must be.
func localEscape(m *ir.Module) *ir.Instr {
	const name = "llvm.localescape"
	if m.Lookup(name) == nil {
		return nil
	}
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			if in.Intrinsic() == name {
				return in
			}
		}
	}
	return nil
}

// isOfFamily reports whether a processor is named as the back end's are, as sm_30 is and x86-64 is not.
func (b *Backend) isOfFamily(cpu string) bool {
	return strings.HasPrefix(cpu, b.CPUs[0][:max(strings.IndexAny(b.CPUs[0], "0123456789"), 1)])
}

func (b *Backend) lacks(pos diag.Pos, what, name string, known []string) error {
	err := diag.Unsupportedf(pos, "%s '%.60s' for %s", what, name, b.Title)
	if len(known) > 0 {
		err.Hint = fmt.Sprintf("passlens has: %s.", strings.Join(known, ", "))
	}
	return err
}
