package ir

// LocalNodeCopier returns a mapNode for CopyBody that gives a new function debug info of its own.
// It copies subprogram and what lies in it, and distinct nodes such as loop ids; types, compile
// units, globals and other functions' scopes stay shared.
func (m *Module) LocalNodeCopier(subprogram *MDNode) func(*MDNode) *MDNode {
	mapped := map[*MDNode]*MDNode{}
	// isOwn holds for the nodes that are copied whatever they refer to, mayBeOwn for those that follow their operands.
	isOwn := func(n *MDNode) bool {
		return n == subprogram || n.Distinct && n.Is("", "DILocation", "DIAssignID") ||
			n.Is("DILexicalBlock", "DILexicalBlockFile", "DILocalVariable", "DILabel") && n.Subprogram() == subprogram
	}
	mayBeOwn := func(n *MDNode) bool { return n.Is("", "DILocation", "DIImportedEntity") }
	type visit struct {
		node, copy *MDNode
		next       int
	}
	begin := func(n *MDNode, stack []visit) []visit {
		if isOwn(n) {
			copied := m.CopyNode(n)
			mapped[n] = copied
			return append(stack, visit{node: n, copy: copied})
		}
		if mapped[n] = n; mayBeOwn(n) {
			return append(stack, visit{node: n})
		}
		return stack
	}
	var stack []visit
	return func(root *MDNode) *MDNode {
		if known := mapped[root]; root == nil || known != nil {
			return known
		}
		for stack = begin(root, stack); len(stack) > 0; {
			top := &stack[len(stack)-1]
			if top.next == top.node.NumOperands() {
				stack = stack[:len(stack)-1]
				continue
			}
			child, _ := top.node.Operand(top.next).(*MDNode)
			copied := child
			if child != nil {
				if copied = mapped[child]; copied == nil {
					stack = begin(child, stack)
					continue
				}
			}
			if copied != child {
				if top.copy == nil {
					top.copy = m.CopyNode(top.node)
					mapped[top.node] = top.copy
				}
				top.copy.setOperand(top.next, copied)
			}
			top.next++
		}
		return mapped[root]
	}
}
