package explorer_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/tooltest"
)

// outlineOf has a log's changes, notices and objects.
func outlineOf(run *explorer.Run) []string {
	lines := changesOf(run)
	for _, notice := range run.Trace.Notices {
		lines = append(lines, notice.Message)
	}
	for _, layout := range allLayouts(run) {
		for _, field := range layout.Fields {
			for _, item := range field.Items {
				lines = append(lines, fmt.Sprint(field.Offset, " ", item.Name, ": ", item.Role))
			}
		}
	}
	return lines
}

func TestLogsOfEarlierReleases(t *testing.T) {
	for name, want := range map[string]string{
		"opt-15-before-crash": `
			SROAPass @sum +1 -5 ~2
			LCSSAPass @sum loop 1 +1 -0 ~1
			loop passes @sum +2 -1 ~1
			PostOrderFunctionAttrsPass @sum +1 -0 ~1
			The compiler crashed after the last dump; that is from before TriggerCrashPass.`,
		"opt-16-after": `
			LCSSAPass @sum +1 -0 ~1
			LICMPass @sum loop 1 +1 -1 ~0
			PostOrderFunctionAttrsPass @sum +2 -1 ~1`,
		"opt-19-changed-crash": `
			SROAPass @sum +1 -5 ~2
			LCSSAPass @sum +1 -0 ~1
			LICMPass @sum +1 -1 ~0
			PostOrderFunctionAttrsPass globals +1 -0 ~0
			PostOrderFunctionAttrsPass @sum +1 -0 ~1
			PostOrderFunctionAttrsPass @kept +0 -0 ~1
			The compiler crashed after the last dump; running pass "trigger-crash-module" on module "sum.ll".`,
		"llc-15-changed": `
			livevars @kept +0 -0 ~8
			phi-node-elimination @kept +0 -0 ~1
			twoaddressinstruction @kept +0 -0 ~1
			liveintervals @kept +0 -0 ~8
			livedebugvars @kept +0 -0 ~1
			greedy @kept +4 -3 ~0
			virtregrewriter @kept +4 -5 ~3
			prologepilog @kept +16 -2 ~6
			postrapseudos @kept +2 -2 ~0
			x86-pseudo @kept +1 -1 ~0
			0 fi#1: spill
			8 buf: variable
			24 fi#-2: callee-saved
			32 fi#-1: callee-saved`,
		"llc-19-before-after": `
			x86-isel @kept +16 -0 ~0
			undumped passes @kept +7 -7 ~3
			prologepilog @kept +16 -2 ~6
			0 fi#1: spill
			8 buf: variable
			24 fi#-2: callee-saved
			32 fi#-1: callee-saved`,
	} {
		t.Run(name, func(t *testing.T) {
			run := importLog(t, string(must(os.ReadFile("testdata/logs/"+name+".log"))))
			walkLog(t, run)
			expectLines(t, outlineOf(run), want)
		})
	}
}

func TestANativeClangsLogGivesItsFrames(t *testing.T) {
	const filter = " -filter-print-funcs=_Z4leafi,_Z3sumi"
	for flags, hasFields := range map[string]bool{
		"-print-changed": true,
		"-print-before=coro-split -print-after=coro-split -print-module-scope" + filter: true,
		"-print-after=coro-split -print-module-scope" + filter:                          false,
		"-print-after=coro-split": false,
	} {
		args := strings.Fields("--target=x86_64-linux-gnu -std=c++20 -O2 -S -emit-llvm -Rpass=coro-split testdata/source/tasks.cpp -o " + os.DevNull)
		for flag := range strings.FieldsSeq(flags) {
			args = append(args, "-mllvm", flag)
		}
		log := tooltest.Messages(t, "clang", "", args...)
		layouts := allLayouts(importLog(t, log))
		if len(layouts) != 2 {
			t.Errorf("%s: %d frames", flags, len(layouts))
		}
		for _, layout := range layouts {
			if remark := fmt.Sprintf("Split '%s' (frame_size=%d, align=%d)", layout.Function[1:], layout.Size, layout.Align); !strings.Contains(log, remark) {
				t.Errorf("%s: clang does not say %s", flags, remark)
			}
			if hasFields && len(layout.Fields) == 1 {
				t.Errorf("%s: %s has %d fields", flags, layout.Function, len(layout.Fields))
			}
			for _, item := range layout.Fields[len(layout.Fields)/2].Items {
				for _, phrase := range item.Why[0].Sentence {
					if phrase.Line > 0 && !phrase.Code && phrase.Source == nil && !strings.HasPrefix(phrase.Text, "log line ") {
						t.Errorf("%s: %s", flags, item.Why[0].Sentence)
					}
				}
			}
		}
	}
}
