package refine

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/isel"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
)

// FlagsPass begins the codes of the remarks that Flags makes.
const FlagsPass = "spirv-decorate"

// Flags turns each flag of the IR into a decoration, or drops it, and says which and why.
func Flags(run *passes.Run) {
	hasKernel := slices.ContainsFunc(run.Module.Funcs(), isel.IsKernel)
	for _, f := range run.Machine.Funcs {
		run.Enter(f.IR)
		for in := range f.Instrs() {
			if in.Flags != "" {
				decorateFlags(run, in, hasKernel)
			}
		}
	}
}

// counterparts has each flag's decoration, or its bit of FPFastMathMode. "-" marks the fast-math flags that have none.
const counterparts = `
NoSignedWrap nsw
NoUnsignedWrap nuw
NotNaN nnan
NotInf ninf
NSZ nsz
AllowRecip arcp
Fast reassoc
- contract afn
`

// verdict is the end of a remark's code, and begins with "kept" if the flag becomes a decoration.
func verdict(run *passes.Run, in *mir.Instr, flag string, hasKernel bool) string {
	op, counterpart := instrinfo.OpOf(in), opcall.Lookup(counterparts, flag)
	switch {
	case flag == "inbounds" && op == grammar.OpInBoundsPtrAccessChain:
		return "opcode"
	case counterpart == "" || flag == "nuw" && strings.HasSuffix(in.Op.Name, "AccessChain"):
		return "no-counterpart"
	case flag == "nsw" && !instrinfo.CanUseNSW(op) || flag == "nuw" && !instrinfo.CanUseNUW(op):
		return "wrong-instruction"
	case flag == "nsw" || flag == "nuw":
		if instrinfo.InfoOf(in).Widened {
			return "widened"
		} else if !instrinfo.Enabled(run.Target, instrinfo.NoIntegerWrap) {
			return "no-extension"
		}
		return "kept"
	case !instrinfo.CanUseFastMath(op):
		return "not-arithmetic"
	case counterpart == "-":
		return "no-bit"
	case !hasKernel:
		return "no-kernel"
	case flag == "reassoc":
		return "kept-fast"
	}
	return "kept-bits"
}

func decorateFlags(run *passes.Run, in *mir.Instr, hasKernel bool) {
	// Flags with the same fate share a sentence.
	var verdicts []string
	flags, decorations := map[string][]passes.Arg{}, map[string][]passes.Arg{}
	var fastMath []string
	for flag := range strings.FieldsSeq(in.Flags) {
		v, name := verdict(run, in, flag, hasKernel), opcall.Lookup(counterparts, flag)
		switch {
		case v == "kept":
			decorate(in, name)
		case strings.HasPrefix(v, "kept"):
			fastMath = append(fastMath, name)
		}
		if flags[v] == nil {
			verdicts = append(verdicts, v)
		}
		flags[v], decorations[v] = append(flags[v], passes.Code("", flag)), append(decorations[v], passes.Code("", name))
	}
	if in.Flags = ""; len(fastMath) > 0 {
		decorate(in, "FPFastMathMode", instrinfo.Enumerant("FPFastMathMode", fastMath...))
	}
	for _, v := range verdicts {
		kind := passes.Missed
		if strings.HasPrefix(v, "kept") || v == "opcode" {
			kind = passes.Applied
		}
		instrinfo.Explain(run, in, kind, FlagsPass+"."+v, passes.Named("instruction", in, in.Op.Name), passes.Line("line", in),
			passes.List("flags", flags[v]...), passes.List("decorations", decorations[v]...))
	}
}

func decorate(in *mir.Instr, name string, operands ...mir.Operand) {
	made := mir.After(in).For(in, "to carry its flags").Instr(instrinfo.Opcode(grammar.OpDecorate), instrinfo.Decoration(in.Result(), name, operands...)...)
	instrinfo.InfoOf(made).From = instrinfo.InfoOf(in).From
}
