package interp

import (
	"fmt"
	"slices"
	"sort"

	"github.com/passlens/passlens/ir"
)

type objectKind uint8

const (
	stackObject objectKind = iota
	heapObject
	globalObject
	// externalObject is a variable that is only declared.
	externalObject
	// codeObject is a function or a block.
	codeObject
	// givenObject is made by the interpreter, as an argument of the first function or of a kernel.
	givenObject
)

// The states of a byte of memory.
const (
	written byte = iota
	unwritten
	poisonByte
)

// object is one allocation. Its addresses are never used again.
type object struct {
	// self is the detail of every pointer into the object.
	self       detail
	base, size uint64
	// data and state have size bytes, and are nil once the object is gone.
	data, state []byte
	kind        objectKind
	denied      ir.Access
	gone        bool
	// source is the alloca, call or global that made it, and ender the instruction that ended its life.
	source ir.Value
	ender  *ir.Instr
	// poison is the last that was stored in it, to name a cause when poison is loaded.
	poison *detail

	name     string // of a givenObject; for a heapObject, the function that must free it
	function *function
	block    *ir.Block
}

// objectOverhead is what an object counts against the budget besides its bytes.
const objectOverhead = 256

// arena is a range of addresses that is handed out upwards.
type arena struct {
	next, gap uint64
	// objects are in the order of their addresses. The gone ones are dropped now and then.
	objects []*object
	gone    int
}

type memory struct {
	// low is for pointers of fewer than 64 bits. static is for globals, which tables of 32-bit offsets
	// need near each other. The wide gaps of high keep a stray address from meeting another object.
	low, static, high arena
	used              uint64
	// recent saves most searches for an object. It is indexed by some high bits of the address.
	recent [256]*object
}

const (
	staticBase = 1 << 32
	highBase   = 1 << 44
)

func newMemory() memory {
	return memory{low: arena{next: 1 << 10, gap: 16}, static: arena{next: staticBase, gap: 1 << 10}, high: arena{next: highBase, gap: 1 << 16}}
}

func (m *machine) arenaOf(address uint64) *arena {
	switch {
	case address < staticBase:
		return &m.low
	case address < highBase:
		return &m.static
	}
	return &m.high
}

func (m *machine) reserve(bytes uint64) {
	if bytes > m.budget.Memory-m.used {
		hint := ""
		if depth := len(m.thread.frames); depth > 1000 {
			hint = fmt.Sprintf("The calls are %d deep.", depth)
		}
		m.stop(OverBudget, fmt.Sprintf("the run was stopped at its budget of %d bytes of memory", m.budget.Memory), hint)
	}
	m.used += bytes
}

// allocate makes an object of unwritten bytes that pointers of type t can reach.
func (m *machine) allocate(kind objectKind, source ir.Value, t *ir.Type, size, align uint64) *object {
	m.reserve(size)
	m.reserve(objectOverhead)
	m.spendOnBytes(size)
	space, bits := &m.high, m.layout.Bits(t)
	if bits < 64 {
		space = &m.low
	} else if kind == globalObject || kind == codeObject || kind == externalObject {
		space = &m.static
	}
	base := ir.AlignUp(space.next, max(min(align, 1<<24), space.gap))
	if space.next = base + size + space.gap; bits < 64 && space.next >= 1<<min(bits, 32) {
		m.stop(OverBudget, fmt.Sprintf("the run has used up the addresses of %d-bit pointers", bits), "")
	}
	bytes := make([]byte, 2*size)
	o := &object{base: base, size: size, data: bytes[:size:size], state: bytes[size:], kind: kind, source: source}
	o.self.object = o
	fill(o.state, unwritten)
	space.objects, *m.recentAt(base) = append(space.objects, o), o
	return o
}

// give makes an object of zeros.
func (m *machine) give(name string, t *ir.Type, size uint64) *object {
	o := m.allocate(givenObject, nil, t, size, 256)
	o.name = name
	clear(o.state)
	return o
}

func (m *machine) release(o *object, ender *ir.Instr) {
	o.data, o.state, o.gone, o.ender, o.denied = nil, nil, true, ender, ir.Reads|ir.Writes
	m.used -= o.size + objectOverhead
	space := m.arenaOf(o.base)
	if space.gone++; space.gone > 4096+len(space.objects)/2 {
		space.objects, space.gone = slices.DeleteFunc(space.objects, func(o *object) bool { return o.gone }), 0
	}
}

func fill(bytes []byte, b byte) {
	if len(bytes) > 0 {
		bytes[0] = b
	}
	for done := 1; done < len(bytes); done *= 2 {
		copy(bytes[done:], bytes[:done])
	}
}

func (o *object) pointer() value { return value{o.base, &o.self} }

// spans reports whether an address lies in the object or just behind it.
func (o *object) spans(address uint64) bool { return address-o.base <= o.size }

func (m *machine) recentAt(address uint64) **object {
	return &m.recent[address>>17%uint64(len(m.recent))]
}

// pointerTo finds the object for an address that has been a number, or has been kept in memory.
func (m *machine) pointerTo(address uint64) value {
	recent := m.recentAt(address)
	if *recent != nil && (*recent).spans(address) {
		return value{address, &(*recent).self}
	}
	objects := m.arenaOf(address).objects
	i := sort.Search(len(objects), func(i int) bool { return objects[i].base > address }) - 1
	if i >= 0 && objects[i].spans(address) {
		*recent = objects[i]
		return value{address, &objects[i].self}
	}
	return value{bits: address}
}

// locate checks an access of some bytes, and returns their object and their offset in it.
func (m *machine) locate(p value, size, align uint64, access ir.Access) (*object, uint64) {
	if p.more == nil {
		p = m.pointerTo(p.bits)
	}
	if o := p.object(); o != nil && !p.more.poison && o.denied&access == 0 && p.bits&(align-1) == 0 {
		if offset := p.bits - o.base; offset <= o.size && size <= o.size-offset {
			return o, offset
		}
	}
	m.badAccess(p, size, align, access)
	return nil, 0
}

func (m *machine) badAccess(p value, size, align uint64, access ir.Access) {
	what, o := "a read of "+countBytes(size), p.object()
	if access&ir.Writes != 0 {
		what = "a write of " + countBytes(size)
	}
	switch {
	case o == nil && p.isPoison():
		m.poisoned(p, "the address of "+what)
	case o == nil && p.bits < 1<<10:
		m.undefined("%s goes through a null pointer", what)
	case o == nil:
		m.undefined("%s goes to an address where there is no object, or none any more", what)
	case o.kind == externalObject:
		m.unsupported("access to %s, which is defined in another module", o)
	case o.kind == codeObject:
		m.undefined("%s goes to %s, which is code", what, o)
	case o.gone && o.kind == heapObject:
		m.undefined("use after free: %s goes to %s, which was freed on line %d", what, o, ir.PosOf(o.ender).Line)
	case o.gone, o.kind == stackObject && o.denied != 0:
		m.undefined("%s goes to %s outside its lifetime", what, o)
	case !o.spans(p.bits), size > o.size-(p.bits-o.base):
		m.undefined("out of bounds: %s goes to offset %d of %s, which has %s", what, int64(p.bits-o.base), o, countBytes(o.size))
	case p.isPoison():
		m.poisoned(p, "the address of "+what)
	case o.denied&access != 0:
		m.undefined("%s goes to %s, which is constant", what, o)
	}
	m.undefined("%s promises alignment %d, but goes to offset %d of %s", what, align, p.bits-o.base, o)
}

func countBytes(n uint64) string {
	if n == 1 {
		return "1 byte"
	}
	return fmt.Sprintf("%d bytes", n)
}

func (o *object) String() string {
	switch source := o.source.(type) {
	case *ir.Global:
		return source.String()
	case *ir.Instr:
		if o.kind == heapObject {
			return fmt.Sprintf("the block allocated on line %d", ir.PosOf(source).Line)
		}
		return ir.NewNamer(source.Func()).Value(source) + " of " + source.Func().String()
	case *ir.Param:
		return ir.NewNamer(source.Func()).Value(source) + " of " + source.Func().String()
	}
	return o.name
}

// setLifetime starts or ends the life of a stack object. Outside it, a load gives poison and a store is undefined.
func (m *machine) setLifetime(o *object, alive bool, by *ir.Instr) {
	m.spendOnBytes(o.size)
	if alive {
		o.denied = 0
		clear(o.data)
		fill(o.state, unwritten)
	} else {
		o.denied, o.poison = ir.Writes, poisonFrom(by).more
		fill(o.state, poisonByte)
	}
}

// move copies bytes along with their states.
func (m *machine) move(to, from value, size uint64, mayOverlap bool) {
	if size == 0 {
		return
	}
	source, start := m.locate(from, size, 1, ir.Reads)
	target, at := m.locate(to, size, 1, ir.Writes)
	if !mayOverlap && source == target && at != start && max(at, start)-min(at, start) < size {
		m.undefined("the source and the target of a memcpy overlap, in %s", source)
	}
	m.spendOnBytes(size)
	copy(target.data[at:], source.data[start:start+size])
	copy(target.state[at:], source.state[start:start+size])
	if source.poison != nil {
		target.poison = source.poison
	}
}

func (m *machine) set(to, with value, size uint64) {
	if size == 0 {
		return
	}
	o, at := m.locate(to, size, 1, ir.Writes)
	m.spendOnBytes(size)
	fill(o.data[at:at+size], byte(with.bits))
	o.mark(at, size, with)
}

// mark notes that bytes now hold v.
func (o *object) mark(offset, size uint64, v value) {
	if v.isPoison() {
		o.poison = v.more
		fill(o.state[offset:offset+size], poisonByte)
	} else {
		clear(o.state[offset : offset+size])
	}
}
