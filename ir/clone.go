package ir

import "slices"

// Clone copies the instruction within its function. The copy has no name, no block and no debug records.
func (in *Instr) Clone() *Instr {
	clone := &Instr{operands: make([]operand, len(in.operands)), blocks: slices.Clone(in.blocks)}
	clone.takeAfter(in, in.fn)
	for i := range in.operands {
		clone.link(i, in.Operand(i))
	}
	return clone
}

// takeAfter makes a blank instruction a copy of another in all but its operands and blocks.
func (in *Instr) takeAfter(model *Instr, f *Func) {
	in.Op, in.predicate, in.column, in.flags, in.align = model.Op, model.predicate, model.column, model.flags, model.align
	in.typ, in.elemType, in.rare, in.attached = model.typ, model.elemType, model.rare, model.attached
	in.entity = f.newEntity(model.origin)
	f.module.Journal.cloned(&model.entity, &in.entity)
}

// bodyRoom is the memory for a copy of a body, which is taken in a few pieces and not for each instruction.
type bodyRoom struct {
	blocks      []Block
	instrs      []Instr
	operands    []operand
	uses        []Use
	edges       []*Block
	attachments Attachments
}

func roomForCopy(f *Func) bodyRoom {
	var blocks, instrs, operands, uses, edges, attachments int
	for b := f.first; b != nil; b = b.next {
		blocks, edges = blocks+1, edges+len(b.preds)
		for in := b.first; in != nil; in = in.next {
			instrs, operands, uses = instrs+1, operands+len(in.operands), uses+len(in.uses)
			edges, attachments = edges+len(in.blocks), attachments+len(in.attached)
		}
	}
	return bodyRoom{
		make([]Block, blocks), make([]Instr, instrs), make([]operand, operands),
		make([]Use, uses), make([]*Block, edges), make(Attachments, attachments),
	}
}

// carve takes n elements from the front of some room.
func carve[S ~[]T, T any](room *S, n int) S {
	piece := (*room)[:n:n]
	*room = (*room)[n:]
	return piece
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
	room := roomForCopy(from)
	for b := from.first; b != nil; b = b.next {
		clone := &carve(&room.blocks, 1)[0]
		into.adoptBlock(clone, b.name, b.origin)
		clone.preds = carve(&room.edges, len(b.preds))[:0]
		clone.MoveBefore(next)
		into.module.Journal.cloned(&b.entity, &clone.entity)
		c.blocks[b.index] = clone
		for in := b.first; in != nil; in = in.next {
			shell := &carve(&room.instrs, 1)[0]
			shell.takeAfter(in, into)
			shell.name, shell.uses = into.claimName(in.name), carve(&room.uses, len(in.uses))[:0]
			c.values[in.id] = shell
		}
	}
	if mapNode == nil {
		mapNode = func(n *MDNode) *MDNode { return n }
	}
	for b := from.first; b != nil; b = b.next {
		for in := b.first; in != nil; in = in.next {
			c.fill(in, &room, mapNode)
		}
	}
	return c
}

func (c *BodyCopy) fill(in *Instr, room *bodyRoom, mapNode func(*MDNode) *MDNode) {
	clone := c.Instr(in)
	clone.operands, clone.blocks = carve(&room.operands, len(in.operands)), carve(&room.edges, len(in.blocks))
	for i := range in.operands {
		clone.link(i, c.Value(in.operands[i].value))
	}
	for i, b := range in.blocks {
		clone.blocks[i] = c.blocks[b.index]
	}
	clone.attached = carve(&room.attachments, len(in.attached))
	for i, a := range in.attached {
		clone.attached[i] = Attachment{a.Kind, mapNode(a.Node)}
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
