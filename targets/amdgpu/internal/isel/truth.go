package isel

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// comparison is a scalar instruction that sets SCC. It is repeated for each use, so that SCC is never live for long.
type comparison struct {
	name    string
	sources []value
}

func truth(b bool) word {
	if b {
		return imm(1)
	}
	return imm(0)
}

// number is a word that is no lane mask.
func (s *selector) number(w word) word {
	if !w.mask {
		return w
	}
	return s.op("V_CNDMASK_B32", 1, value{imm(0)}, value{imm(1)}, wordsOf(w.reg))[0]
}

func (s *selector) numbers(v value) value {
	v = slices.Clone(v)
	for i, w := range v {
		v[i] = s.number(w)
	}
	return v
}

func (s *selector) allLanes(bit int64) value { return imm64(-bit)[:s.MaskWidth()] }

// laneMask is the SGPRs, or the constant, with a bit for each lane in which an i1 is true.
func (s *selector) laneMask(w word) value {
	switch {
	case w.reg == nil:
		return s.allLanes(int64(w.bits))
	case w.mask:
		return wordsOf(w.reg)
	case w.isScalar():
		s.setSCC(w)
		return s.op(s.MaskOp("S_CSELECT"), s.MaskWidth(), s.allLanes(1), s.allLanes(0))
	}
	return wordsOf(s.compareLanes("NE_U32", value{w}, value{imm(0)}).reg)
}

// maskOp works on the lane masks of i1 values.
func (s *selector) maskOp(stem string, words ...word) word {
	var sources []value
	for _, w := range words {
		sources = append(sources, s.laneMask(w))
	}
	return word{reg: s.op(s.MaskOp(stem), s.MaskWidth(), sources...)[0].reg, mask: true}
}

// activeLanes are those in which an i1 is true. SCC then says whether there is any.
func (s *selector) activeLanes(w word) value {
	lanes := s.scalarOperands([]value{s.laneMask(w)})[0]
	return wordsOf(s.result(s.MaskOp("S_AND"), gcn.Scalar, s.MaskWidth(), lanes, mir.Use(s.physical(s.Exec()))))
}

// setSCC tests an i1 that is the same in all lanes.
func (s *selector) setSCC(w word) {
	if !w.isScalar() {
		s.activeLanes(w)
		return
	}
	c, ok := s.comparisons[w]
	if !ok {
		c = comparison{"S_CMP_LG_U32", []value{{w}, {imm(0)}}}
	}
	s.emit(c.name, s.scalarOperands(c.sources)...)
}

// logic is and, or or xor on i1.
func (s *selector) logic(op aluOp, a, b word) word {
	if a.reg == nil {
		a, b = b, a
	}
	switch {
	case b.is(0) && op == and, b.is(1) && op == or:
		return b
	case b.is(0), b.is(1) && op == and:
		return a
	case a.isScalar() && b.isScalar():
		return s.alu(op, a, b)
	}
	return s.maskOp(strings.TrimSuffix(aluOps[op].scalar, "_B32"), a, b)
}

func (s *selector) not(w word) word { return s.logic(xor, w, imm(1)) }

func (s *selector) compareLanes(test string, a, b value) word {
	name := "V_CMP_" + test + "_e64"
	return word{reg: s.result(name, gcn.Scalar, s.MaskWidth(), s.vectorOperands(name, []value{a, b})...), mask: true}
}

// compare tests integers of one or two whole words.
func (s *selector) compare(p ir.Predicate, a, b value) word {
	x, knownA := a.constant()
	y, knownB := b.constant()
	if knownA && knownB && p == ir.EQ {
		return truth(x == y)
	}
	relation, kind := strings.ToUpper(p.String()), "_U"
	if relation = relation[len(relation)-2:]; p.IsSigned() {
		kind = "_I"
	}
	kind += sizeName(len(a))
	if !a.isScalar() || !b.isScalar() {
		return s.compareLanes(relation+kind, a, b)
	}
	if len(a) == 2 && p != ir.EQ && p != ir.NE {
		unsigned := p
		if p.IsSigned() {
			unsigned += ir.UGT
			unsigned -= ir.SGT
		}
		low, high := s.compare(unsigned, a[:1], b[:1]), s.compare(p, a[1:], b[1:])
		return s.choose(s.compare(ir.EQ, a[1:], b[1:]), value{low}, value{high})[0]
	}
	c := comparison{"S_CMP_" + strings.Replace(relation, "NE", "LG", 1) + kind, []value{a, b}}
	s.emit(c.name, s.scalarOperands(c.sources)...)
	result := s.op32("S_CSELECT_B32", imm(1), imm(0))
	s.comparisons[result] = c
	return result
}

func sizeName(words int) string { return [...]string{1: "32", 2: "64"}[words] }

// choose is a select on any words.
func (s *selector) choose(condition word, yes, no value) (result value) {
	if condition.is(0) {
		return no
	} else if condition.is(1) {
		return yes
	}
	var mask value
	for i, a := range yes {
		switch b := no[i]; {
		case a == b:
			result = append(result, a)
		case a.mask || b.mask:
			result = append(result, s.chooseTruth(condition, a, b))
		case value{condition, a, b}.isScalar():
			operands := s.scalarOperands([]value{{a}, {b}})
			s.setSCC(condition)
			result = append(result, word{reg: s.result("S_CSELECT_B32", gcn.Scalar, 1, operands...)})
		default:
			if mask == nil {
				mask = s.laneMask(condition)
			}
			result = append(result, s.op("V_CNDMASK_B32", 1, value{b}, value{a}, mask)...)
		}
	}
	return result
}

func (s *selector) chooseTruth(condition, yes, no word) word {
	switch {
	case yes.is(1):
		return s.logic(or, condition, no)
	case no.is(0):
		return s.logic(and, condition, yes)
	}
	return s.logic(or, s.logic(and, condition, yes), s.logic(and, s.not(condition), no))
}
