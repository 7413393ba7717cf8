package coro

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/coro/internal/structlayout"
)

// maxFrameBytes keeps every offset exact, also as a number of JavaScript.
const maxFrameBytes = 1 << 48

// spill is an SSA value that is stored in the frame and loaded again for its users.
type spill struct {
	def   ir.Local
	users []*ir.Instr
	// describers are the debug records that name it across a suspend point.
	describers []*ir.DebugRecord
}

// contents is all that must be in the frame besides the ABI's own fields.
type contents struct {
	// variables has no promise.
	variables []*variable
	spills    []spill
}

// slot is a field of the frame.
type slot struct {
	structlayout.Field
	role passes.Role
	typ  *ir.Type
	// members are the values that are kept here. A header field has a name instead.
	members []ir.Local
	name    string
	// typeAlign is what the slot's type needs, and slack the room that follows it so that it can be aligned at run time.
	typeAlign, slack uint64
	// index is its place in the frame's type.
	index int
}

func (c *Coroutine) buildFrame() {
	rules := c.standard.rules()
	c.indexSuspends()
	if !c.Func.HasAttr("optnone") {
		if !c.Run.Has(noRemat) {
			c.rematerialise()
		}
		if rules.trustsScopes {
			c.sinkLifetimeStarts()
		}
	}
	dynamic := c.lowerLastingAllocations()
	kept, variables := c.findContents(rules.trustsScopes)
	if !rules.trustsScopes {
		c.sinkEarlyUses(kept)
	}

	if c.Run.Has(reuseStorage) || c.picture != nil {
		findLives(c.Func, kept.variables)
	}
	var fields []*ir.Type
	var packed bool
	c.Frame, fields, packed = c.layOut(kept, c.groups(kept.variables, c.Run.Has(reuseStorage)))
	c.Frame.Pointer, c.Frame.Type = c.Begin, c.m.NewStruct(c.Func.Name()+".Frame")
	c.Frame.Type.SetBody(fields, packed)
	c.standard.frameLaidOut()
	c.picture.drawFrame(kept, variables)

	c.describeFrame()
	c.moveToFrame(kept, variables)
	c.lowerBriefAllocations(dynamic)
}

// indexSuspends comes after the last change to the function's blocks.
func (c *Coroutine) indexSuspends() {
	c.paths, c.suspending = findPaths(c), indexStates(c.Func, c.Suspends)
	if c.picture != nil {
		c.picture.touching = indexStates(c.Func, c.Suspends, c.picture.saves)
	}
}

// findContents also returns every alloca, in the frame or not.
func (c *Coroutine) findContents(trustsScopes bool) (kept contents, all []*variable) {
	consider := func(def ir.Local) {
		users := c.paths.usersAcross(def)
		if len(users) == 0 {
			return
		}
		if def.Type().Kind == ir.TokenKind {
			c.Run.Fail(users[0], "this uses a token from line %d across a suspend point, and a token cannot be kept in a frame", ir.PosOf(def).Line)
		}
		if ir.IntrinsicCall(def, coroAllocaGet) != nil {
			c.Run.Fail(users[0], "this uses memory across a suspend point, and that memory is freed before any")
		}
		for _, user := range users {
			c.requireFrame(user, "this use across a suspend point")
		}
		describers := slices.DeleteFunc(def.DebugUsers(), func(record *ir.DebugRecord) bool {
			return record.Kind() != ir.DbgValue || !c.paths.separates(definingBlock(def), record.Before())
		})
		kept.spills = append(kept.spills, spill{def, users, describers})
	}
	for _, p := range c.Func.Params() {
		consider(p)
	}
	for in := range c.Func.Instrs() {
		switch name := in.Intrinsic(); {
		case in == c.Begin, name == coroID, name == coroSave:
		case in.Op == ir.Alloca:
			v := c.trackAddress(in)
			v.verdict = c.judge(v, trustsScopes)
			if all = append(all, v); v.verdict.inFrame() && in != c.promise {
				kept.variables = append(kept.variables, v)
			}
		default:
			consider(in)
		}
	}
	return kept, all
}

// sinkEarlyUses moves the uses of what goes in the frame from in front of llvm.coro.begin to behind it.
func (c *Coroutine) sinkEarlyUses(kept contents) {
	inFrame := map[ir.Value]bool{}
	for _, s := range kept.spills {
		inFrame[s.def] = true
	}
	for _, v := range kept.variables {
		inFrame[v.alloca] = true
	}
	next := c.Begin.Next()
	for in := range c.Begin.Block().Instrs() {
		if in == c.Begin {
			return
		}
		// The id stays: llvm.coro.begin needs it.
		if in != c.ID && in.Op != ir.Phi && !slices.Contains(c.ID.Operands(), ir.Value(in)) &&
			slices.ContainsFunc(in.Operands(), func(v ir.Value) bool { return inFrame[v] }) {
			inFrame[in] = true
			in.InsertBefore(next)
		}
	}
}

// storedType is the type of what the frame keeps of a value.
func (c *Coroutine) storedType(v ir.Local) *ir.Type {
	t := v.Type()
	if p, ok := v.(*ir.Param); ok && p.Attrs().Has("byval") {
		byval, _ := p.Attrs().Get("byval")
		t = byval.Type
	} else if alloca := ir.InstrOf(v, ir.Alloca); alloca != nil {
		count := ir.IntOf(alloca.Operand(0))
		if count == nil {
			c.Run.Fail(alloca, "this alloca must live in the coroutine's frame, so its size must be a constant")
		}
		if t = alloca.ElemType(); count.Uint64() != 1 {
			t = c.m.ArrayType(count.Uint64(), t)
		}
	}
	if !t.IsSized() || t.IsScalable() {
		c.Run.Fail(v, "this must live in the coroutine's frame, but its type %s has no fixed size", t)
	}
	if c.m.DataLayout.Size(t) > maxFrameBytes {
		c.Run.Unsupported(v, "frame of more than 2^48 bytes")
	}
	return t
}

// newSlot is for a type; an align of 0 stands for the type's own.
func (c *Coroutine) newSlot(role passes.Role, t *ir.Type, align uint64, members ...ir.Local) *slot {
	s := &slot{role: role, typ: t, members: members, typeAlign: c.m.DataLayout.Align(t)}
	s.Size, s.Align = c.m.DataLayout.Size(t), cmp.Or(align, s.typeAlign)
	return s
}

// leaveSlack makes room to align a slot at run time, if it asks for more than the frame can have. A maxAlign of 0 is no limit.
func (s *slot) leaveSlack(maxAlign uint64) {
	if maxAlign != 0 && s.Align > maxAlign && s.Size > 0 {
		s.slack, s.Align = s.Align-maxAlign, maxAlign
		s.Size += s.slack
	}
}

// layOut arranges a frame, and gives the members of its type. It changes nothing, so it can also try out other contents.
// groups are the allocas by the slots that they share, each with its largest first.
func (c *Coroutine) layOut(kept contents, groups [][]ir.Local) (frame Frame, fields []*ir.Type, packed bool) {
	rules := c.standard.rules()
	slots := rules.header
	if rules.index != nil {
		slots = append(slots, rules.index)
	}
	for _, group := range groups {
		s := c.newSlot(passes.Variable, c.storedType(group[0]), group[0].(*ir.Instr).Align(), group...)
		s.leaveSlack(rules.maxAlign)
		slots = append(slots, s)
	}
	for _, spilled := range kept.spills {
		s := c.newSlot(passes.Spill, c.storedType(spilled.def), 0, spilled.def)
		if rules.maxAlign != 0 && s.Align > rules.maxAlign {
			s.Align, s.typeAlign = rules.maxAlign, rules.maxAlign
		}
		if p, ok := spilled.def.(*ir.Param); ok {
			s.role = passes.Argument
			if align, given := p.Attrs().Get("align"); given && p.Attrs().Has("byval") {
				s.Align = align.Int
				s.leaveSlack(rules.maxAlign)
			}
		}
		slots = append(slots, s)
	}
	frame = c.place(slots)
	if rules.roundsUp {
		frame.Size = ir.AlignUp(frame.Size, frame.Align)
	}
	fields, packed = c.fieldsOf(frame.slots)
	return frame, fields, packed
}

// place gives the slots their offsets. What has no size needs none, and gets the address of the first slot that has.
func (c *Coroutine) place(slots []*slot) Frame {
	frame := Frame{slotOf: map[ir.Local]*slot{}}
	var placed []*structlayout.Field
	var total uint64
	for _, s := range slots {
		if s.Size > 0 {
			frame.slots, placed = append(frame.slots, s), append(placed, &s.Field)
		}
		if total += s.Size + s.Align; total > 2*maxFrameBytes {
			c.Run.Unsupported(c.Begin, "frame of more than 2^48 bytes")
		}
	}
	for _, s := range slots {
		for _, member := range s.members {
			if frame.slotOf[member] = s; s.Size == 0 && len(frame.slots) > 0 {
				frame.slotOf[member] = frame.slots[0]
			}
		}
	}
	frame.Size, frame.Align = structlayout.Place(placed)
	slices.SortFunc(frame.slots, func(a, b *slot) int { return cmp.Compare(a.Offset, b.Offset) })
	return frame
}

// fieldsOf spells placed slots as a struct, with padding only where the types would not bring it themselves.
func (c *Coroutine) fieldsOf(slots []*slot) (fields []*ir.Type, packed bool) {
	packed = slices.ContainsFunc(slots, func(s *slot) bool { return s.Offset%s.typeAlign != 0 })
	bytes := func(n uint64) *ir.Type { return c.m.ArrayType(n, c.m.IntType(8)) }
	var end uint64
	for _, s := range slots {
		if s.Offset != end && (packed || ir.AlignUp(end, s.typeAlign) != s.Offset) {
			fields = append(fields, bytes(s.Offset-end))
		}
		s.index, fields, end = len(fields), append(fields, s.typ), s.Offset+s.Size
		if s.slack > 0 {
			fields = append(fields, bytes(s.slack))
		}
	}
	return fields, packed
}

// fieldAddress builds the address of a slot in a frame, or with further indices of a part of the slot.
func (c *Coroutine) fieldAddress(b *ir.Builder, flags ir.Flags, frame ir.Value, s *slot, name string, further ...ir.Value) *ir.Instr {
	i32 := c.m.IntType(32)
	operands := []ir.Value{frame, c.m.Int(i32, 0)}
	if s.Size > 0 {
		operands = append(operands, c.m.Int(i32, int64(s.index)))
	}
	return b.GEP(flags, c.Frame.Type, name, append(operands, further...)...)
}
