package explorer

import (
	"slices"

	"github.com/passlens/passlens/explorer/internal/clang"

	"github.com/passlens/passlens/internal/label"
	"github.com/passlens/passlens/passes"
)

// Agreement says how a finding stands to clang's own remark. It is empty if clang made none.
type Agreement string

// The outcomes of a comparison with clang.
const (
	Agrees  Agreement = "agrees"
	Differs Agreement = "differs"
)

// compareFrames gives each frame a first note on clang's own. With another pipeline than clang's, they need not agree.
func (r *Run) compareFrames(log *clang.Log, isClangs bool) {
	for _, h := range r.histories {
		for _, step := range h.steps {
			for i := range step.layouts {
				layout := &step.layouts[i]
				frame, remarked := log.Frames[layout.Function]
				if !remarked || layout.Kind != passes.CoroutineFrame {
					continue
				}
				code := "clang.agrees"
				if !isClangs {
					code = "clang.other-pipeline"
				} else if frame != (clang.Frame{Size: layout.Size, Align: layout.Align}) {
					code = "clang.differs"
					r.disagree(h, layout.Function, "frame of ")
				}
				note := (&passes.Run{}).Compose(passes.Fact, code, passes.Bytes("size", frame.Size), passes.Count("align", int(frame.Align), ""))
				layout.Notes = slices.Insert(layout.Notes, 0, note)
			}
		}
	}
}

func (r *Run) disagree(h *history, function, what string) {
	notice := Notice{Code: "clang-differs", Message: "passlens and clang differ on the " + what + label.Of(function[1:]) + ". Please report this."}
	if unit := h.byName[function]; unit != nil {
		notice.Line = unit.Line
	}
	if !slices.Contains(r.Trace.Notices, notice) {
		r.Trace.Notices = append(r.Trace.Notices, notice)
	}
}

// callElision is an elision and the module that has it.
type callElision struct {
	StepElision
	in *history
}

func (c callElision) verdict(elided bool) clang.Verdict {
	return clang.Verdict{Coroutine: c.Coroutine, Caller: c.Caller, Elided: elided}
}

// isInlined reports whether the pass saw the allocation. Clang remarks only on such calls.
func (c callElision) isInlined() bool { return c.Why.Code != "coro-elide.not-inlined" }

// takeElisions adds what a caller's module found, in clang's order. Of several refusals the first is kept: it makes the
// destroying call direct, and once that is inlined the cause is lost.
func (r *Run) takeElisions(h *history, hasAllCalls bool) {
	var earlier []callElision
	r.elisions = slices.DeleteFunc(r.elisions, func(call callElision) bool {
		isOpen := call.Caller == h.outline.Subject && !call.Elided
		if isOpen {
			earlier = append(earlier, call)
		}
		return isOpen
	})
	for _, found := range h.elisions("") {
		found.Lines = found.Lines[max(len(found.Lines)-1, 0):] // The caller's own, if the call is inlined into it.
		if !found.Elided && !hasAllCalls && found.Why.Code != "coro-annotation-elide.rare" {
			continue
		}
		call := callElision{found, h}
		if i := slices.IndexFunc(earlier, func(c callElision) bool { return c.Coroutine == call.Coroutine && slices.Equal(c.Lines, call.Lines) }); i >= 0 {
			if !call.Elided && (earlier[i].isInlined() || !call.isInlined()) {
				call = earlier[i]
			}
			earlier = slices.Delete(earlier, i, i+1)
		}
		r.elisions = append(r.elisions, call)
	}
	if !hasAllCalls {
		r.elisions = append(r.elisions, earlier...)
	}
}

// compareElisions goes by the count of a coroutine's elided calls in one caller, since a remark does not say which call it is about.
func (r *Run) compareElisions(log *clang.Log) {
	calls := r.elisions
	ours, clangs := map[clang.Verdict]int{}, map[clang.Verdict]int{}
	for _, call := range calls {
		ours[call.verdict(call.Elided)]++
	}
	for _, verdict := range log.Verdicts {
		clangs[verdict]++
	}
	for i, call := range calls {
		if elided := call.verdict(true); ours[elided] != clangs[elided] {
			calls[i].Clang = Differs
			r.disagree(call.in, call.Caller, "elisions in ")
		} else if call.isInlined() && clangs[call.verdict(call.Elided)] > 0 {
			calls[i].Clang = Agrees
		}
	}
	for _, verdict := range log.Verdicts {
		if verdict.Elided && ours[verdict] == 0 && len(r.histories) > 0 {
			r.disagree(r.histories[0], verdict.Caller, "elisions in ")
		}
	}
}
