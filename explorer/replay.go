package explorer

import (
	"errors"
	"slices"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/ir"
)

// replay gets the IR of a step back by running the pipeline again, since a run keeps only text.
// Passes are deterministic, so the ids are those of the run.
type replay struct {
	source []byte
	stages []pipeline.Stage
	// recent are the last two modules asked for, the later last. Stepping forward carries on from them.
	recent []replayed
}

type replayed struct {
	module *ir.Module
	step   int
}

// moduleAt gives a module that is good until the next call but one. It must not be changed.
func (r *replay) moduleAt(step int) (*ir.Module, error) {
	var at replayed
	var failure *Failure
	if i := slices.IndexFunc(r.recent, func(known replayed) bool { return known.step == step }); i >= 0 {
		at = r.recent[i]
		r.recent = slices.Delete(r.recent, i, i+1)
	} else if len(r.recent) == 2 {
		at = r.recent[0]
		r.recent = slices.Delete(r.recent, 0, 1)
	}
	if at.module == nil || at.step > step {
		at = replayed{}
		at.module, failure = load(r.source)
	}
	for ; failure == nil && at.step < step; at.step++ {
		failure = apply(r.stages[at.step], at.module, nil)
	}
	if failure != nil {
		return nil, errors.New(failure.Message)
	}
	r.recent = append(r.recent, at)
	return at.module, nil
}

// forget gives up the module of a step, which may then be changed.
func (r *replay) forget(step int) {
	r.recent = slices.DeleteFunc(r.recent, func(known replayed) bool { return known.step == step })
}

// definedFunc finds a function with a body by its name as the IR spells it, or returns nil.
func definedFunc(m *ir.Module, name string) *ir.Func {
	for _, f := range m.Funcs() {
		if f.HasBody() && f.String() == name {
			return f
		}
	}
	return nil
}
