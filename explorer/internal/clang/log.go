package clang

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/passlog"
	"github.com/passlens/passlens/ir"
)

// Log is what clang printed about coroutines, for the flags that NextFlags gave it.
type Log struct {
	// Coroutines have the dump that each was split from, and Callers each that may have elided a call.
	Coroutines, Callers []Dump
	Frames              map[string]Frame
	// Verdicts are the remarks on elision, in order.
	Verdicts []Verdict
	// Elides says that coro-elide ran, as it does not at -O0.
	Elides bool
}

// Dump is a whole module just before a pass works on one function, which is named as the IR spells it.
type Dump struct {
	*passlog.Dump
	Function string
	// Eliding is set for a caller, to passlens's name for the pass.
	Eliding string
	// HasAllCalls is set if the pass speaks on each call in the function. A coroutine's ramp has lost some.
	HasAllCalls bool
}

// Frame is what clang remarked on splitting a coroutine.
type Frame struct{ Size, Align uint64 }

// Verdict is a remark on one call of a coroutine.
type Verdict struct {
	Coroutine, Caller string
	Elided            bool
}

// ReadLog reads the messages of the second run.
func ReadLog(messages []byte) *Log {
	log := &Log{Frames: map[string]Frame{}}
	scanner := passlog.Scanner{Found: log.take}
	for piece := range slices.Chunk(messages, 1<<20) {
		scanner.Feed(piece)
	}
	scanner.Close()
	// One that is never called is erased and not split.
	log.Coroutines = slices.DeleteFunc(log.Coroutines, func(d Dump) bool {
		_, remarked := log.Frames[d.Function]
		return !remarked && !slices.Contains(subjectsOf(d.Dump), d.Function)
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

func (log *Log) take(d *passlog.Dump) {
	subjects := subjectsOf(d)
	for _, f := range d.Funcs {
		known := slices.IndexFunc(log.Coroutines, func(c Dump) bool { return c.Function == f.Name })
		switch d.Pass {
		case "CoroSplitPass":
			// The last dump that has it unsplit is the one that it is split from.
			if dump := (Dump{Dump: d, Function: f.Name}); f.IsUnsplit() && known < 0 {
				log.Coroutines = append(log.Coroutines, dump)
			} else if f.IsUnsplit() {
				log.Coroutines[known] = dump
			}
		case "CoroElidePass":
			if log.Elides = true; f.Name == subjects[0] && callsCoroutine(d, f, known >= 0 || f.IsUnsplit()) {
				log.Callers = append(log.Callers, Dump{d, f.Name, "coro-elide", known < 0 || f.IsUnsplit()})
			}
		case "CoroAnnotationElidePass": // It runs on the callee.
			if f.IsUnsplit() && slices.ContainsFunc(subjects, func(callee string) bool {
				return callee != f.Name && strings.Contains(f.Text, callee+"(") && strings.Contains(d.Body.Text, strings.TrimSuffix(callee, `"`)+".noalloc")
			}) {
				log.Callers = append(log.Callers, Dump{Dump: d, Function: f.Name, Eliding: "coro-annotation-elide"})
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
func (log *Log) takeRemark(line string) {
	switch parts := strings.Split(line, "'"); {
	case len(parts) >= 3 && strings.HasSuffix(parts[0], "Split "):
		size, _ := passlog.NumberAfter(parts[2], "frame_size=")
		align, _ := passlog.NumberAfter(parts[2], "align=")
		log.Frames[ir.Spell('@', parts[1])] = Frame{uint64(size), uint64(align)}
	case len(parts) >= 5 && strings.HasSuffix(parts[2], " elided in "):
		log.Verdicts = append(log.Verdicts, Verdict{ir.Spell('@', parts[1]), ir.Spell('@', parts[3]), parts[2] == " elided in "})
	}
}
