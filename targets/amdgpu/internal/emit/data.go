package emit

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/amdgpu/internal/abi"
)

func (p *printer) refuse(origin ir.Origin, format string, args ...any) {
	panic(diag.Unsupportedf(diag.Pos{Line: p.run.Module.OriginLine(origin), Column: 1}, format, args...))
}

// variables prints the globals that are no functions. Those in local memory have only an address.
func (p *printer) variables() {
	layout := p.run.Module.DataLayout
	for _, g := range p.run.Module.Globals() {
		switch name := p.symbol(g); {
		case g.Name() == "llvm.global_ctors", g.Name() == "llvm.global_dtors", g.Kind == ir.IFuncGlobal:
			p.refuse(g.Origin, "%v on AMDGPU", g)
		case strings.HasPrefix(g.Name(), "llvm."), g.Type().AddrSpace == abi.Local:
		case g.IsDeclaration() || g.Linkage == ir.AvailableExternally:
			if g.Linkage == ir.ExternWeak {
				p.declare(g)
			}
		case g.Kind == ir.AliasGlobal:
			p.declare(g)
			p.Line("\t.set ", name, ", ", p.relocation(g, g.Init))
		case g.Kind == ir.VarGlobal:
			section := ".data"
			if g.Section != "" {
				section = ".section " + quoted(g.Section) + `,"aw"`
			} else if g.Constant && !g.ValueType.Contains(func(t *ir.Type) bool { return t.IsPtr() }) && !mentionsGlobal(g.Init) {
				section = `.section .rodata,"a"`
			}
			align := bits.TrailingZeros64(max(g.Align, layout.Align(g.ValueType)))
			if align > 31 {
				p.refuse(g.Origin, "alignment of more than 2^31 bytes on AMDGPU")
			}
			if layout.Size(g.ValueType) > 1<<48 {
				p.refuse(g.Origin, "variable of more than 2^48 bytes on AMDGPU")
			}
			p.Line("")
			p.Line("\t", section)
			p.declare(g)
			p.Line("\t.p2align ", strconv.Itoa(align))
			p.Line("\t.type ", name, ",@object")
			p.Line(name, ":")
			p.data(g, g.Init, layout.Size(g.ValueType))
			p.Line("\t.size ", name, ", ", strconv.FormatUint(layout.Size(g.ValueType), 10))
		}
	}
}

func mentionsGlobal(v ir.Value) bool {
	c, ok := v.(*ir.Const)
	for i := 0; ok && i < len(c.Elems); i++ {
		ok = !mentionsGlobal(c.Elems[i])
	}
	return !ok
}

// data prints a constant, and zeros up to a size.
func (p *printer) data(owner *ir.Global, v ir.Value, size uint64) {
	m, t := p.run.Module, v.Type()
	c, _ := v.(*ir.Const)
	done := m.DataLayout.StoreSize(t)
	switch {
	case c == nil || c.Kind == ir.ExprConst:
		if done != 8 {
			p.refuse(owner.Origin, "address of %d bytes in the initializer of %v", done, owner)
		}
		p.Line("\t.quad ", p.relocation(owner, v))
	case c.Kind == ir.ZeroConst || ir.IsUndef(c):
		done = 0
	case c.Kind == ir.IntConst || c.Kind == ir.FloatConst:
		p.bytes(bytesOf(c, done))
	case c.Kind == ir.BytesConst:
		p.bytes([]byte(c.Text))
	case t.IsAggregate() || t.IsVector() && m.DataLayout.Bits(t.Elem) == 8*m.DataLayout.Size(t.Elem):
		done = 0
		for i := range t.NumMembers() {
			end := done + m.DataLayout.Size(t.Member(i))
			if t.Kind == ir.StructKind && i+1 < t.NumMembers() {
				end = m.DataLayout.Struct(t).Offsets[i+1]
			}
			p.data(owner, m.Member(c, i), end-done)
			done = end
		}
	default:
		p.refuse(owner.Origin, "constant of type %v in the initializer of %v", t, owner)
	}
	if done < size {
		p.Line("\t.zero ", strconv.FormatUint(size-done, 10))
	}
}

func bytesOf(c *ir.Const, size uint64) []byte {
	bytes := make([]byte, size)
	if c.Kind == ir.IntConst {
		for i, b := range c.Unsigned().FillBytes(make([]byte, size)) {
			bytes[len(bytes)-1-i] = b
		}
		return bytes
	}
	low, high := c.FloatBits()
	for i := range bytes {
		bytes[i], low, high = byte(low), low>>8|high<<56, high>>8
	}
	return bytes
}

func (p *printer) bytes(bytes []byte) {
	const perLine = 16
	for i, b := range bytes {
		if p.Text([]string{"\t.byte ", ", "}[min(i%perLine, 1)]).Int(int64(b)); i%perLine == perLine-1 || i == len(bytes)-1 {
			p.Line()
		}
	}
}

// relocation spells an address as a symbol and an offset.
func (p *printer) relocation(owner *ir.Global, v ir.Value) string {
	layout, offset := p.run.Module.DataLayout, int64(0)
	for layout.Bits(v.Type()) == 64 {
		if g, ok := v.(*ir.Global); ok {
			return p.symbol(g) + "+" + strconv.FormatInt(offset, 10)
		}
		op, operands := ir.Operation(v)
		if op == ir.GetElementPtr {
			step, known := layout.Offset(v.(*ir.Const).Expr.ElemType, operands[1:])
			if offset += step; !known {
				break
			}
		} else if !op.IsCast() {
			break
		}
		v = operands[0]
	}
	p.refuse(owner.Origin, "constant expression in the initializer of %v", owner)
	return ""
}
