package ir

import (
	"maps"
	"slices"
)

// Clone copies the instruction within its function. The copy has no name, no block and no debug records.
func (in *Instr) Clone() *Instr {
	room := in.room()
	clone := &carve(&room.instrs, 1)[0]
	clone.operands, clone.blocks = carve(&room.operands, len(in.operands)), slices.Clone(in.blocks)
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
	room, claimed := &into.module.room, into.takeNames(from)
	name := func(name string) string {
		if claimed {
			return name
		}
		return into.claimName(name)
	}
	for b := from.first; b != nil; b = b.next {
		clone := into.NewBlock("", b.origin)
		clone.name, clone.preds = name(b.name), carve(&room.edges, len(b.preds))[:0]
		clone.MoveBefore(next)
		into.module.Journal.cloned(&b.entity, &clone.entity)
		c.blocks[b.index] = clone
		for in := b.first; in != nil; in = in.next {
			shell := &carve(&room.instrs, 1)[0]
			shell.takeAfter(in, into)
			shell.name, shell.uses = name(in.name), carve(&room.uses, len(in.uses))[:0]
			c.values[in.id] = shell
		}
	}
	if mapNode == nil {
		mapNode = func(n *MDNode) *MDNode { return n }
	}
	for b := from.first; b != nil; b = b.next {
		for in := b.first; in != nil; in = in.next {
			c.fill(in, room, mapNode)
		}
	}
	return c
}

// takeNames gives an empty function all the names of another's body at once, which is far quicker than claiming each.
func (f *Func) takeNames(from *Func) bool {
	if f.HasBody() || len(f.names) > 0 {
		return false
	}
	f.names = maps.Clone(from.names)
	for _, p := range from.params {
		delete(f.names, p.name)
	}
	return true
}

func (c *BodyCopy) fill(in *Instr, room *room, mapNode func(*MDNode) *MDNode) {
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
	for r := in.FirstRecord(); r != nil; r = r.next {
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
