package transform

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// adoptMetadata makes the copy's debug info say where it was inlined.
func (s *inlining) adoptMetadata() {
	site := inlineSite{m: s.caller.Module(), copies: map[*ir.MDNode]*ir.MDNode{}}
	if location := s.call.DebugLoc(); location != nil {
		// It is distinct so that two calls on one line stay apart.
		site.call = site.m.CopyNode(location)
		site.call.Distinct = true
	}
	for in := range s.instrs {
		// Alias scopes hold within one call of a function, and the caller may have several.
		in.Attach("alias.scope", nil)
		in.Attach("noalias", nil)
		switch {
		case in.DebugLoc() != nil:
			in.Attach("dbg", site.location(in.DebugLoc()))
		case s.callee.Subprogram() == nil && in.Op != ir.Alloca:
			in.Attach("dbg", s.call.DebugLoc())
		}
		for _, kind := range []string{"llvm.loop", "DIAssignID"} {
			in.Attach(kind, site.identity(in.Attachments().Get(kind)))
		}
		for _, record := range in.Records() {
			site.adopt(record)
		}
	}
	for in := range s.instrs {
		if in.Intrinsic() == "llvm.experimental.noalias.scope.decl" {
			in.Erase()
		}
	}
}

// inlineSite makes the nodes for one inlined copy.
type inlineSite struct {
	m *ir.Module
	// call is nil if the call has no location. The copy then has no debug info.
	call   *ir.MDNode
	copies map[*ir.MDNode]*ir.MDNode
}

// location adds the call to the end of a location's chain of inlinedAt.
func (s inlineSite) location(location *ir.MDNode) *ir.MDNode {
	if s.call == nil {
		return nil
	}
	var chain []*ir.MDNode
	for ; location != nil && s.copies[location] == nil; location = location.Node("inlinedAt") {
		s.copies[location] = s.m.CopyNode(location)
		chain = append(chain, s.copies[location])
	}
	outer := s.call
	if location != nil {
		outer = s.copies[location]
	}
	for _, inner := range slices.Backward(chain) {
		inner.Set(ir.MDField{Name: "inlinedAt", Value: outer})
		outer = inner
	}
	return outer
}

// identity gives a copied loop or assignment a node of its own.
func (s inlineSite) identity(id *ir.MDNode) *ir.MDNode {
	if id == nil || s.copies[id] != nil {
		return s.copies[id]
	}
	own := s.m.CopyNode(id)
	s.copies[id], own.Elems = own, nil
	for _, elem := range id.Elems {
		switch node, _ := elem.(*ir.MDNode); {
		case node == id:
			own.Elems = append(own.Elems, own)
		case !node.Is("DILocation"):
			own.Elems = append(own.Elems, elem)
		case s.call != nil:
			own.Elems = append(own.Elems, s.location(node))
		}
	}
	return own
}

func (s inlineSite) adopt(record *ir.DebugRecord) {
	if s.call == nil {
		record.Erase()
		return
	}
	data := record.Data()
	data.DebugLoc, data.AssignID = s.location(data.DebugLoc), s.identity(data.AssignID)
	record.SetData(data)
}
