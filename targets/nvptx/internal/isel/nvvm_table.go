package isel

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

//go:embed nvvm.txt
var nvvmTable string

// rule is a line of the table, for one name.
type rule struct {
	mnemonic, modifiers string
	level               ptx.Level
	operands            []string
}

// findRule gives a rule with no mnemonic if there is none. The verifier has checked the type of any intrinsic that LLVM 22 has.
func findRule(name string, f *ir.Func) rule {
	for line := range strings.Lines(nvvmTable) {
		line, signature, _ := strings.Cut(strings.TrimSpace(line), " = ")
		pattern, _, _ := strings.Cut(line, " ")
		modifiers, fits := "", pattern == name
		if prefix, ok := strings.CutSuffix(pattern, "*"); ok {
			modifiers, fits = strings.CutPrefix(name, prefix)
		}
		if !fits || signature != f.Type().String() && (signature != "" || f.Intrinsic() == "") {
			continue
		}
		columns := strings.Fields(line)
		r := rule{mnemonic: strings.TrimPrefix(columns[1], "-"), operands: columns[4:]}
		r.level.SM, _ = strconv.Atoi(columns[2])
		r.level.PTX, _ = strconv.Atoi(columns[3])
		for word := range strings.FieldsFuncSeq(modifiers, func(r rune) bool { return r == '.' }) {
			if !slices.Contains(strings.Fields("f d f16 f16x2 bf16 bf16x2 i32 f32 i32p f32p"), word) {
				r.modifiers += "." + strings.Replace(word, "nan", "NaN", 1)
			}
		}
		return r
	}
	return rule{}
}

// spell fills in the mnemonic for a result of type t.
func (s *selector) spell(r rule, t *ir.Type) string {
	mnemonic := strings.Replace(r.mnemonic, "*", r.modifiers, 1)
	if head, types, ok := strings.Cut(mnemonic, "~"); ok {
		mnemonic = head + r.modifiers[:3] + "i" + r.modifiers[3:] + types
	}
	if !strings.Contains(mnemonic, "$") {
		return mnemonic
	}
	suffix := s.floatSuffix(t.Scalar())
	if t.IsVector() {
		suffix += "x2"
	}
	return strings.ReplaceAll(mnemonic, "$", suffix)
}

// levelOf is what a mnemonic's modifiers and types need, besides what its rule says. ok is false if PTX does not have it.
func (s *selector) levelOf(mnemonic string, level ptx.Level) (_ ptx.Level, ok bool) {
	words := strings.Split(strings.ReplaceAll(mnemonic, "x2", ""), ".")
	has := func(some ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
	}
	raise := func(when bool, sm, version int) {
		if when {
			level = ptx.Level{SM: max(level.SM, sm), PTX: max(level.PTX, version)}
		}
	}
	half, bfloat := has("f16") && !has("cvt"), has("bf16")
	raise(half, 53, 42)
	raise(half && has("abs"), 53, 65)
	raise(half && has("ex2"), 75, 70)
	raise(bfloat || has("NaN", "relu") || half && has("min", "max"), 80, 70)
	raise(has("satfinite"), 80, 81)
	raise(has("xorsign"), 86, 72)
	raise(bfloat && has("ex2"), 90, 78)
	raise(has("relaxed"), 90, 80)

	withdrawn := has("shfl", "vote") && !has("sync") && s.target.Has(ptx.Level{SM: 70, PTX: 64})
	if has("ex2") {
		return level, !has("f64") && (has("f32") || has("ftz") == bfloat)
	}
	absent := has("rs") || bfloat && has("ftz", "sat") || has("abs") && has("ftz") && has("f64")
	return level, !withdrawn && !absent
}

// takesConstant reports whether ptxas accepts a value for an argument.
func takesConstant(mnemonic string, argument int, value uint64, operands []string) bool {
	switch words := strings.Split(mnemonic, "."); {
	case words[0] == "mbarrier" && words[1] == "pending_count":
		return false // A state is opaque, and only an arrival makes one.
	case words[0] == "mbarrier" && words[1] != "test_wait" && argument == 1:
		return value >= 1 && value < 1<<20
	case words[0] == "cp" && argument == 2:
		size, _ := strconv.ParseUint(operands[2][1:], 10, 64)
		return value <= size
	case words[0] != "bar" && words[0] != "barrier", words[1] == "warp":
		return true
	case argument == 0:
		return value < 16
	default:
		return value%32 == 0 && (value > 0 || words[1] != "arrive")
	}
}

// fromTable selects an intrinsic that is one instruction, and reports whether it is.
func (s *selector) fromTable(in *ir.Instr, name string) (result []scalar, ok bool) {
	f := in.CalledFunc()
	r, found := s.rules[f]
	if !found {
		r = findRule(name, f)
		s.rules[f] = r
	}
	mnemonic := s.spell(r, in.Type())
	level, ok := s.levelOf(mnemonic, r.level)
	fitsRegister := func(t *ir.Type) bool {
		return (!t.IsVector() || t.Len == 2 && t.Elem.Bits == 16) && (!strings.HasPrefix(mnemonic, "shf.") || t.Bits == 32)
	}
	if mnemonic == "" || !ok || !fitsRegister(in.Type()) {
		return nil, false
	}
	s.need(level, "intrinsic llvm.nvvm."+name)

	// A pair of 16-bit floats is one register to PTX.
	resultTypes := s.leafTypes(in.Type())
	if in.Type().IsVector() {
		resultTypes = []*ir.Type{s.module.IntType(32)}
	}
	result = s.fresh(resultTypes...)
	operands, shapes := defs(wordsOf(result)...), []string{"?", "?|?"}[max(len(result)-1, 0):len(result)]
	order := r.operands
	for i := 0; len(r.operands) == 0 && i < in.NumArgs(); i++ {
		order = append(order, strconv.Itoa(i))
	}
	for _, item := range order {
		n, _ := strconv.Atoi(strings.TrimLeft(item, "@#"))
		switch shapes = append(shapes, "?"); {
		case item[0] == '#':
			operands = append(operands, mir.Imm(int64(n)))
		case item[0] == '@':
			shapes[len(shapes)-1] = "@"
			operands = append(operands, s.uses(s.inRegister(s.wordOf(in.Operand(n))), count(0))...)
		case in.Operand(n).Type().IsVector():
			operands = append(operands, s.uses(s.inRegister(s.regroup(s.value(in.Operand(n)), s.module.IntType(32))[0].words[0]))...)
		default:
			w := s.source(s.value(in.Operand(n))[0])
			if w.known && !takesConstant(mnemonic, n, w.bits, order) {
				s.unsupported("value %d for argument %d of llvm.nvvm.%s: it is out of range for %s", w.signed(), n+1, name, mnemonic)
			}
			operands = append(operands, s.uses(w)...)
		}
	}
	var traits mir.Traits
	if in.HasSideEffects() {
		traits = mir.SideEffects
	}
	s.emit(mnemonic, traits, "!"+strings.Join(shapes, ", "), operands...)
	return s.regroup(result, s.leafTypes(in.Type())...), true
}
