package explorer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/explorer/internal/passlog"
	"github.com/passlens/passlens/ir"
)

// clangLog is what clang printed about coroutines, for the flags that ClangFlags gave it.
type clangLog struct {
	// coroutines have the dump that each was split from, and callers each that may have elided a call.
	coroutines, callers []clangDump
	frames              map[string]clangFrame
	// verdicts are the remarks on elision, in order.
	verdicts []clangVerdict
	// elides says that coro-elide ran, as it does not at -O0.
	elides bool
}

// clangDump is a whole module just before a pass works on one function, which is named as the IR spells it.
type clangDump struct {
	*passlog.Dump
	function, pass string
	// hasAllCalls is set if the pass speaks on each call in the function. A coroutine's ramp has lost some.
	hasAllCalls bool
}

type clangFrame struct{ size, align uint64 }

type clangVerdict struct {
	coroutine, caller string
	elided            bool
}

func readClangLog(messages []byte) *clangLog {
	log := &clangLog{frames: map[string]clangFrame{}}
	scanner := passlog.Scanner{Found: log.take}
	for piece := range slices.Chunk(messages, 1<<20) {
		scanner.Feed(piece)
	}
	scanner.Close()
	// One that is never called is erased and not split.
	log.coroutines = slices.DeleteFunc(log.coroutines, func(d clangDump) bool {
		_, remarked := log.frames[d.function]
		return !remarked && !slices.Contains(subjectsOf(d.Dump), d.function)
	})
	return log
}

// subjectsOf lists the functions that a header names. It leaves some out of a large call-graph cycle.
func subjectsOf(d *passlog.Dump) (names []string) {
	for name := range strings.SplitSeq(strings.Trim(d.Subject, "()"), ", ") {
		names = append(names, ir.Spell('@', name))
	}
	return names
}

func (log *clangLog) take(d *passlog.Dump) {
	subjects := subjectsOf(d)
	for _, f := range d.Funcs {
		known := slices.IndexFunc(log.coroutines, func(c clangDump) bool { return c.function == f.Name })
		switch d.Pass {
		case "CoroSplitPass":
			// The last dump that has it unsplit is the one that it is split from.
			if dump := (clangDump{Dump: d, function: f.Name}); isUnsplit(f) && known < 0 {
				log.coroutines = append(log.coroutines, dump)
			} else if isUnsplit(f) {
				log.coroutines[known] = dump
			}
		case "CoroElidePass":
			if log.elides = true; f.Name == subjects[0] && callsCoroutine(d, f, known >= 0 || isUnsplit(f)) {
				log.callers = append(log.callers, clangDump{d, f.Name, "coro-elide", known < 0 || isUnsplit(f)})
			}
		case "CoroAnnotationElidePass": // It runs on the callee.
			if isUnsplit(f) && slices.ContainsFunc(subjects, func(callee string) bool {
				return callee != f.Name && strings.Contains(f.Text, callee+"(") && strings.Contains(d.Body.Text, strings.TrimSuffix(callee, `"`)+".noalloc")
			}) {
				log.callers = append(log.callers, clangDump{Dump: d, function: f.Name, pass: "coro-annotation-elide"})
			}
		}
	}
	for rest := d.Body.Text; strings.Contains(rest, "remark: "); {
		_, rest, _ = strings.Cut(rest, "remark: ")
		line, _, _ := strings.Cut(rest, "\n")
		log.takeRemark(line)
	}
}

// callsCoroutine saves reading the dumps in which coro-elide has nothing to look at.
func callsCoroutine(d *passlog.Dump, f passlog.Code, isCoroutine bool) bool {
	if ids := strings.Count(f.Text, "@llvm.coro.id("); ids > 1 || ids > 0 && !isCoroutine {
		return true
	}
	_, body, _ := strings.Cut(f.Text, " {\n")
	return slices.ContainsFunc(d.Funcs, func(callee passlog.Code) bool {
		return strings.Contains(callee.Text, "@llvm.coro.begin(") && strings.Contains(body, callee.Name+"(")
	})
}

// takeRemark reads "Split 'f' (frame_size=24, align=8)" and "'f' elided in 'g'", with or without a "not".
func (log *clangLog) takeRemark(line string) {
	switch parts := strings.Split(line, "'"); {
	case len(parts) >= 3 && strings.HasSuffix(parts[0], "Split "):
		log.frames[ir.Spell('@', parts[1])] = clangFrame{numberAfter(parts[2], "frame_size="), numberAfter(parts[2], "align=")}
	case len(parts) >= 5 && strings.HasSuffix(parts[2], " elided in "):
		log.verdicts = append(log.verdicts, clangVerdict{ir.Spell('@', parts[1]), ir.Spell('@', parts[3]), parts[2] == " elided in "})
	}
}

// numberAfter is the number that follows the first lead in a text, or 0.
func numberAfter(text, lead string) uint64 {
	_, rest, _ := strings.Cut(text, lead)
	n, _ := strconv.ParseUint(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))], 10, 64)
	return n
}
