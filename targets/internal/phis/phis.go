// Package phis lets instruction selection feed a phi with thousands of predecessors in linear time.
package phis

import "github.com/passlens/passlens/ir"

// Inputs finds a phi's value for a block without a search, if the phi is long. The phis must not change meanwhile.
type Inputs map[*ir.Instr]map[*ir.Block]ir.Value

// For is like ir.Instr.IncomingFor.
func (known Inputs) For(phi *ir.Instr, from *ir.Block) ir.Value {
	const longestSearched = 16
	if phi.NumOperands() <= longestSearched {
		return phi.IncomingFor(from)
	}
	if known[phi] == nil {
		known[phi] = make(map[*ir.Block]ir.Value, phi.NumOperands())
		for i, b := range phi.IncomingBlocks() {
			known[phi][b] = phi.Operand(i)
		}
	}
	return known[phi][from]
}
