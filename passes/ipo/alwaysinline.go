// always-inline needs nothing, and also works in optnone functions. Afterwards no direct call is
// left that is marked alwaysinline or whose callee is, unless a remark says why it cannot be inlined.
// An alwaysinline function that nothing uses any more is deleted if its linkage allows.
//
//	define internal i32 @twice(i32 %x) alwaysinline { %r = shl i32 %x, 1 ... }
//
//	%y = call i32 @twice(i32 %a)    →    %r.i = shl i32 %a, 1

package ipo

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

func alwaysInline(r *passes.Run) {
	s := newInliner(r)
	order := s.bottomUp()
	for _, f := range order {
		if s.isDead[f] {
			continue
		}
		r.Enter(f)
		s.inlineCalls(func(c *site) verdict {
			if c.callee == nil || !c.callee.HasBody() || !isForced(c.call) {
				return verdict{}
			}
			return s.force(c)
		})
	}
	for _, f := range order {
		if f.HasAttr("alwaysinline") {
			s.deleteIfUnused(f)
		}
	}
	s.finish()
}

func isForced(call *ir.Instr) bool { return call.HasFnAttr("alwaysinline") }

func (s *inliner) force(c *site) verdict {
	if c.call.Attrs().Fn.Has("noinline") {
		return decline("inline.noinline")
	}
	if v := s.obstacle(c); v.code != "" {
		return v
	}
	return accept("inline.forced")
}
