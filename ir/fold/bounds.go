package fold

import "github.com/passlens/passlens/ir"

// Folding must not make a constant that takes far more to write, or to walk, than the code that it stands for.
const (
	// mostLanes bounds the vectors and aggregates that are taken apart, since a splat of any length is cheap to write.
	mostLanes = 1 << 16
	// mostBits bounds the integers that are computed. The reader takes back what has no more.
	mostBits = 1 << 17
	// mostTerms bounds an expression. Each x + x doubles its text, and each link of a chain nests it deeper.
	mostTerms = 100
)

func isTooWide(t *ir.Type) bool { return t.Scalar().Bits > mostBits }

// bounded is v, or nil if that is too large a constant to make.
func bounded(v ir.Value) ir.Value {
	c, ok := v.(*ir.Const)
	if !ok || len(c.Elems) == 0 {
		return v
	}
	room := 4 * mostLanes
	if c.Kind == ir.ExprConst {
		room = mostTerms
	}
	for pending := []*ir.Const{c}; len(pending) > 0; {
		c, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if room -= len(c.Elems); room < 0 {
			return nil
		}
		for _, elem := range c.Elems {
			if inner, ok := elem.(*ir.Const); ok && len(inner.Elems) > 0 {
				// An expression within an aggregate has the same bound as one that stands alone.
				if inner.Kind == ir.ExprConst && c.Kind != ir.ExprConst && bounded(inner) == nil {
					return nil
				}
				pending = append(pending, inner)
			}
		}
	}
	return v
}
