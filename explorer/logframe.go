package explorer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/explorer/internal/passlog"
	"github.com/passlens/passlens/passes"
)

// logSplit is a coroutine that a step of a log has split. Its frame's size is known once its resume function is dumped.
type logSplit struct {
	*logUnit
	step int
	// module is IR from before the split, which is patched together unless the log had it whole.
	module  string
	patched bool
}

// noteSplits must see the units before the dump has changed them.
func (m *logModule) noteSplits(d *passlog.Dump, updates []update) {
	for _, u := range updates {
		if !u.code.IsUnsplit() || u.now.IsUnsplit() || u.now.Machine {
			continue
		}
		split := logSplit{logUnit: u.logUnit, step: len(m.steps), patched: !m.upToDate}
		if m.upToDate {
			// Its lines keep the numbers that they have in the log.
			split.module = strings.Repeat("\n", m.whole.Body.Line-1) + m.whole.Module()
		} else if m.whole != nil {
			funcs, since := []passlog.Code{u.code}, max(u.code.Line, m.whole.Body.Line+strings.Count(m.whole.Body.Text, "\n"))
			for _, f := range m.functions {
				// What was first dumped since may be the split's own work.
				if !f.gone && f != u.logUnit && f.Line < since {
					funcs = append(funcs, f.code)
				}
			}
			split.module = passlog.Patched(m.whole.Globals, funcs)
		}
		m.splits, m.framed[u.Name] = append(m.splits, split), true
	}
}

func resumeOf(coroutine string) string {
	name := strings.TrimSuffix(coroutine, `"`)
	return name + ".resume" + coroutine[len(name):]
}

func (m *logModule) finishSplits(d *passlog.Dump) {
	// A log that has nothing from before the split still has the size.
	for _, code := range d.Funcs {
		name := strings.Replace(code.Name, ".resume", "", 1)
		if u := m.logUnits[name]; d.Pass == "CoroSplitPass" && resumeOf(name) == code.Name && !m.framed[name] && (u == nil || !u.code.IsUnsplit()) {
			if size, align, found := passlog.FrameOf(code); found {
				m.addLayout(len(m.steps)-1, new(passlog.BareFrame(name, code.Name, size, align)))
				m.framed[name] = true
			}
		}
	}
	m.splits = slices.DeleteFunc(m.splits, func(split logSplit) bool {
		resume := m.logUnits[resumeOf(split.Name)]
		if resume == nil {
			return false
		}
		if size, align, found := passlog.FrameOf(resume.code); found && split.step < len(m.steps) {
			m.addLayout(split.step, m.frameOf(split, size, align))
		}
		return true
	})
}

// frameOf splits the coroutine again, for the fields and reasons that a log lacks. They count only if the size comes out the same.
func (m *logModule) frameOf(split logSplit, size, align uint64) *passes.Layout {
	for _, pipeline := range []string{"coro-split<reuse-storage>", "coro-split"} {
		for _, explained := range m.engine.Explain(RunRequest{Pipeline: pipeline}, []byte(split.module)).Layouts {
			if layout := explained.Layout; layout.Function == split.Name && layout.Size == size && layout.Align == align {
				split.adopt(&layout)
				return &layout
			}
		}
	}
	return new(passlog.BareFrame(split.Name, resumeOf(split.Name), size, align))
}

// speakOfLog drops a remark's ids, and calls the lines that are not a source's by their name.
func speakOfLog(remark *passes.Remark) {
	remark.Values = nil
	for i := range remark.Sentence {
		if phrase := &remark.Sentence[i]; phrase.Line > 0 && phrase.Source == nil && !phrase.Code {
			phrase.Text = "log line " + strconv.Itoa(phrase.Line)
		}
	}
}

// adopt makes a layout of another run speak of the log: its lines are the log's already, and its ids go.
func (split logSplit) adopt(layout *passes.Layout) {
	remarks := func(list []passes.Remark) {
		for i := range list {
			speakOfLog(&list[i])
		}
	}
	items := func(list []passes.Item) {
		for i := range list {
			item := &list[i]
			if item.Value, item.Accesses = nil, nil; split.lister.Named(item.IRName) != 0 {
				item.Value = &passes.Ref{Function: split.Name, ID: int(split.lister.Named(item.IRName))}
			}
			item.Name = strings.Replace(item.Name, " (line ", " (log line ", 1)
			remarks(item.Why)
		}
	}
	for _, field := range layout.Fields {
		items(field.Items)
		remarks(field.Why)
	}
	items(layout.Outside)
	remarks(layout.Notes)
	for i := range layout.Advice {
		speakOfLog(&layout.Advice[i].Remark)
	}
	for i := range layout.Coroutine.Suspends {
		suspend := &layout.Coroutine.Suspends[i]
		suspend.Value.ID = 0
		for j := range suspend.Entries {
			suspend.Entries[j].Block.ID = 0
		}
	}
	run := &passes.Run{}
	if layout.Notes = append(layout.Notes, run.Compose(passes.Fact, "log.frame")); split.patched {
		layout.Notes = append(layout.Notes, run.Compose(passes.Fact, "log.frame-patched"))
	}
}
