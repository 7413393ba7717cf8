package interp

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// Arguments are written as in docs/interpreter.md:
//
//	42  -0x10  true  2.5  null  @global  "text"  {1, 2.5}  <1, 2>  zeroinitializer
//	i32[1, 2, 3]    float[0; 64]    i32[0..64]

type arguments struct {
	values  []value
	buffers []buffer
}

// buffer is memory that was made for an argument: one value of type t or, if it is a list, several.
type buffer struct {
	param  int
	object *object
	t      *ir.Type
	isList bool
}

// pointee is the type that a parameter says it points to, or nil.
func pointee(param *ir.Param) *ir.Type {
	for _, name := range []string{"byval", "byref", "sret"} {
		if attr, ok := param.Attrs().Get(name); ok {
			return attr.Type
		}
	}
	return nil
}

func takesCommandLine(f *ir.Func) bool {
	params := f.Type().Fields
	return f.Name() == "main" && len(params) >= 2 && params[0].IsInt() && params[1].IsPtr() && (len(params) == 2 || params[2].IsPtr()) && len(params) <= 3
}

func (m *machine) parseArguments(f *ir.Func, texts []string) (args arguments, err error) {
	params := f.Params()
	if len(texts) == 0 && takesCommandLine(f) {
		return m.commandLine(len(params)), nil
	}
	if len(texts) != len(params) {
		return args, fmt.Errorf("%s takes %d arguments, not %d", f, len(params), len(texts))
	}
	for i, param := range params {
		p := argumentParser{machine: m, param: param, rest: texts[i]}
		v := p.argument()
		if p.err == nil && strings.TrimSpace(p.rest) != "" {
			p.fail("unexpected %q", strings.TrimSpace(p.rest))
		}
		if p.err != nil {
			return args, fmt.Errorf("argument %d of %s: %w", i+1, f, p.err)
		}
		args.values, args.buffers = append(args.values, v), append(args.buffers, p.buffers...)
	}
	return args, nil
}

// commandLine is an argc of 1, the program's name and an empty environment.
func (m *machine) commandLine(count int) arguments {
	pointer := m.module.Ptr()
	name, list := m.give("argv[0]", pointer, 5), m.give("argv", pointer, 2*m.layout.Size(pointer))
	copy(name.data, "main")
	m.put(pointer, name.pointer(), list, 0)
	return arguments{values: []value{integer(1), list.pointer(), list.pointer().plus(m.layout.Size(pointer))}[:count]}
}

// argumentParser reads one argument. After the first error it only yields zeros.
type argumentParser struct {
	*machine
	param   *ir.Param
	rest    string
	err     error
	buffers []buffer
}

func (p *argumentParser) fail(format string, args ...any) {
	if p.err == nil {
		p.err, p.rest = fmt.Errorf(format, args...), ""
	}
}

func (p *argumentParser) accept(token string) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(p.rest), token)
	if ok {
		p.rest = rest
	}
	return ok
}

func (p *argumentParser) expect(token string) {
	if !p.accept(token) {
		p.fail("expected %q", token)
	}
}

func (p *argumentParser) word() string {
	text := strings.TrimSpace(p.rest)
	end := strings.IndexAny(text+" ", " \t,;[]{}<>")
	if dots := strings.Index(text[:end], ".."); dots >= 0 {
		end = dots
	}
	p.rest = text[end:]
	return text[:end]
}

func (p *argumentParser) argument() value {
	t, target := p.param.Type(), pointee(p.param)
	switch {
	case p.weight(t) < 0, target != nil && p.weight(target) < 0, !t.IsSized():
		p.err = errors.New("a value of this type cannot be given")
		return value{}
	case target != nil:
		o := p.newBuffer(t, p.layout.Size(target))
		p.put(target, p.value(target), o, 0)
		p.buffers = append(p.buffers, buffer{p.param.Index(), o, target, false})
		return o.pointer()
	}
	return p.value(t)
}

func (p *argumentParser) newBuffer(pointer *ir.Type, size uint64) *object {
	return p.give("argument "+strconv.Itoa(p.param.Index()+1), pointer, size)
}

func (p *argumentParser) value(t *ir.Type) value {
	switch {
	case p.accept("zeroinitializer"):
		return filled(t, value{})
	case t.IsPtr():
		return p.pointer(t)
	case t.IsInt():
		return number(arith.FromBig(p.integer(t), t.Bits))
	case t.IsFloat():
		return p.float(t)
	}
	open, end := brackets(t)
	p.expect(open)
	defer p.expect(end)
	return assemble(t, func(i int) value {
		if i > 0 {
			p.expect(",")
		}
		return p.value(t.Member(uint64(i)))
	})
}

func brackets(t *ir.Type) (open, end string) {
	switch t.Kind {
	case ir.StructKind:
		return "{", "}"
	case ir.VectorKind:
		return "<", ">"
	}
	return "[", "]"
}

func (p *argumentParser) integer(t *ir.Type) *big.Int {
	word := p.word()
	if t.IsBool() && (word == "true" || word == "false") {
		return arith.FromBool(word == "true").Unsigned()
	}
	base := 10
	if strings.Contains(word, "0x") {
		base = 0
	}
	n, ok := new(big.Int).SetString(word, base)
	switch {
	case !ok:
		p.fail("expected an integer, not %q", word)
		return new(big.Int)
	case n.BitLen() > t.Bits, n.Sign() < 0 && new(big.Int).Not(n).BitLen() >= t.Bits:
		p.fail("%s does not fit in %s", word, t)
	}
	return n
}

func (p *argumentParser) float(t *ir.Type) value {
	word, bits := p.word(), 64
	if t.Kind == ir.FloatKind {
		bits = 32
	}
	x, err := strconv.ParseFloat(word, bits)
	if err != nil || t.Kind == ir.PPCFP128Kind {
		p.fail("expected a %s, not %q", t, word)
	}
	return number(arith.FromFloat64(t, x))
}

func (p *argumentParser) pointer(t *ir.Type) value {
	if quoted, err := strconv.QuotedPrefix(strings.TrimSpace(p.rest)); err == nil && p.accept(quoted) {
		text, _ := strconv.Unquote(quoted)
		o := p.newBuffer(t, uint64(len(text))+1)
		copy(o.data, text)
		p.buffers = append(p.buffers, buffer{param: p.param.Index(), object: o})
		return o.pointer()
	}
	word := p.word()
	if name, ok := strings.CutPrefix(word, "@"); ok && p.module.Lookup(name) != nil {
		return p.constant(p.module.Lookup(name))
	}
	if elem := p.elementType(word); elem != nil && p.accept("[") {
		return p.list(t, elem)
	}
	if word != "null" {
		p.fail(`expected null, the name of a global, a "string" or a buffer such as i32[1, 2, 3], not %q`, word)
	}
	return value{}
}

func (p *argumentParser) elementType(word string) *ir.Type {
	if bits, err := strconv.Atoi(strings.TrimPrefix(word, "i")); err == nil && word[0] == 'i' && bits >= 1 && bits <= 128 {
		return p.module.IntType(bits)
	}
	if t := p.module.PrimitiveNamed(word); t != nil && t.IsFloat() {
		return t
	}
	return nil
}

// list reads the elements of a buffer, after its opening bracket.
func (p *argumentParser) list(pointer, elem *ir.Type) value {
	i32 := p.module.IntType(32)
	var count uint64
	var element func(i uint64) value
	switch content, _, _ := strings.Cut(p.rest, "]"); {
	case strings.Contains(content, ".."):
		first := p.integer(i32).Int64()
		p.expect("..")
		count = uint64(max(p.integer(i32).Int64()-first, 0))
		element = func(i uint64) value {
			if elem.IsFloat() {
				return number(arith.FromFloat64(elem, float64(first+int64(i))))
			}
			return number(arith.FromInt(first+int64(i), elem.Bits))
		}
	case strings.Contains(content, ";"):
		every := p.value(elem)
		p.expect(";")
		count, element = uint64(max(p.integer(i32).Int64(), 0)), func(uint64) value { return every }
	default:
		values := []value{p.value(elem)}
		for p.accept(",") {
			values = append(values, p.value(elem))
		}
		count, element = uint64(len(values)), func(i uint64) value { return values[i] }
	}
	if p.expect("]"); p.err != nil {
		return value{}
	}
	stride := p.layout.Size(elem)
	o := p.newBuffer(pointer, count*stride)
	for i := range count {
		p.put(elem, element(i), o, i*stride)
	}
	p.buffers = append(p.buffers, buffer{p.param.Index(), o, elem, true})
	return o.pointer()
}
