package ir

import "slices"

// Attachment is metadata of a kind, such as "dbg" or "tbaa", on an instruction or a global.
type Attachment struct {
	Kind string
	Node *MDNode
}

// Attachments are in LLVM's order. A list is never changed in place, so clones share it.
type Attachments []Attachment

// fixedKinds come first and in this order; the others follow as they were added.
var fixedKinds = []string{
	"dbg", "tbaa", "prof", "fpmath", "range", "tbaa.struct", "invariant.load", "alias.scope", "noalias", "nontemporal",
	"llvm.mem.parallel_loop_access", "nonnull", "dereferenceable", "dereferenceable_or_null", "make.implicit",
	"unpredictable", "invariant.group", "align", "llvm.loop", "type", "section_prefix", "absolute_symbol", "associated",
	"callees", "irr_loop", "llvm.access.group", "callback", "llvm.preserve.access.index", "vcall_visibility", "noundef",
	"annotation", "nosanitize", "func_sanitize", "exclude", "memprof", "callsite", "kcfi_type", "pcsections",
	"DIAssignID", "coro.outside.frame", "mmra", "noalias.addrspace", "callee_type", "nofree", "captures",
	"alloc_token", "implicit.ref",
}

// Get is the first node of a kind, or nil.
func (list Attachments) Get(kind string) *MDNode {
	for _, a := range list {
		if a.Kind == kind {
			return a.Node
		}
	}
	return nil
}

// With is a list in which node is the only one of its kind; a nil node removes the kind.
func (list Attachments) With(kind string, node *MDNode) Attachments {
	if list.Get(kind) != nil {
		list = slices.DeleteFunc(slices.Clone(list), func(a Attachment) bool { return a.Kind == kind })
	}
	if node == nil {
		return list
	}
	return list.Adding(kind, node)
}

// Adding is a list with one more node. Globals may have several of a kind.
func (list Attachments) Adding(kind string, node *MDNode) Attachments {
	if len(list) == 0 {
		return Attachments{{kind, node}}
	}
	rank := func(kind string) uint { return uint(slices.Index(fixedKinds, kind)) }
	at := len(list)
	for at > 0 && rank(list[at-1].Kind) > rank(kind) {
		at--
	}
	return slices.Concat(list[:at], Attachments{{kind, node}}, list[at:])
}
