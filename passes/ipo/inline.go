// inline needs nothing, but judges sizes best after sroa and simplifycfg. It visits callees before
// their callers, and replaces a call with the callee's body if that is small or has no other use.
// A function whose last use goes is deleted if its linkage allows. The cost model, in cost.go, is not LLVM's.
//
//	define i32 @clamp(i32 %x, i1 %on) { br i1 %on, ... }
//
//	%y = call i32 @clamp(i32 %a, i1 false)    →    (the blocks that run when %on is false)

package ipo

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

const thresholdOption = "threshold"

// The highest costs at which a call is inlined.
const (
	usualLimit   = 60
	optSizeLimit = 10
	minSizeLimit = 1
	// rampLimit is for the start of a split coroutine: only in its caller can its frame be elided.
	rampLimit     = 250
	lastCallLimit = 3000
)

// largestWeighed bounds the work for one call. It counts the callee's instructions.
const largestWeighed = 5000

// largestRecursiveFrame is how many bytes a copy may add to the frame of a function that calls itself.
const largestRecursiveFrame = 1024

func inline(r *passes.Run) {
	s := newInliner(r)
	for _, f := range s.bottomUp() {
		if s.isDead[f] {
			continue
		}
		if r.Enter(f); !r.StoppedByOptnone("inline") {
			recursive := callsItself(f)
			s.inlineCalls(func(c *site) verdict { return s.weigh(c, recursive) })
		}
	}
	s.finish()
}

func (s *inliner) weigh(c *site, inRecursion bool) verdict {
	callee := c.callee
	switch {
	case callee == nil && !ir.IsConstant(c.call.Callee()):
		return decline("inline.indirect")
	case callee == nil, !callee.HasBody():
		return verdict{}
	case isForced(c.call):
		return s.force(c)
	case callee.HasAttr("optnone") && !s.IgnoreOptnone:
		return decline("inline.optnone")
	// optnone cannot be written without noinline, so the two are ignored together.
	case c.call.Attrs().Fn.Has("noinline"), callee.HasAttr("noinline") && !callee.HasAttr("optnone"):
		return decline("inline.noinline")
	case callee.Global().Linkage.IsInterposable():
		return blocked("the linker may pick another definition of it")
	case s.sizes[callee] > largestWeighed:
		return decline("inline.huge", passes.Count("size", s.sizes[callee], "instruction"))
	case !hasFeaturesOf(s.Current(), callee):
		return blocked("it may use processor features that the caller does not have")
	}
	if v := s.obstacle(c); v.code != "" {
		return v
	}

	estimate := estimateCopy(c.call)
	limit := s.limit(callee, estimate)
	lastCall := s.uses[callee.Global()] == 1 && callee.Global().Linkage.IsLocal() && s.goesWhenUnused(callee)
	figures := []passes.Arg{passes.Count("cost", estimate.cost, ""), passes.Count("limit", limit, "")}
	switch {
	case estimate.growsStack:
		return blocked("it takes an amount of stack that is not known beforehand")
	case estimate.frame > largestRecursiveFrame && inRecursion:
		return blocked("its variables would take stack at every level of the caller's recursion")
	case estimate.mustBeUnique && !lastCall:
		return blocked("it makes a call that is marked noduplicate")
	case estimate.cost <= limit:
		return accept("inline.cheap", figures...)
	case lastCall && estimate.cost <= lastCallLimit:
		return accept("inline.last-call")
	}
	return decline("inline.costly", figures...)
}

func (s *inliner) limit(callee *ir.Func, copied estimate) int {
	limit := usualLimit
	switch caller := s.Current(); {
	case s.Has(thresholdOption):
		limit = s.Options[thresholdOption]
	case caller.HasAttr("minsize"):
		return minSizeLimit
	case caller.HasAttr("optsize"), callee.HasAttr("cold"):
		return optSizeLimit
	case copied.isRamp:
		return rampLimit
	}
	if callee.HasAttr("inlinehint") {
		limit += limit / 2
	}
	return limit
}

func hasFeaturesOf(caller, callee *ir.Func) bool {
	own, _ := caller.Attrs().Fn.GetQuoted("target-features")
	needed, _ := callee.Attrs().Fn.GetQuoted("target-features")
	if own.Text == needed.Text {
		return true
	}
	features := strings.Split(own.Text, ",")
	for feature := range strings.SplitSeq(needed.Text, ",") {
		if strings.HasPrefix(feature, "+") && !slices.Contains(features, feature) {
			return false
		}
	}
	return true
}
