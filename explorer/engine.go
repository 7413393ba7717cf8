// Package explorer is the one door to the compiler: text and a pipeline go in, and steps, diffs,
// layouts and reasons come out. The browser, the command line and Go programs all use an Engine.
// docs/formats.md describes the JSON of its types.
package explorer

import (
	"slices"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
)

// Engine runs pipelines. Handle must not be called concurrently; its other methods may be.
type Engine struct {
	// Progress, if set, is told how many steps of a run are done.
	Progress func(done, total int)

	passes   []*passes.Pass
	backends []*targets.Backend
	// kept is the last run that Handle made.
	kept *Run
	// log is reading that run, if it is not finished.
	log *LogReader
}

// NewEngine has passlens's passes and those given. One with the name of another takes its place,
// which is how a program brings a coro-split that knows its own ABI.
func NewEngine(own ...*passes.Pass) *Engine {
	e := &Engine{passes: builtinPasses(), backends: builtinBackends()}
	for _, backend := range e.backends {
		for _, pass := range backend.Passes {
			if e.indexOf(pass.Name) < 0 {
				e.passes = append(e.passes, pass)
			}
		}
	}
	for _, pass := range own {
		if i := e.indexOf(pass.Name); i >= 0 {
			e.passes[i] = pass
		} else {
			e.passes = append(e.passes, pass)
		}
	}
	return e
}

func (e *Engine) indexOf(pass string) int {
	return slices.IndexFunc(e.passes, func(known *passes.Pass) bool { return known.Name == pass })
}

func (e *Engine) progress(done, total int) {
	if e.Progress != nil {
		e.Progress(done, total)
	}
}
