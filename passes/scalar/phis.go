package scalar

// Merging the phis of a block that are alike, which simplifycfg and gvn both do.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/transform"
)

func (j *job) mergeEqualPhis(b *ir.Block, code string) (changed bool) {
	const window = 32
	var earlier []*ir.Instr
	for next := b.First(); next.Op == ir.Phi; {
		phi := next
		next = phi.Next()
		i := slices.IndexFunc(earlier, func(other *ir.Instr) bool { return samePhi(phi, other) })
		if i < 0 {
			earlier = append(earlier[max(len(earlier)-window, 0):], phi)
			continue
		}
		j.applied(code, j.value("value", phi), j.value("other", earlier[i]))
		transform.MergeInto(earlier[i], phi)
		phi.ReplaceWith(earlier[i])
		changed = true
	}
	return changed
}

// samePhi reports whether two phis of one block have the same value for each edge.
func samePhi(a, b *ir.Instr) bool {
	for i, from := range a.IncomingBlocks() {
		other := b.Operand(i)
		if b.IncomingBlocks()[i] != from {
			other = b.IncomingFor(from)
		}
		if a.Operand(i) != other {
			return false
		}
	}
	return a.Type() == b.Type()
}
