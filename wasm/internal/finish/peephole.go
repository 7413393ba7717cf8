package main

// Go computes in 64 bits, and so widens each condition and the stack pointer only to narrow them again.

const (
	opI32IsZero = 0x45
	opI64IsZero = 0x50
	opI32Add    = 0x6a
	opI64Add    = 0x7c
	opNarrow    = 0xa7
	opWiden     = 0xad

	firstLoad, lastLoad = 0x28, 0x35
)

// narrow does that work in 32 bits.
func narrow(list []instruction) (out []instruction) {
	endsWith := func(ops ...byte) bool {
		for i, op := range ops {
			if at := len(out) - len(ops) + i; at < 0 || !out[at].is(op) {
				return false
			}
		}
		return true
	}
	// An offset is a constant that is short and not negative.
	isOffset := func(in instruction) bool { return len(in.bytes) <= 4 && in.bytes[len(in.bytes)-1]&0x40 == 0 }
	for _, in := range list {
		switch op, n := in.bytes[0], len(out); {
		case op == opI64IsZero && endsWith(opWiden):
			out[n-1] = instruction{bytes: []byte{opI32IsZero}}
		case (op == opIf || op == opBranchIf) && endsWith(opI32IsZero, opI32IsZero):
			out = append(out[:n-2], in)
		case op == opNarrow && endsWith(opWiden, opI64Const, opI64Add) && isOffset(out[n-2]):
			offset := instruction{append([]byte{opI32Const}, out[n-2].bytes[1:]...), out[n-2].operand}
			out = append(out[:n-3], offset, instruction{bytes: []byte{opI32Add}})
		case op >= firstLoad && op <= lastLoad && len(in.bytes) == 3 && in.bytes[2] == 0 && endsWith(opLocalGet, opI32Const, opI32Add) && isOffset(out[n-2]):
			// The sum cannot wrap, since the memory has 1 GiB at most.
			out = append(out[:n-2], instruction{bytes: append([]byte{op, in.bytes[1]}, out[n-2].bytes[1:]...)})
		default:
			out = append(out, in)
		}
	}
	return out
}
