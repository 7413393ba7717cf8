package ir

import "slices"

// Clone copies the instruction within its function. The copy has no name, no block and no debug records.
func (in *Instr) Clone() *Instr {
	clone := in.shell(in.fn)
	clone.blocks = slices.Clone(in.blocks)
	for i := range in.operands {
		clone.link(i, in.Operand(i))
	}
	return clone
}

// shell is a copy with room for the operands.
func (in *Instr) shell(into *Func) *Instr {
	clone := &Instr{
		Op: in.Op, predicate: in.predicate, column: in.column, flags: in.flags, align: in.align,
		elemType: in.elemType, rare: in.rare, attached: in.attached, operands: make([]operand, len(in.operands)),
	}
	clone.entity, clone.typ = into.newEntity(in.origin), in.typ
	into.module.Journal.cloned(&in.entity, &clone.entity)
	return clone
}

// BodyCopy maps the parts of a function's body to their copies.
type BodyCopy struct {
	from   *Func
	values []Value  // by id
	blocks []*Block // by index
}

// CopyBody copies every block of from into another function, in front of next or else at its end.
// args stand for from's parameters. mapNode, if it is not nil, gives the metadata that a copy is to have.
func CopyBody(from, into *Func, next *Block, args []Value, mapNode func(*MDNode) *MDNode) *BodyCopy {
	c := &BodyCopy{from: from, values: make([]Value, from.IDLimit()), blocks: make([]*Block, from.BlockLimit())}
	for i, p := range from.params {
		c.values[p.id] = args[i]
	}
	if into.names == nil {
		into.names = make(map[string]struct{}, len(from.names))
	}
	for b := from.first; b != nil; b = b.next {
		clone := into.NewBlock(b.name, b.origin)
		clone.MoveBefore(next)
		into.module.Journal.cloned(&b.entity, &clone.entity)
		c.blocks[b.index] = clone
		for in := b.first; in != nil; in = in.next {
			shell := in.shell(into)
			shell.name = into.claimName(in.name)
			c.values[in.id] = shell
		}
	}
	if mapNode == nil {
		mapNode = func(n *MDNode) *MDNode { return n }
	}
	for in := range from.Instrs() {
		c.fill(in, mapNode)
	}
	return c
}

func (c *BodyCopy) fill(in *Instr, mapNode func(*MDNode) *MDNode) {
	clone := c.Instr(in)
	for i := range in.operands {
		clone.link(i, c.Value(in.Operand(i)))
	}
	clone.blocks = slices.Clone(in.blocks)
	for i, b := range in.blocks {
		clone.blocks[i] = c.Block(b)
	}
	isShared := true
	for i, a := range in.attached {
		if node := mapNode(a.Node); node != a.Node {
			if isShared {
				clone.attached, isShared = slices.Clone(in.attached), false
			}
			clone.attached[i].Node = node
		}
	}
	clone.insert(c.Block(in.block), nil)
	for _, r := range in.records {
		data := r.data
		data.Variable, data.DebugLoc = mapNode(data.Variable), mapNode(data.DebugLoc)
		if data.AssignID != nil {
			data.AssignID = mapNode(data.AssignID)
		}
		record := &DebugRecord{entity: clone.fn.newEntity(r.origin)}
		record.setData(data, c.Value)
		record.InsertBefore(clone)
		in.Module().Journal.cloned(&r.entity, &record.entity)
	}
}

// Value is the copy of a local value. Constants and globals stand for themselves.
func (c *BodyCopy) Value(v Value) Value {
	if l := v.tracked(); l != nil {
		return c.values[l.id]
	}
	if wrapper := ConstOf(v, MetadataConst); wrapper != nil {
		return c.from.module.MetadataValue(c.from.module.mapValues(wrapper.Metadata, nil, c.Value))
	}
	return v
}

// Instr is the copy of an instruction.
func (c *BodyCopy) Instr(in *Instr) *Instr { return c.values[in.id].(*Instr) }

// Block is the copy of a block.
func (c *BodyCopy) Block(b *Block) *Block { return c.blocks[b.index] }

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
		node *MDNode
		next int
	}
	begin := func(n *MDNode, stack []visit) []visit {
		mapped[n] = n
		if isOwn(n) {
			mapped[n] = m.CopyNode(n)
		} else if !mayBeOwn(n) {
			return stack
		}
		return append(stack, visit{n, 0})
	}
	return func(root *MDNode) *MDNode {
		if known := mapped[root]; root == nil || known != nil {
			return known
		}
		for stack := begin(root, nil); len(stack) > 0; {
			top := &stack[len(stack)-1]
			if top.next == top.node.NumOperands() {
				stack = stack[:len(stack)-1]
				continue
			}
			child, _ := top.node.Operand(top.next).(*MDNode)
			if child != nil && mapped[child] == nil {
				stack = begin(child, stack)
				continue
			}
			if child != nil && mapped[child] != child {
				if mapped[top.node] == top.node {
					mapped[top.node] = m.CopyNode(top.node)
				}
				mapped[top.node].setOperand(top.next, mapped[child])
			}
			top.next++
		}
		return mapped[root]
	}
}
