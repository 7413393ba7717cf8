package explorer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/coro"
)

// unoptimised are the flags with which clang prints IR that no pass has run on, and that passes may change.
const unoptimised = "-O2 -g -fno-discard-value-names -Xclang -disable-llvm-passes -S -emit-llvm"

// notices explains why a pipeline will do less than its user expects.
func notices(m *ir.Module, stages []pipeline.Stage, exploring bool) []Notice {
	if exploring && !slices.ContainsFunc(m.Funcs(), (*ir.Func).HasBody) {
		return []Notice{{Code: "no-functions", Message: "The input defines no function, so the passes have no code to work on."}}
	}
	var found []Notice
	runs := func(prefix string) bool {
		return slices.ContainsFunc(stages, func(stage pipeline.Stage) bool { return strings.HasPrefix(stage.Pass.Name, prefix) })
	}
	// One who explores is told even if the input chose other passes, but not if the pipeline is meant for split coroutines.
	if runs("coro-split") || exploring && !runs("coro-") {
		if survey := coro.Survey(m); survey.Split != nil && survey.Coroutines == 0 {
			found = append(found, Notice{
				Code: "already-split", Line: m.OriginLine(survey.Split.Global().Origin),
				Message: "The coroutines in this module are split already, as in clang's ordinary output, so there is no frame " +
					"left to lay out. This command gives the IR from before the split:",
				Command: "clang-22 -std=c++20 " + unoptimised + " FILE.cpp",
			})
		}
	}
	for _, stage := range stages {
		if skipped := skippedFuncs(m, stage.Pass); len(skipped) > 0 && !stage.IgnoreOptnone {
			return append(found, optnoneNotice(m, stage.Pass, skipped))
		}
	}
	return found
}

// spillNotices says why MIR that has no spill left to lower will show none.
func (p *program) spillNotices() []Notice {
	if p.file == nil || p.Machine == nil {
		return nil
	}
	for _, f := range p.Machine.Funcs {
		for in := range f.Instrs() {
			if name := in.Op.Name; strings.HasSuffix(name, "_SAVE") || strings.HasSuffix(name, "_RESTORE") {
				return nil
			}
		}
	}
	return []Notice{{
		Code: "no-spills",
		Message: "This MIR has no spill that is still to be lowered: it has none, or it is from before register allocation " +
			"or after the spills became code. This command gives the MIR that shows which SGPR goes to which lane:",
		Command: "llc-22 -stop-before=si-lower-sgpr-spills FILE.ll -o FILE.mir",
	}}
}

func optnoneNotice(m *ir.Module, pass *passes.Pass, skipped []*ir.Func) Notice {
	notice := Notice{Code: "optnone", Line: m.OriginLine(skipped[0].Global().Origin)}
	if slices.ContainsFunc(m.Funcs(), func(f *ir.Func) bool { return f.HasBody() && !skips(pass, f) }) {
		notice.Message = fmt.Sprintf("Passes such as %s leave %s alone for being marked optnone.", pass.Name, functionCount(len(skipped)))
		return notice
	}
	notice.Code = "all-optnone"
	notice.Message = "Every function is marked optnone, as by clang at -O0, so passes such as " + pass.Name +
		" change nothing. Have passlens ignore optnone, or make the IR with this command:"
	notice.Command = "clang-22 " + unoptimised + " FILE"
	return notice
}

func skippedFuncs(m *ir.Module, pass *passes.Pass) (skipped []*ir.Func) {
	for _, f := range m.Funcs() {
		if skips(pass, f) {
			skipped = append(skipped, f)
		}
	}
	return skipped
}

func functionCount(n int) string {
	if n == 1 {
		return "1 function"
	}
	return fmt.Sprintf("%d functions", n)
}
