package ptxrun

import (
	"bytes"
	"slices"
	"strings"
)

// slot is an argument or a result of a call.
type slot struct {
	bytes []byte
	align uint64
}

func newSlot(v variable) *slot { return &slot{bytes.Repeat([]byte{unwritten}, int(v.size)), v.align} }

type frame struct {
	*function
	caller    *frame
	next      int
	registers map[string]uint64
	slots     map[string]*slot
	// addresses are those of its variables in local memory, of which it uses all from stackBase on.
	addresses map[string]uint64
	stackBase int
}

type thread struct {
	*launch
	*frame
	id, blockSize int
	local         memory
	waits         bool
	in            *instr
}

func (t *thread) fail(problem string) {
	failf("%s: %s in %s", problem, strings.Join(strings.Fields(t.in.text), " "), t.name)
}

func (t *thread) enter(f *function, slots map[string]*slot) {
	t.frame = &frame{
		function: f, caller: t.frame, registers: map[string]uint64{}, slots: slots, addresses: map[string]uint64{}, stackBase: len(t.local.bytes),
	}
	for _, v := range f.locals {
		t.addresses[v.name] = t.local.allocate(v.size, v.align)
	}
}

func (t *thread) has(modifier string) bool { return slices.Contains(t.in.modifiers, modifier) }

func widthOf(typ string) int {
	switch typ[len(typ)-2:] {
	case "ed":
		return 1
	case "16":
		return 16
	case "32":
		return 32
	case "64":
		return 64
	}
	return 8
}

func cut(n uint64, width int) uint64 { return n & (^uint64(0) >> (64 - width)) }

func extend(n uint64, typ string) uint64 {
	if spare := 64 - widthOf(typ); typ[0] == 's' {
		return uint64(int64(n<<spare) >> spare)
	}
	return cut(n, widthOf(typ))
}

// registerWidth goes by the names that passlens and LLVM both use. It is 0 for any other.
func registerWidth(name string) int {
	switch {
	case strings.HasPrefix(name, "%rd"):
		return 64
	case strings.HasPrefix(name, "%rs"):
		return 16
	case strings.HasPrefix(name, "%r"):
		return 32
	}
	return int(truth(strings.HasPrefix(name, "%p")))
}

// checkWidth lets only ld, st and cvt use a register that is wider than their type.
func (t *thread) checkWidth(register, typ string) int {
	width := registerWidth(register)
	relaxed := t.in.head == "ld" || t.in.head == "st" || t.in.head == "cvt"
	if width == 0 {
		return widthOf(typ)
	} else if width < widthOf(typ) || width > widthOf(typ) && !relaxed {
		t.fail(register + " has the wrong width")
	}
	return width
}

// read is an operand's value, extended to 64 bits as its type says.
func (t *thread) read(operand, typ string) uint64 {
	if operand[0] == '%' {
		t.checkWidth(operand, typ)
		return extend(t.register(operand), typ)
	}
	if s := t.slots[operand]; s != nil && t.addresses[operand] == 0 {
		// Taking the address of a function's parameter copies it to local memory.
		t.addresses[operand] = t.local.allocate(uint64(len(s.bytes)), s.align)
		copy(t.local.bytes[t.addresses[operand]:], s.bytes)
	}
	if address, ok := t.addresses[operand]; ok {
		return address
	}
	_, isFloat := formats[typ]
	if isFloat && (widthOf(typ) == 16 || !strings.HasPrefix(operand, map[string]string{"f32": "0f", "f64": "0d"}[typ])) {
		t.fail("a literal of the wrong type")
	}
	return extend(t.initial(operand), typ)
}

func (t *thread) register(name string) uint64 {
	if value, ok := t.registers[name]; ok {
		return value
	}
	special, axis, _ := strings.Cut(name, ".")
	switch at := slices.Index([]string{"%tid", "%ctaid", "%ntid", "%nctaid"}, special); {
	case at < 0:
		t.fail(name + " was never written")
	case axis == "x":
		return uint64([]int{t.id, t.blockN, t.blockSize, t.blocks}[at])
	case at >= 2:
		return 1
	}
	return 0
}

func (t *thread) write(register, typ string, value uint64) {
	t.registers[register] = cut(extend(value, typ), t.checkWidth(register, typ))
}

func (t *thread) space() string {
	for _, space := range spaces {
		if t.has(space) {
			return space
		}
	}
	return ""
}

// place is the bytes that an operand such as [%rd1+8] names.
func (t *thread) place(operand string, size uint64, writes bool) []byte {
	base, offsetText, hasOffset := strings.Cut(strings.Trim(operand, "[]"), "+")
	var address uint64
	if hasOffset {
		address = literal(offsetText)
	}
	space := t.space()
	var all []byte
	if s := t.slots[base]; s != nil && space == "param" {
		if all = s.bytes; size > s.align {
			t.fail("a misaligned access")
		}
	} else {
		if s, ok := t.symbols[base]; ok && s.space != space {
			t.fail("a symbol of another space")
		} else if ok {
			address += s.address
		} else {
			address += t.register(base)
		}
		if space == "" && address>>windowBits < uint64(len(spaces)) {
			space, address = spaces[address>>windowBits], cut(address, windowBits)
		}
		if space == "local" {
			all = t.local.bytes
		} else if space != "" && address >= 16 && (!writes || space == "global" || space == "shared") {
			all = t.memories[space].bytes
		}
	}
	if address%size != 0 {
		t.fail("a misaligned access")
	} else if address > uint64(len(all)) || address+size > uint64(len(all)) || t.in.head == "atom" && space == "local" {
		t.fail("an access to what it cannot reach")
	}
	return all[address : address+size]
}

func (t *thread) step() {
	if t.next == len(t.code) {
		failf("%s runs past its end", t.name)
	}
	in := t.code[t.next]
	t.in, t.next = in, t.next+1
	if name := strings.TrimPrefix(in.guard, "!"); name != "" && (t.read(name, "pred") == 1) != (name == in.guard) {
		return
	}
	switch in.head {
	case "":
		t.slots[in.declares.name] = newSlot(*in.declares)
	case "bra":
		target, ok := t.labels[in.operands[0]]
		if t.next = target; !ok {
			t.fail("no such label")
		}
	case "call":
		t.call()
	case "ret":
		t.local.bytes, t.frame = t.local.bytes[:t.stackBase], t.caller
	case "exit":
		t.frame = nil
	case "bar", "barrier":
		if t.waits = true; !t.has("sync") || len(in.operands) != 1 {
			t.fail("an unknown barrier")
		}
	case "fence", "membar":
	case "ld", "st":
		t.transfer()
	case "atom":
		t.atomic()
	case "cvta":
		t.convertAddress()
	case "alloca":
		t.write(in.operands[0], in.types[0], t.local.allocate(t.read(in.operands[1], in.types[0]), literal(in.operands[2])))
	case "stacksave":
		t.write(in.operands[0], in.types[0], uint64(len(t.local.bytes)))
	case "stackrestore":
		t.local.bytes = t.local.bytes[:t.read(in.operands[0], in.types[0])]
	default:
		t.compute()
	}
}

func (t *thread) call() {
	operands, result := t.in.operands, ""
	if operands[0][0] == '(' {
		result, operands = members(operands[0])[0], operands[1:]
	}
	address := t.symbols[operands[0]].address
	if operands[0][0] == '%' {
		address = t.register(operands[0])
	}
	callee, names, slots := t.launch.function(address), members(operands[1]), map[string]*slot{}
	formals := callee.params
	if callee.result != nil {
		formals, names = append(slices.Clone(formals), *callee.result), append(names, result)
	}
	for i, formal := range formals {
		if len(names) != len(formals) || t.slots[names[i]] == nil || t.slots[names[i]].align != formal.align || len(t.slots[names[i]].bytes) != int(formal.size) {
			t.fail("a call that does not fit " + callee.name)
		}
		slots[formal.name] = t.slots[names[i]]
	}
	t.enter(callee, slots)
}

func (t *thread) transfer() {
	stores, typ := t.in.head == "st", t.in.types[0]
	values, address := t.in.operands[0], t.in.operands[1]
	if stores {
		values, address = address, values
	}
	size, registers := widthOf(typ)/8, members(values)
	place := t.place(address, uint64(size*len(registers)), stores)
	for i, register := range registers {
		if part := place[i*size:][:size]; stores {
			put(part, t.read(register, typ))
		} else {
			t.write(register, typ, get(part))
		}
	}
}

func (t *thread) atomic() {
	typ, operands := t.in.types[0], t.in.operands
	place := t.place(operands[1], uint64(widthOf(typ)/8), true)
	old, x := extend(get(place), typ), t.read(operands[2], typ)
	updated := x
	switch operation := t.in.modifiers[len(t.in.modifiers)-1]; operation {
	case "exch":
	case "cas":
		if updated = old; old == x {
			updated = t.read(operands[3], typ)
		}
	case "inc":
		if updated = old + 1; old >= x {
			updated = 0
		}
	case "dec":
		if old != 0 && old <= x {
			updated = old - 1
		}
	default:
		if f, ok := formats[typ]; ok && typ == "f32" {
			// This one flushes, at least in global memory, though it does not say so.
			updated = flush(f.arithmetic("add", "rn", f.decode(flush(old)), f.decode(flush(x))))
		} else if ok {
			updated = f.arithmetic("add", "rn", f.decode(old), f.decode(x))
		} else {
			updated = t.integer(operation, typ, old, x)
		}
	}
	put(place, updated)
	t.write(operands[0], typ, old)
}

func (t *thread) convertAddress() {
	typ, base := t.in.types[0], window(t.space())
	address := t.read(t.in.operands[1], typ)
	if t.has("to") {
		base, address = 0, address-base
	}
	if address>>windowBits != 0 {
		t.fail("an address of another space")
	}
	t.write(t.in.operands[0], typ, base+address)
}
