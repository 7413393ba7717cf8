package main

import "slices"

// Go computes in 64 bits, and so widens each condition and the stack pointer only to narrow them again.
// A browser's first, quick compiler does not see through that.

const (
	opNothing   = 0x01
	opI32IsZero = 0x45
	opI64IsZero = 0x50
	opI32Add    = 0x6a
	opI64Add    = 0x7c
	opNarrow    = 0xa7
	opWiden     = 0xad

	firstLoad, lastLoad, firstStore, lastStore = 0x28, 0x35, 0x36, 0x3e
)

// narrow does that work in 32 bits.
func narrow(list []instruction) (out []instruction) {
	// hasBefore reports whether these opcodes come just before an index of out.
	hasBefore := func(end int, ops ...byte) bool {
		return end >= len(ops) && slices.EqualFunc(out[end-len(ops):end], ops, instruction.is)
	}
	for _, in := range list {
		switch op, n := in.bytes[0], len(out); {
		case op == opNothing:
		case op == opI64IsZero && hasBefore(n, opWiden):
			out[n-1] = instruction{bytes: []byte{opI32IsZero}}
		case (op == opIf || op == opBranchIf) && hasBefore(n, opI32IsZero, opI32IsZero):
			out = append(out[:n-2], in)
		case op == opNarrow && hasBefore(n, opWiden, opI64Const, opI64Add) && out[n-2].isOffset():
			out = append(out[:n-3], out[n-2].as(opI32Const), instruction{bytes: []byte{opI32Add}})
		case op == opNarrow && hasBefore(n, opI64Const) && out[n-1].isOffset():
			out[n-1] = out[n-1].as(opI32Const)
		case op == opNarrow && hasBefore(n, opI64Load):
			out[n-1] = out[n-1].as(opI32Load)
			out[n-1].bytes[1] = 2 // The alignment of a word.
		case op >= firstLoad && op <= lastStore && len(in.bytes) == 3 && in.bytes[2] == 0:
			if op >= firstStore {
				n = startOfValue(out)
			}
			// The sum cannot wrap, since the memory has 1 GiB at most.
			if hasBefore(n, opLocalGet, opI32Const, opI32Add) && out[n-2].isOffset() {
				in.bytes = slices.Concat(in.bytes[:2], out[n-2].bytes[1:])
				out = slices.Delete(out, n-2, n)
			}
			out = append(out, in)
		default:
			out = append(out, in)
		}
	}
	return out
}

// isOffset reports whether a constant is short and not negative.
func (in instruction) isOffset() bool {
	return len(in.bytes) <= 5 && in.bytes[len(in.bytes)-1]&0x40 == 0
}

func (in instruction) as(op byte) instruction {
	return instruction{append([]byte{op}, in.bytes[1:]...), in.operand}
}

// startOfValue is the index at which the last operand begins to be computed, or 0 unless that is plain arithmetic.
func startOfValue(list []instruction) int {
	for at, lacking := len(list)-1, 1; at >= 0; at-- {
		switch op := list[at].bytes[0]; {
		case op == opLocalGet, op == opI32Const, op == opI64Const:
			if lacking--; lacking == 0 {
				return at
			}
		case op >= opI64Add && op <= opI64Or, op == opI32Add:
			lacking++
		case op >= firstLoad && op <= lastLoad, op == opNarrow, op == opWiden:
		default:
			return 0
		}
	}
	return 0
}
