package explorer

import (
	"errors"
	"slices"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
)

// replay gets the code of a step back by running the pipeline again, since a run keeps only text.
// Passes are deterministic, so the ids are those of the run.
type replay struct {
	source  []byte
	target  passes.Target
	backend *targets.Backend
	stages  []pipeline.Stage
	focus   *focus
	// recent are the last two programs asked for, the later last. Stepping forward carries on from them.
	recent []replayed
}

type replayed struct {
	*program
	step int
}

// programAt gives a program that is good until the next call but one. It must not be changed.
func (r *replay) programAt(step int) (*program, error) {
	var at replayed
	var failure *Failure
	if i := slices.IndexFunc(r.recent, func(known replayed) bool { return known.step == step }); i >= 0 {
		at = r.recent[i]
		r.recent = slices.Delete(r.recent, i, i+1)
	} else if len(r.recent) == 2 {
		at = r.recent[0]
		r.recent = slices.Delete(r.recent, 0, 1)
	}
	if at.program == nil || at.step > step {
		at = replayed{}
		if at.program, failure = load(r.source, r.target); failure == nil {
			r.focus.prepare(at.program)
			failure = at.readMachine(r.backend)
		}
	}
	for ; failure == nil && at.step < step; at.step++ {
		failure = apply(r.stages[at.step], at.program, nil)
	}
	if failure != nil {
		return nil, errors.New(failure.Message)
	}
	r.recent = append(r.recent, at)
	return at.program, nil
}

// forget gives up the program of a step, which may then be changed.
func (r *replay) forget(step int) {
	r.recent = slices.DeleteFunc(r.recent, func(known replayed) bool { return known.step == step })
}
