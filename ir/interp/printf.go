package interp

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// conversion is one directive of a format, such as %-8.3ld.
type conversion struct {
	flags  string
	width  int
	length string
	// precision is negative if there is none.
	precision int
	verb      byte
}

func (c conversion) has(flag byte) bool { return strings.IndexByte(c.flags, flag) >= 0 }

// nextArgument gives the argument for a conversion that wants a type, and the type that it really has.
type nextArgument func(want *ir.Type) (value, *ir.Type)

// printf formats as the GNU C library does in the C locale.
func (m *machine) printf(formatBytes []byte, next nextArgument) (text []byte) {
	for format := string(formatBytes); format != ""; {
		plain, rest, found := strings.Cut(format, "%")
		if text = append(text, plain...); !found {
			break
		}
		var c conversion
		c, format = m.parseConversion(rest, next)
		text = append(text, m.convert(c, next)...)
		if uint64(len(text)) > m.budget.Output {
			m.outOfOutput()
		}
	}
	m.spend(uint64(len(text)))
	return text
}

func (m *machine) parseConversion(format string, next nextArgument) (c conversion, rest string) {
	take := func(set string) string {
		rest := strings.TrimLeft(format, set)
		taken := format[:len(format)-len(rest)]
		format = rest
		return taken
	}
	amount := func() int {
		n, _ := strconv.Atoi(take("0123456789"))
		if after, ok := strings.CutPrefix(format, "*"); ok {
			v, _ := next(m.module.IntType(32))
			format, n = after, int(int32(v.bits))
		}
		if uint64(max(n, -n)) > m.budget.Output {
			m.outOfOutput()
		}
		return n
	}
	c = conversion{flags: take("-+ #0'"), precision: -1}
	if c.width = amount(); c.width < 0 {
		c.flags, c.width = c.flags+"-", -c.width
	}
	if take(".") != "" {
		c.precision = amount()
	}
	if c.length = take("hlLqjzt"); format == "" {
		m.undefined("a format ends in the middle of a conversion")
	}
	c.verb = format[0]
	return c, format[1:]
}

func (m *machine) convert(c conversion, next nextArgument) string {
	switch c.verb {
	case '%':
		return "%"
	case 'd', 'i', 'u', 'o', 'x', 'X':
		bits := m.integerBits(c.length)
		v, _ := next(m.module.IntType(max(bits, 32)))
		return c.integer(v.bits&arith.Mask(bits), bits)
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		v, t := next(m.module.Primitive(ir.DoubleKind))
		if t.Kind == ir.PPCFP128Kind {
			m.unsupported("printing of ppc_fp128")
		}
		return c.float(arith.BigFloat(t, v.num()), v.num().Bit(t.Bits-1))
	case 'p':
		v, _ := next(m.module.Ptr())
		if v.bits == 0 {
			return c.pad("", "(nil)", false)
		}
		return c.pad("0x", strconv.FormatUint(v.bits, 16), false)
	}
	switch {
	case c.verb == 'c' && c.length == "":
		v, _ := next(m.module.IntType(32))
		return c.pad("", string([]byte{byte(v.bits)}), false)
	case c.verb == 's' && c.length == "":
		v, _ := next(m.module.Ptr())
		limit := uint64(math.MaxUint64)
		if c.precision >= 0 {
			limit = uint64(c.precision)
		}
		return c.pad("", string(m.stringAt(v, limit)), false)
	}
	m.unsupported("conversion %s in a format", ir.Quote("%"+c.length+string([]byte{c.verb})))
	return ""
}

func (m *machine) integerBits(length string) int {
	switch length {
	case "hh":
		return 8
	case "h":
		return 16
	case "":
		return 32
	case "l":
		if strings.Contains(m.module.Triple, "windows") {
			return 32
		}
		fallthrough
	case "z", "t":
		return int(m.layout.Bits(m.module.Ptr()))
	}
	return 64
}

// pad fills the width. Zeros, where they are allowed and asked for, go between the prefix and the body.
func (c conversion) pad(prefix, body string, allowZeros bool) string {
	missing := max(c.width-len(prefix)-len(body), 0)
	switch {
	case c.has('-'):
		return prefix + body + strings.Repeat(" ", missing)
	case c.has('0') && allowZeros:
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}

func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has('+'):
		return "+"
	case c.has(' '):
		return " "
	}
	return ""
}

func (c conversion) inCase(text string) string {
	if c.verb <= 'Z' {
		return strings.ToUpper(text)
	}
	return text
}

func (c conversion) integer(n uint64, bits int) string {
	prefix, base := "", 10
	switch c.verb {
	case 'd', 'i':
		signed := arith.SignExtend(n, bits)
		prefix, n = c.sign(signed < 0), uint64(max(signed, -signed))
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; c.has('#') && n != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(n, base)
	if n == 0 && c.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(c.precision-len(digits), 0)) + digits
	if base == 8 && c.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return c.inCase(c.pad(prefix, digits, c.precision < 0))
}

// float takes nil for a NaN.
func (c conversion) float(x *big.Float, negative bool) string {
	prefix := c.sign(negative)
	switch {
	case x == nil:
		return c.inCase(c.pad(prefix, "nan", false))
	case x.IsInf():
		return c.inCase(c.pad(prefix, "inf", false))
	}
	x.Abs(x)
	verb, precision := c.verb|0x20, c.precision
	if precision < 0 && verb != 'a' {
		precision = 6
	}
	var digits, exponent string
	switch verb {
	case 'a':
		digits, exponent, _ = strings.Cut(x.Text('x', precision)[2:], "p")
		power, _ := strconv.Atoi(exponent)
		prefix, exponent = prefix+"0x", "p"+exponent[:1]+strconv.Itoa(max(power, -power))
	case 'g':
		digits, exponent = c.shortest(x, max(precision, 1))
	default:
		digits, exponent = splitExponent(x.Text(verb, precision))
	}
	if c.has('#') && !strings.Contains(digits, ".") {
		digits += "."
	}
	return c.inCase(c.pad(prefix, digits+exponent, true))
}

func splitExponent(text string) (digits, exponent string) {
	if at := strings.IndexByte(text, 'e'); at >= 0 {
		return text[:at], text[at:]
	}
	return text, ""
}

// shortest is %g.
func (c conversion) shortest(x *big.Float, significant int) (digits, exponent string) {
	digits, exponent = splitExponent(x.Text('e', significant-1))
	if power, _ := strconv.Atoi(exponent[1:]); power >= -4 && power < significant {
		digits, exponent = x.Text('f', significant-1-power), ""
	}
	if strings.Contains(digits, ".") && !c.has('#') {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	return digits, exponent
}
