package reader

import (
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

// oldMemoryAttrs are what functions had before memory(...).
var oldMemoryAttrs = map[string]ir.Memory{
	"readnone":                      0,
	"readonly":                      ir.Everywhere(ir.Reads),
	"writeonly":                     ir.Everywhere(ir.Writes),
	"argmemonly":                    ir.Memory(0).With(ir.ArgMem, ir.Reads|ir.Writes),
	"inaccessiblememonly":           ir.Memory(0).With(ir.InaccessibleMem, ir.Reads|ir.Writes),
	"inaccessiblemem_or_argmemonly": ir.Memory(0).With(ir.ArgMem, ir.Reads|ir.Writes).With(ir.InaccessibleMem, ir.Reads|ir.Writes),
}

// valueAttrs takes the attributes of a parameter or a result.
func (p *parser) valueAttrs(place ir.AttrPlaces) *ir.AttrSet {
	var attrs []ir.Attr
	for {
		if place == ir.OnParam && p.acceptWord("nocapture") {
			attrs = append(attrs, ir.Attr{Name: "captures"})
		} else if attr, ok := p.attr(place, false); ok {
			attrs = append(attrs, attr)
		} else {
			return p.m.AttrSetOf(attrs...)
		}
	}
}

// funcAttrs are attributes as they are written, whose groups may not be defined yet.
type funcAttrs struct {
	attrs  []ir.Attr
	groups []int
}

// groupedAttrs waits for the end of the module.
type groupedAttrs struct {
	funcAttrs
	apply func(*ir.AttrSet)
}

func (p *parser) funcAttrs(inGroup bool) (written funcAttrs) {
	anything := ir.Everywhere(ir.Reads | ir.Writes)
	memory := anything
	for {
		if old, ok := oldMemoryAttrs[p.tok.text]; ok && p.accept(wordToken) {
			memory &= old
		} else if !inGroup && p.tok.kind == groupToken {
			written.groups = append(written.groups, p.symbolOf(p.next()).number)
		} else if attr, ok := p.attr(ir.OnFunc, inGroup); ok {
			written.attrs = append(written.attrs, attr)
		} else {
			break
		}
	}
	if memory != anything {
		written.attrs = append(written.attrs, ir.Attr{Name: "memory", Int: uint64(memory)})
	}
	return written
}

func (p *parser) whenGrouped(written funcAttrs, apply func(*ir.AttrSet)) {
	if len(written.attrs)+len(written.groups) > 0 {
		p.grouped = append(p.grouped, groupedAttrs{written, apply})
	}
}

func (p *parser) groupDefinition() {
	if p.tok.kind != groupToken {
		p.expected("an attribute group's number, such as #0")
	}
	name := p.next()
	p.expect('=', "")
	p.expect('{', "")
	attrs := p.funcAttrs(true).attrs
	if !p.accept('}') {
		p.expected("an attribute or '}'")
	}
	p.require(len(attrs) > 0, name.place, "this attribute group is empty")
	number := p.symbolOf(name).number
	p.groups[number] = append(p.groups[number], attrs...)
}

func (p *parser) applyGroups() {
	alone := map[int]*ir.AttrSet{}
	for _, user := range p.grouped {
		if len(user.attrs) == 0 && len(user.groups) == 1 {
			number := user.groups[0]
			if alone[number] == nil {
				alone[number] = p.m.AttrSetOf(slices.Clone(p.groups[number])...)
				p.m.NumberAttrGroup(alone[number], number)
			}
			user.apply(alone[number])
			continue
		}
		for _, number := range user.groups {
			user.attrs = append(user.attrs, p.groups[number]...)
		}
		user.apply(p.m.AttrSetOf(user.attrs...))
	}
}

func (p *parser) attr(place ir.AttrPlaces, inGroup bool) (ir.Attr, bool) {
	if p.tok.kind == stringToken {
		attr := ir.Attr{Name: p.next().text, Quoted: true}
		if p.accept('=') {
			attr.Text = p.str()
		}
		return attr, true
	}
	if p.tok.kind != wordToken {
		return ir.Attr{}, false
	}
	info, ok := ir.AttrNamed(p.tok.text)
	if !ok {
		return ir.Attr{}, false
	}
	if info.Places&place == 0 && (info.Name != "align" || place != ir.OnFunc) {
		where := map[ir.AttrPlaces]string{ir.OnFunc: "function", ir.OnParam: "parameter", ir.OnResult: "result"}[place]
		p.fail("the attribute %s cannot stand on a %s", info.Name, where)
	}
	p.next()
	attr := ir.Attr{Name: info.Name}
	switch info.Argument {
	case ir.TypeArgument:
		p.expect('(', "and a type after "+info.Name)
		attr.Type = p.valueType()
		p.expect(')', "")
	case ir.NumberArgument:
		attr.Int = p.attrNumber(info.Name, inGroup)
	case ir.OwnArgument:
		p.ownArgument(&attr)
	}
	return attr, true
}

func (p *parser) attrNumber(name string, inGroup bool) uint64 {
	at := p.tok.place
	if !strings.HasPrefix(name, "align") {
		n := p.parenthesised(64)
		p.require(n != 0, at, "%s needs a size above 0", name)
		return n
	}
	if inGroup {
		p.expect('=', "")
	} else if p.accept('(') {
		defer p.expect(')', "")
	}
	return p.alignment()
}

func (p *parser) alignment() uint64 {
	at := p.tok.place
	n := p.unsigned(64)
	p.require(bits.OnesCount64(n) == 1, at, "an alignment must be a power of two")
	p.require(n <= 1<<32, at, "an alignment is at most 2^32")
	return n
}

func (p *parser) ownArgument(attr *ir.Attr) {
	if attr.Name == "uwtable" && p.tok.kind != '(' {
		return
	}
	p.expect('(', "after "+attr.Name)
	at := p.tok.place
	switch attr.Name {
	case "uwtable":
		if p.expectAny("sync or async", "sync", "async") == "sync" {
			attr.Text = "sync"
		}
	case "allockind":
		attr.Text = p.allocKind()
	case "allocsize", "vscale_range":
		first := p.unsigned(32)
		second, hasSecond := first, p.accept(',')
		if hasSecond {
			second = p.unsigned(32)
		}
		p.require(attr.Name != "allocsize" || !hasSecond || first != second, at, "allocsize needs two different parameters")
		if attr.Text = strconv.FormatUint(first, 10); hasSecond || attr.Name == "vscale_range" {
			attr.Text += "," + strconv.FormatUint(second, 10)
		}
	case "memory":
		attr.Int = uint64(p.memoryEffects())
	case "captures":
		attr.Int = uint64(p.captures())
	case "nofpclass":
		attr.Text = p.floatClasses()
	case "range":
		p.rangeArgument(attr)
		return
	case "initializes":
		attr.Text = p.byteRanges()
		return
	}
	p.expect(')', "to close "+attr.Name)
}

func (p *parser) allocKind() string {
	at := p.tok.place
	known := []string{"alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"}
	written := strings.Split(p.str(), ",")
	for _, kind := range written {
		p.require(slices.Contains(known, kind), at, "%q is not an allockind", kind)
	}
	return ir.Quote(strings.Join(slices.DeleteFunc(known, func(kind string) bool { return !slices.Contains(written, kind) }), ","))
}

// acceptKey takes "key:" with or without a space, if is holds for the key.
func (p *parser) acceptKey(is func(string) bool) bool {
	if p.tok.kind != labelToken && p.tok.kind != wordToken || !is(p.tok.text) {
		return false
	}
	if p.next().kind == wordToken {
		p.expect(':', "")
	}
	return true
}

func (p *parser) memoryEffects() (effects ir.Memory) {
	accesses := []string{"none", "read", "write", "readwrite"}
	for located := false; ; {
		location, isLocation := ir.LocationNamed(p.tok.text)
		isLocation = p.acceptKey(func(string) bool { return isLocation })
		at := p.tok.place
		access := ir.Access(slices.Index(accesses, p.expectAny("a location, or none, read, write or readwrite", accesses...)))
		if isLocation {
			effects, located = effects.With(location, access), true
		} else {
			p.require(!located, at, "the default access must come first")
			effects = ir.Everywhere(access)
		}
		if !p.accept(',') {
			return effects
		}
	}
}

func (p *parser) captures() ir.Captures {
	names := []string{"none", "address_is_null", "address", "read_provenance", "provenance"}
	parts := []ir.CaptureParts{0, ir.CapturesNullness, ir.CapturesAddress, ir.CapturesReadProvenance, ir.CapturesProvenance}
	var other, result ir.CaptureParts
	current, count := &other, 0
	for more := true; more; more = p.accept(',') {
		if at := p.tok.place; p.acceptKey(func(key string) bool { return key == "ret" }) {
			p.require(current == &other, at, "ret: is given twice")
			current, count = &result, 0
		}
		at := p.tok.place
		part := parts[slices.Index(names, p.expectAny("what is captured", names...))]
		p.require(count == 0 || part != 0 && *current != 0, at, "none cannot be combined with anything")
		*current, count = *current|part, count+1
	}
	if current == &other {
		result = other
	}
	return ir.CapturesOf(result, other)
}

func (p *parser) floatClasses() string {
	names := []string{"all", "nan", "snan", "qnan", "inf", "ninf", "pinf", "zero", "nzero", "pzero", "sub", "nsub", "psub", "norm", "nnorm", "pnorm"}
	masks := []uint64{1023, 3, 1, 2, 516, 4, 512, 96, 32, 64, 144, 16, 128, 264, 8, 256}
	var mask uint64
	if at := p.tok.place; p.tok.kind == intToken {
		mask = p.unsigned(10)
		p.require(mask != 0, at, "nofpclass needs at least one class")
	} else {
		for mask == 0 || p.tok.kind != ')' {
			mask |= masks[slices.Index(names, p.expectAny("a class of floating-point numbers", names...))]
		}
	}
	var words []string
	for i, class := range masks {
		if mask&class == class {
			words, mask = append(words, names[i]), mask&^class
		}
	}
	return strings.Join(words, " ")
}

func (p *parser) rangeArgument(attr *ir.Attr) {
	at := p.tok.place
	attr.Type = p.valueType()
	p.require(attr.Type.IsInt(), at, "a range needs an integer type")
	low, high := p.signedPair()
	for _, bound := range []*big.Int{low, high} {
		p.require(bound.BitLen() <= attr.Type.Bits, at, "%s does not fit in %s", bound, attr.Type)
	}
	from, to := p.m.BigInt(attr.Type, low), p.m.BigInt(attr.Type, high)
	p.require(from != to || ir.IsZero(from), at, "an empty range is written 0, 0")
	attr.Text = from.Signed().String() + ", " + to.Signed().String()
}

func (p *parser) byteRanges() string {
	var ranges []string
	var previous *big.Int
	at := p.tok.place
	p.list(')', func() {
		p.expect('(', "")
		start, end := p.signedPair()
		p.require(start.Cmp(end) < 0 && (previous == nil || previous.Cmp(start) < 0), at, "these ranges must be in order, apart and not empty")
		ranges, previous = append(ranges, "("+start.String()+", "+end.String()+")"), end
	})
	p.require(len(ranges) > 0, at, "initializes needs a range")
	return strings.Join(ranges, ", ")
}

// callConvs are the conventions that have a keyword, by their numbers.
var callConvs = map[uint64]string{
	0: "ccc", 8: "fastcc", 9: "coldcc", 10: "ghccc", 13: "anyregcc", 14: "preserve_mostcc", 15: "preserve_allcc", 16: "swiftcc",
	17: "cxx_fast_tlscc", 18: "tailcc", 19: "cfguard_checkcc", 20: "swifttailcc", 21: "preserve_nonecc", 64: "x86_stdcallcc",
	65: "x86_fastcallcc", 66: "arm_apcscc", 67: "arm_aapcscc", 68: "arm_aapcs_vfpcc", 69: "msp430_intrcc", 70: "x86_thiscallcc",
	71: "ptx_kernel", 72: "ptx_device", 75: "spir_func", 76: "spir_kernel", 77: "intel_ocl_bicc", 78: "x86_64_sysvcc", 79: "win64cc",
	80: "x86_vectorcallcc", 81: "hhvmcc", 82: "hhvm_ccc", 83: "x86_intrcc", 84: "avr_intrcc", 85: "avr_signalcc", 87: "amdgpu_vs",
	88: "amdgpu_gs", 89: "amdgpu_ps", 90: "amdgpu_cs", 91: "amdgpu_kernel", 92: "x86_regcallcc", 93: "amdgpu_hs", 95: "amdgpu_ls",
	96: "amdgpu_es", 97: "aarch64_vector_pcs", 98: "aarch64_sve_vector_pcs", 100: "amdgpu_gfx",
	102: "aarch64_sme_preservemost_from_x0", 103: "aarch64_sme_preservemost_from_x2", 104: "amdgpu_cs_chain",
	105: "amdgpu_cs_chain_preserve", 106: "m68k_rtdcc", 107: "graalcc", 110: "riscv_vector_cc",
	111: "aarch64_sme_preservemost_from_x1", 124: "amdgpu_gfx_whole_wave", 125: "cheriot_compartmentcallcc",
	126: "cheriot_compartmentcalleecc", 127: "cheriot_librarycallcc",
}

var isCallConv = func() map[string]bool {
	set := map[string]bool{}
	for _, keyword := range callConvs {
		set[keyword] = true
	}
	return set
}()

func (p *parser) callConv() ir.CallConv {
	word := p.tok.text
	switch {
	case p.tok.kind != wordToken:
		return ""
	case isCallConv[word]:
		p.next()
	case p.acceptWord("riscv_vls_cc"):
		length := uint64(128)
		if p.tok.kind == '(' {
			length = p.parenthesised(32)
		}
		word += "(" + strconv.FormatUint(length, 10) + ")"
	case word == "cc", strings.HasPrefix(word, "cc") && allDigits(word[2:]):
		number, _ := strconv.ParseUint(p.next().text[2:], 10, 32)
		if word == "cc" {
			number = p.unsigned(32)
		}
		if word = callConvs[number]; word == "" {
			word = "cc" + strconv.FormatUint(number, 10)
		}
	default:
		return ""
	}
	if word == "ccc" {
		return ""
	}
	return ir.CallConv(word)
}
