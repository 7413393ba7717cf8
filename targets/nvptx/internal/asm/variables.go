package asm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// variables declares each variable after those that its initialiser names: PTX cannot name one that comes later.
func (p *printer) variables() (lines []string) {
	const open, done = 1, 2
	state := map[*ir.Global]int{}
	for _, root := range p.module.Globals() {
		if name := root.Name(); (name == "llvm.global_ctors" || name == "llvm.global_dtors") && root.ValueType.Len > 0 {
			p.refuse(root, "%s: nothing runs the constructors and destructors of a PTX module", root)
		}
		for stack := []*ir.Global{root}; len(stack) > 0; {
			switch g := stack[len(stack)-1]; {
			case g.Kind != ir.VarGlobal, ptx.IsDirective(g), state[g] == done:
				stack = stack[:len(stack)-1]
			case state[g] == open:
				state[g], lines = done, append(lines, p.variable(g))
			default:
				state[g] = open
				ptx.NewWalk(func(named *ir.Global) {
					if stack = append(stack, named); state[named] == open {
						p.refuse(g, "initialiser of %s, which leads back to itself: PTX cannot name a variable before its end", g)
					}
				}).Value(g.Init)
			}
		}
	}
	return lines
}

func (p *printer) variable(g *ir.Global) string {
	home, t := ptx.Home(g), g.ValueType
	space, _ := ptx.StateSpace(home)
	if home == ptx.Local {
		p.refuse(g, "global variable in the .local space, which ptxas allows only inside a function")
	}
	if space == "" || home > ptx.Local {
		p.refuse(g, "variable in address space %d for NVPTX", home)
	}
	switch {
	case len(p.abi.Annotated(g, "texture")) > 0:
		return p.linkage(g) + ".global .texref " + p.symbol(g) + ";"
	case len(p.abi.Annotated(g, "surface")) > 0:
		return p.linkage(g) + ".global .surfref " + p.symbol(g) + ";"
	case len(p.abi.Annotated(g, "sampler")) > 0:
		p.refuse(g, "sampler variable for NVPTX")
	}
	if g.ThreadLocal != "" || t.IsScalable() {
		p.refuse(g, "variable that is thread-local or scalable, for NVPTX")
	}
	size, align := uint64(0), max(g.Align, 1)
	if t.IsSized() {
		if size = p.layout.Size(t); g.Align == 0 {
			align = p.layout.PreferredAlign(t)
		}
	}
	if size > 1<<48 {
		p.refuse(g, "variable of more than 2^48 bytes for NVPTX")
	}
	linkage := p.linkage(g)
	if slices.Contains(p.abi.Annotated(g, "managed"), 1) {
		space += " .attribute(.managed)"
	}
	head, name := linkage+space+p.alignment(g, align), p.symbol(g)

	data := image{printer: p, owner: g}
	if g.Init != nil && linkage != ".extern " {
		data.put(g.Init, 0)
	}
	if len(data.bytes) > 0 && home != ptx.Global && home != ptx.Const {
		p.refuse(g, "initial value of a variable in the %s space, which starts undefined", space)
	}
	unit := data.unit(t, size)
	values := data.values(unit)
	switch {
	case size == 0 && linkage == ".extern ":
		return head + " .b8 " + name + "[];"
	case unit == size && !t.IsAggregate():
		head += " .u" + decimal(8*unit) + " " + name
	case len(data.pointers) > 0:
		head, values = head+" .u"+decimal(8*unit)+" "+name+"["+decimal(size/unit)+"]", "{"+values+"}"
	default:
		head, values = head+" .b8 "+name+"["+decimal(max(size, 1))+"]", "{"+values+"}"
	}
	if len(data.bytes) == 0 {
		return head + ";"
	}
	return head + " = " + values + ";"
}

// image is the initial bytes of a variable, without the zeros at their end.
type image struct {
	*printer
	owner *ir.Global
	bytes []byte
	// pointers are in the order of their offsets. Their bytes are 0.
	pointers []pointer
}

type pointer struct {
	offset, size uint64
	expression   string
}

// largestImage bounds what an initialiser may spell out.
const largestImage = 1 << 24

func (d *image) reach(end uint64) {
	if end > largestImage {
		d.refuse(d.owner, "initialiser of more than %d bytes", largestImage)
	}
	d.bytes = append(d.bytes, make([]byte, max(int(end)-len(d.bytes), 0))...)
}

// putBits takes the place of the lowest bit, counted in bits.
func (d *image) putBits(at uint64, count int, bit func(i int) uint) {
	for i := range count {
		if place := at + uint64(i); bit(i) != 0 {
			d.reach(place/8 + 1)
			d.bytes[place/8] |= 1 << (place % 8)
		}
	}
}

// put takes its place in bits, since the elements of a vector need not be whole bytes.
func (d *image) put(v ir.Value, at uint64) {
	t := v.Type()
	c, _ := v.(*ir.Const)
	switch {
	case ir.IsZero(v) || ir.IsUndef(v):
	case at/8 > largestImage:
		d.reach(at / 8)
	case c != nil && c.Kind == ir.IntConst:
		d.putBits(at, t.Bits, c.Unsigned().Bit)
	case c != nil && c.Kind == ir.FloatConst:
		lo, hi := c.FloatBits()
		d.putBits(at, t.Bits, func(i int) uint { return uint([...]uint64{lo, hi}[i/64] >> (i % 64) & 1) })
	case c != nil && (c.Kind == ir.AggregateConst || c.Kind == ir.BytesConst || c.Kind == ir.SplatConst):
		for i := range t.NumMembers() {
			var offset uint64
			switch t.Kind {
			case ir.StructKind:
				offset = 8 * d.layout.Struct(t).Offsets[i]
			case ir.ArrayKind:
				offset = 8 * i * d.layout.Size(t.Elem)
			default:
				offset = i * d.layout.Bits(t.Elem)
			}
			d.put(d.module.Member(c, i), at+offset)
		}
	default:
		d.putAddress(v, at)
	}
}

func (d *image) putAddress(v ir.Value, at uint64) {
	a, bits := d.address(v), d.layout.Bits(v.Type())
	if at%8 != 0 || bits%8 != 0 || bits > 64 {
		d.refuse(d.owner, "address as %s in an initialiser", v.Type())
	}
	if a.base == nil {
		d.putBits(at, int(bits), func(i int) uint { return uint(a.offset >> i & 1) })
		return
	}
	text := d.symbol(a.base)
	if a.generic && a.base.Kind == ir.VarGlobal {
		text = "generic(" + text + ")"
	}
	if a.offset != 0 {
		text += "+" + strconv.FormatInt(a.offset, 10)
	}
	d.reach((at + bits) / 8)
	d.pointers = append(d.pointers, pointer{at / 8, bits / 8, text})
}

// address is all that PTX can compute as it loads a module: a symbol, perhaps as a generic address, and an offset.
type address struct {
	base    *ir.Global
	generic bool
	offset  int64
}

func (d *image) address(v ir.Value) address {
	if g, ok := v.(*ir.Global); ok && !ptx.IsDirective(g) && !ptx.IsSystemCall(g) {
		return address{base: g, generic: g.Type().AddrSpace == ptx.Generic}
	}
	if c := ir.IntOf(v); c != nil {
		return address{offset: int64(c.Uint64())}
	}
	if ir.IsZero(v) && v.Type().IsPtr() {
		return address{}
	}
	if op, operands := ir.Operation(v); op != ir.Invalid && !v.Type().IsVector() {
		a, to := d.address(operands[0]), v.Type()
		switch op {
		case ir.PtrToInt, ir.PtrToAddr, ir.IntToPtr, ir.BitCast, ir.Trunc:
			if d.layout.Bits(to) <= d.layout.Bits(operands[0].Type()) || a.base == nil && a.offset >= 0 {
				return a
			}
		case ir.AddrSpaceCast:
			if a.generic = to.AddrSpace == ptx.Generic; a.base != nil && (a.generic || to.AddrSpace == ptx.Home(a.base)) {
				return a
			}
		case ir.GetElementPtr:
			if offset, known := d.layout.Offset(v.(*ir.Const).Expr.ElemType, operands[1:]); known {
				a.offset += offset
				return a
			}
		case ir.Add, ir.Sub:
			if step := ir.IntOf(operands[1]); step != nil {
				if op == ir.Sub {
					a.offset -= 2 * step.Int64()
				}
				a.offset += step.Int64()
				return a
			}
		}
	}
	d.refuse(d.owner, "constant %.60s in an initialiser: PTX has only a symbol plus a number", v)
	return address{}
}

// unit is the size of the elements as which a variable is declared.
func (d *image) unit(t *ir.Type, size uint64) uint64 {
	pointerSize := d.layout.Size(d.module.Ptr())
	misfit := func(p pointer) bool { return p.size != pointerSize || p.offset%pointerSize != 0 }
	switch {
	case len(d.pointers) > 0 && (size%pointerSize != 0 || slices.ContainsFunc(d.pointers, misfit)):
		if d.target.PTX < 71 {
			d.refuse(d.owner, "address that is not aligned or not whole, in an initialiser with PTX %s: it needs -mattr=+ptx71 or later", d.target.Version())
		}
	case len(d.pointers) > 0:
		return pointerSize
	case !t.IsAggregate() && size > 0 && size <= 8:
		return size
	}
	return 1
}

// values lists the elements. In an array of bytes, a mask picks each byte of an address.
func (d *image) values(unit uint64) string {
	d.reach(ir.AlignUp(uint64(len(d.bytes)), unit))
	var values []string
	pointers := d.pointers
	for offset := uint64(0); offset < uint64(len(d.bytes)); offset += unit {
		if len(pointers) == 0 || offset < pointers[0].offset {
			var n uint64
			for _, b := range slices.Backward(d.bytes[offset : offset+unit]) {
				n = n<<8 | uint64(b)
			}
			values = append(values, decimal(n))
			continue
		}
		p := pointers[0]
		if unit == 1 {
			p.expression = "0xFF" + strings.Repeat("00", int(offset-p.offset)) + "(" + p.expression + ")"
		}
		if values = append(values, p.expression); offset+unit == p.offset+p.size {
			pointers = pointers[1:]
		}
	}
	return strings.Join(values, ", ")
}

func (p *printer) alignment(owner *ir.Global, bytes uint64) string {
	if bytes > 1<<31 {
		p.refuse(owner, "alignment of more than 2^31 bytes for NVPTX")
	}
	return " .align " + decimal(bytes)
}
