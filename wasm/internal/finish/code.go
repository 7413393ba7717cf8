package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// Go's code for a call stores a return address, which holds the function's number, and afterwards
// branches out of as many blocks as happen to be open. So no two calls have the same bytes. Here the
// function's number moves into a local, and the branch becomes a return. What the code does is the same.

// The opcodes that are rewritten or counted.
const (
	opBlock       = 0x02
	opLoop        = 0x03
	opIf          = 0x04
	opEnd         = 0x0b
	opBranch      = 0x0c
	opBranchIf    = 0x0d
	opBranchTable = 0x0e
	opReturn      = 0x0f
	opLocalGet    = 0x20
	opLocalSet    = 0x21
	opLocalTee    = 0x22
	opI32Load     = 0x28
	opI64Load     = 0x29
	opI32Store    = 0x36
	opI64Store    = 0x37
	opI32Const    = 0x41
	opI64Const    = 0x42
	opI32Less     = 0x49
	opI32Mul      = 0x6c
	opI64Or       = 0x84

	typeI32  = 0x7f
	typeI64  = 0x7e
	typeFunc = 0x60
	typeNone = 0x40
)

// A return address has the place within the function in its low bits.
const placeMask = 0xffff

// paramCounts has the number of parameters of each function that has code.
func paramCounts(types, functions []byte) (counts []uint64) {
	var byType []uint64
	in := &cursor{types}
	for range in.number() {
		in.take(1)
		byType = append(byType, uint64(len(in.sized())))
		in.sized()
	}
	in = &cursor{functions}
	for range in.number() {
		counts = append(counts, byType[in.number()])
	}
	return counts
}

func rewriteCode(section []byte, params []uint64) []byte {
	in := &cursor{section}
	out := binary.AppendUvarint(nil, in.number())
	for _, count := range params {
		out = appendSized(out, rewriteBody(in.sized(), count))
	}
	return out
}

type instruction struct {
	bytes []byte
	// operand is the first number after the opcode.
	operand uint64
}

func decode(code []byte) (list []instruction) {
	for in := (&cursor{code}); len(in.rest) > 0; {
		start, operand := in.rest, uint64(0)
		switch op := in.take(1)[0]; {
		case op >= opBlock && op <= opIf, op == opBranch, op == opBranchIf, op == 0x10, op >= opLocalGet && op <= 0x24, op >= 0x3f && op <= opI64Const:
			operand = in.number()
		case op == opBranchTable:
			for range in.number() + 1 {
				in.number()
			}
		case op == 0x11, op >= 0x28 && op <= 0x3e: // call_indirect, loads and stores
			in.number()
			in.number()
		case op == 0x43, op == 0x44: // floats
			in.take(4 << (op - 0x43))
		case op == 0xfc && in.rest[0] < 8: // saturating conversions
			in.take(1)
		case op == 0xfc && (in.rest[0] == 10 || in.rest[0] == 11): // memory.copy and memory.fill
			in.take(13 - int(in.rest[0]))
		case op <= 0x01, op == 0x05, op == opEnd, op == opReturn, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4:
		default:
			panic(fmt.Sprintf("unknown opcode %#x", op))
		}
		list = append(list, instruction{start[:len(start)-len(in.rest)], operand})
	}
	return list
}

// highPart is that of a constant that may be a return address, or else 0.
func (in instruction) highPart() uint64 {
	if in.bytes[0] != opI64Const || len(in.bytes) < 6 || len(in.bytes) > 7 || in.bytes[len(in.bytes)-1]&0x40 != 0 {
		return 0
	}
	return in.operand &^ placeMask
}

// commonHighPart is the most frequent one, if there is more than one constant with it.
func commonHighPart(list []instruction) (common uint64) {
	counts := map[uint64]int{0: 1}
	for _, in := range list {
		if high := in.highPart(); high != 0 {
			if counts[high]++; counts[high] > counts[common] {
				common = high
			}
		}
	}
	return common
}

func rewriteBody(body []byte, params uint64) []byte {
	in := &cursor{body}
	groups := in.number()
	locals := in.rest
	for range groups {
		in.number()
		in.take(1)
	}
	locals = locals[:len(locals)-len(in.rest)]
	list := narrow(straightenJumps(decode(in.rest)))
	high := commonHighPart(list)
	out := append(binary.AppendUvarint(nil, groups), locals...)
	if high != 0 {
		// The new local comes straight after the parameters, so that most functions have it under one number.
		out = append(append(binary.AppendUvarint(nil, groups+1), 1, typeI64), locals...)
		out = binary.AppendUvarint(append(appendSigned(append(out, opI64Const), high), opLocalSet), params)
	}
	unwinds := leavesToUnwind(list, in.rest)
	depth := uint64(0)
	for _, in := range list {
		switch op := in.bytes[0]; {
		case high != 0 && in.highPart() == high:
			out = binary.AppendUvarint(append(out, opLocalGet), params)
			out = append(appendSigned(append(out, opI64Const), in.operand&placeMask), opI64Or)
		case high != 0 && op >= opLocalGet && op <= opLocalTee && in.operand >= params:
			out = binary.AppendUvarint(append(out, op), in.operand+1)
		case op == opBranchIf && unwinds && in.operand == depth-1:
			out = append(out, opIf, typeNone, opI32Const, 1, opReturn, opEnd)
		default:
			out, depth = append(out, in.bytes...), depth+in.nesting()
		}
	}
	return out
}

// nesting is what the instruction adds to the number of open blocks.
func (in instruction) nesting() uint64 {
	switch op := in.bytes[0]; {
	case op >= opBlock && op <= opIf:
		return 1
	case op == opEnd:
		return ^uint64(0)
	}
	return 0
}

// leavesToUnwind reports whether the function has one outermost block, after which it only returns 1.
func leavesToUnwind(list []instruction, code []byte) bool {
	depth, outermost := uint64(0), 0
	for _, in := range list {
		if depth == 0 && in.nesting() == 1 {
			if outermost++; !bytes.Equal(in.bytes, []byte{opBlock, typeNone}) {
				return false
			}
		}
		depth += in.nesting()
	}
	return outermost == 1 && bytes.HasSuffix(code, []byte{opEnd, opI32Const, 1, opEnd}) && list[len(list)-3].bytes[0] == opEnd
}
