package explorer

import (
	"bytes"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/passlog"
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/internal/limits"
)

// LogInfo says that a trace is imported from a real compiler's log, and how much of that it keeps.
type LogInfo struct {
	// Bytes and Dumps are how much has been read. A dump that shows no change makes no step.
	Bytes int `json:"bytes"`
	Dumps int `json:"dumps"`
	// Unfinished is set while more is to come.
	Unfinished bool `json:"unfinished,omitempty"`
}

// LogReader makes a Run of what opt, llc, clang or rustc print for -print-before-all, -print-after-all or -print-changed.
type LogReader struct {
	run     *Run
	scanner passlog.Scanner
	info    LogInfo
	modules []*logModule
	current *logModule
	// trustsDumps is set for -print-changed, which dumps nothing else than changes.
	trustsDumps bool
	// afterCR is set if the last piece ended in a carriage return.
	afterCR bool
}

// IsLog reports whether a text, or its beginning, is such a log.
func IsLog(text []byte) bool { return passlog.Is(text) }

// NewLogReader has read nothing yet.
func (e *Engine) NewLogReader() *LogReader {
	l := &LogReader{run: &Run{Trace: Trace{Version: TraceVersion, LLVM: LLVMVersion}, engine: e}, info: LogInfo{Unfinished: true}}
	l.scanner.Found = l.take
	return l
}

// Write reads the next piece of the log. Past the limit of a log's size it fails, and so does the run.
func (l *LogReader) Write(piece []byte) (int, error) {
	if l.info.Bytes += len(piece); l.info.Bytes > limits.LogBytes {
		err := diag.Errorf(diag.Pos{Line: 1, Column: 1}, "the log is larger than the limit of %d MiB", limits.LogBytes>>20)
		err.Hint = "-print-changed in place of -print-after-all, or -filter-print-funcs=NAME, makes a much smaller one."
		l.run.Trace.Error = failureOf(err, inInput)
		return 0, err
	}
	func() {
		defer catchReading(&l.run.Trace.Error)
		l.scanner.Feed(l.withLineFeeds(piece))
	}()
	if failure := l.run.Trace.Error; failure != nil {
		return 0, &failure.Error
	}
	return len(piece), nil
}

// withLineFeeds turns CRLF and a lone CR into LF, as the editor does.
func (l *LogReader) withLineFeeds(piece []byte) []byte {
	if len(piece) == 0 {
		return piece
	}
	afterCR := l.afterCR
	if l.afterCR = piece[len(piece)-1] == '\r'; afterCR && piece[0] == '\n' {
		piece = piece[1:]
	}
	if bytes.IndexByte(piece, '\r') < 0 {
		return piece
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(piece, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

// Finish reads the end of the log.
func (l *LogReader) Finish() *Run {
	unfinished := l.info.Unfinished
	if l.info.Unfinished = false; unfinished && l.run.Trace.Error == nil {
		l.readEnd()
	}
	return l.Run()
}

func (l *LogReader) readEnd() {
	defer catchReading(&l.run.Trace.Error)
	if l.scanner.Close() {
		l.noteCut(0)
	}
	if !slices.ContainsFunc(l.modules, func(m *logModule) bool { return len(m.functions) > 0 }) {
		err := diag.Errorf(diag.Pos{Line: 1, Column: 1}, "the log has no whole function that passlens can read")
		err.Hint = "It reads -print-before-all, -print-after-all and -print-changed, but not the modes of -print-changed that make diffs."
		l.run.Trace.Error = failureOf(err, inInput)
	}
}

// Run has the steps so far. It is the same Run each time, and its Trace is brought up to date.
func (l *LogReader) Run() *Run {
	r := l.run
	r.Trace.Log, r.Trace.Modules, r.histories = new(l.info), []Module{}, nil
	for _, m := range l.modules {
		r.histories, r.Trace.Modules = append(r.histories, m.history), append(r.Trace.Modules, m.outlineSoFar())
	}
	return r
}

func (l *LogReader) take(d *passlog.Dump) {
	if d.Crash != "" {
		if d.When == passlog.Before && !strings.HasPrefix(d.Crash, "running") {
			d.Crash = "that is from before " + d.Pass // The stack dump of LLVM 15 and 16 does not name a new pass.
		}
		l.notice("log-crash", d.Body.Line-1, "The compiler crashed after the last dump; "+d.Crash+".")
	}
	if d.Cut {
		l.noteCut(d.Body.Line - 1)
	}
	if l.trustsDumps = l.trustsDumps || d.When == passlog.Start; d.When == passlog.Empty {
		return
	}
	l.info.Dumps++
	// One log has several modules if the compiler was given several files, or compiles for a host and a device.
	if m := l.current; m == nil || d.Whole && m.id != "" && (m.id != d.ModuleID || d.When == passlog.Start || m.triple != tripleOf(d)) {
		l.current = newLogModule(l.run.engine)
		l.modules = append(l.modules, l.current)
	}
	// The last dump may have lost its end, and so is no proof that a function is gone.
	d.Cut = d.Cut || (d.Crash != "" || !l.info.Unfinished) && !strings.Contains(d.Body.Text, "\n!") && !strings.Contains(d.Body.Text, "\nattributes #")
	l.current.take(d, l.trustsDumps)
}

func tripleOf(d *passlog.Dump) string {
	_, rest, _ := strings.Cut(d.Globals.Text, "target triple = ")
	triple, _, _ := strings.Cut(rest, "\n")
	return triple
}

func (l *LogReader) noteCut(line int) {
	l.notice("log-cut", line, "The log is cut short. Its unfinished last function is left out.")
}

func (l *LogReader) notice(code string, line int, message string) {
	if trace := &l.run.Trace; !slices.ContainsFunc(trace.Notices, func(n Notice) bool { return n.Code == code }) {
		trace.Notices = append(trace.Notices, Notice{Code: code, Message: message, Line: line})
	}
}
