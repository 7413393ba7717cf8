// Package ptxrun runs the text of PTX, for tests that have no GPU. It follows NVIDIA's "Parallel Thread Execution ISA",
// and shares nothing with the back end or with the IR's interpreter, between which it is the judge.
//
// It is strict where a GPU may be forgiving. It stops at an access that is misaligned or out of bounds, at an address
// of the wrong state space, at a register that was never written or has the wrong width, and at what it does not know.
// Memory that was never written is not zero. The threads of a block take turns, one instruction each.
package ptxrun

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
)

// Arg is an argument of a kernel: the bytes of the parameter, or of a buffer in global memory that it points to.
type Arg struct {
	Bytes []byte
	// Buffer says the latter. The bytes then change as the kernel changes them.
	Buffer bool
}

// spaces are in the order of their windows in the generic address space.
var spaces = []string{"global", "const", "shared", "local", "param"}

const (
	windowBits = 28
	// unwritten fills new memory.
	unwritten = 0xcd
	mostSteps = 50_000_000
	// firstFunction is the address of the first function.
	firstFunction = 0x7000_0000
)

// memory is one state space. Nothing lies at its first addresses.
type memory struct{ bytes []byte }

func (m *memory) allocate(size, align uint64) uint64 {
	// An odd multiple shows up code that counts on more alignment than it was promised.
	start := (uint64(len(m.bytes))+2*align+15)/(2*align)*(2*align) + align
	m.bytes = append(m.bytes, bytes.Repeat([]byte{unwritten}, int(start+size)-len(m.bytes))...)
	return start
}

type symbol struct {
	space   string
	address uint64
}

type launch struct {
	*Module
	memories       map[string]*memory
	symbols        map[string]symbol
	blocks, blockN int
	steps          int
}

// Launch runs a kernel on a grid of one dimension.
func (m *Module) Launch(kernel string, blocks, threads int, args []Arg) (err error) {
	defer catch(&err)
	l := &launch{Module: m, memories: map[string]*memory{}, symbols: map[string]symbol{}, blocks: blocks}
	for _, space := range spaces {
		l.memories[space] = &memory{}
	}
	for i, f := range m.functions {
		l.symbols[f.name] = symbol{address: firstFunction + uint64(i)}
	}
	for alias, name := range m.aliases {
		l.symbols[alias] = l.symbols[name]
	}
	f := l.function(l.symbols[kernel].address)
	if len(args) != len(f.params) {
		failf("%s has %d parameters, not %d", kernel, len(f.params), len(args))
	}
	for _, v := range slices.Concat(m.variables, f.params) {
		l.define(v)
	}
	global, buffers := l.memories["global"], make([]uint64, len(args))
	for i, arg := range args {
		value, param := arg.Bytes, f.params[i]
		if arg.Buffer {
			buffers[i] = global.allocate(uint64(len(value)), 256)
			copy(global.bytes[buffers[i]:], value)
			value = binary.LittleEndian.AppendUint64(nil, buffers[i])[:param.size]
		}
		if uint64(len(value)) != param.size {
			failf("%s has %d bytes, not %d", param.name, param.size, len(value))
		}
		copy(l.memories["param"].bytes[l.symbols[param.name].address:], value)
	}
	for l.blockN = range blocks {
		l.runBlock(f, threads)
	}
	for i, arg := range args {
		if arg.Buffer {
			copy(arg.Bytes, global.bytes[buffers[i]:])
		}
	}
	return nil
}

func (l *launch) function(address uint64) *function {
	if address-firstFunction >= uint64(len(l.functions)) {
		failf("call of what is no function of the module")
	}
	return l.functions[address-firstFunction]
}

func (l *launch) define(v variable) {
	home := l.memories[v.space]
	address := home.allocate(v.size, v.align)
	l.symbols[v.name] = symbol{v.space, address}
	if v.space == "global" || v.space == "const" {
		clear(home.bytes[address:])
	}
	for i, value := range v.values {
		put(home.bytes[address+uint64(i)*v.unit:][:v.unit], l.initial(value))
	}
}

// initial is a number, a symbol, generic(symbol), either with an offset, or a mask that picks one byte of those.
func (l *launch) initial(text string) uint64 {
	if mask, inner, ok := strings.Cut(text, "("); ok && strings.HasPrefix(mask, "0xFF") {
		return l.initial(inner[:len(inner)-1]) >> (4 * (len(mask) - len("0xFF"))) & 0xff
	}
	if base, offset, ok := strings.Cut(text, "+"); ok {
		return l.initial(base) + l.initial(offset)
	}
	if name, ok := strings.CutPrefix(text, "generic("); ok {
		name = strings.TrimSuffix(name, ")")
		return window(l.symbols[name].space) + l.initial(name)
	}
	if s, ok := l.symbols[text]; ok {
		return s.address
	}
	return literal(text)
}

func literal(text string) uint64 {
	if strings.HasPrefix(text, "0f") || strings.HasPrefix(text, "0d") {
		text = "0x" + text[2:]
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return uint64(n)
	}
	n, err := strconv.ParseUint(strings.TrimSuffix(text, "U"), 0, 64)
	if err != nil {
		failf("%q is not defined", text)
	}
	return n
}

func window(space string) uint64 { return uint64(slices.Index(spaces, space)) << windowBits }

func put(place []byte, n uint64) { copy(place, binary.LittleEndian.AppendUint64(nil, n)) }

func get(place []byte) uint64 {
	var word [8]byte
	copy(word[:], place)
	return binary.LittleEndian.Uint64(word[:])
}

func (l *launch) runBlock(kernel *function, size int) {
	shared := l.memories["shared"].bytes
	copy(shared, bytes.Repeat([]byte{unwritten}, len(shared)))
	threads := make([]*thread, size)
	for i := range threads {
		threads[i] = &thread{launch: l, id: i, blockSize: size}
		threads[i].enter(kernel, map[string]*slot{})
	}
	for len(threads) > 0 {
		allWait := !slices.ContainsFunc(threads, func(t *thread) bool { return !t.waits })
		for _, t := range threads {
			if t.waits = t.waits && !allWait; !t.waits {
				t.step()
			}
		}
		threads = slices.DeleteFunc(threads, func(t *thread) bool { return t.frame == nil })
		if l.steps += len(threads); l.steps > mostSteps {
			failf("%s does not end", kernel.name)
		}
	}
}
