// Package words is a SPIR-V module as its binary has it: a header and instructions made of words.
// It reads and spells modules that are not valid, too.
package words

import (
	"encoding/binary"
	"errors"
	"strconv"

	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

// Magic is a module's first word.
const Magic = 0x07230203

// HeaderWords is the number of words before the first instruction.
const HeaderWords = 5

// MaxOperandWords is the most that one instruction can hold, since its length has 16 bits.
const MaxOperandWords = 1<<16 - 2

// Module is a header and the instructions after it.
type Module struct {
	// Version is made by grammar.Version. Bound is above every id.
	Version, Generator, Bound, Schema uint32
	BigEndian                         bool
	Instrs                            []Instr
	// Rest is what follows the last instruction that Decode could cut out. A valid module has none.
	Rest []byte
}

// Instr is one instruction.
type Instr struct {
	Op grammar.Op
	// Words are those after the first: the result's type and id, if there are any, and then the other operands.
	Words []uint32
}

// First is the word that holds the instruction's length and opcode.
func (in Instr) First() uint32 { return uint32(len(in.Words)+1)<<16 | uint32(in.Op) }

// AppendString appends the words of a literal string.
func AppendString(words []uint32, s string) []uint32 {
	padded := append([]byte(s), 0, 0, 0, 0)
	for ; len(padded) >= 4; padded = padded[4:] {
		words = append(words, binary.LittleEndian.Uint32(padded))
	}
	return words
}

// String reads the literal string that the words begin with. It takes n of them, or 0 if it has no end.
func String(words []uint32) (s string, n int) {
	var text []byte
	for i, word := range words {
		for range 4 {
			if byte(word) == 0 {
				return string(text), i + 1
			}
			text, word = append(text, byte(word)), word>>8
		}
	}
	return string(text), 0
}

// Order is the order of the bytes in each of the module's words.
func (m *Module) Order() interface {
	binary.ByteOrder
	binary.AppendByteOrder
} {
	if m.BigEndian {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// Encode is the module's file. No instruction may have more than MaxOperandWords.
func (m *Module) Encode() []byte {
	var data []byte
	order := m.Order()
	put := func(words ...uint32) {
		for _, word := range words {
			data = order.AppendUint32(data, word)
		}
	}
	put(Magic, m.Version, m.Generator, m.Bound, m.Schema)
	for _, in := range m.Instrs {
		if len(in.Words) > MaxOperandWords {
			panic("words: " + in.Op.String() + " is too long")
		}
		put(in.First())
		put(in.Words...)
	}
	return append(data, m.Rest...)
}

// HasMagic reports whether data begins as a module does, in either byte order.
func HasMagic(data []byte) bool {
	return len(data) >= 4 && (binary.LittleEndian.Uint32(data) == Magic || binary.BigEndian.Uint32(data) == Magic)
}

// Decode cuts a file into instructions, without looking into them. It fails only if there is no header.
// Encode gives the same bytes back.
func Decode(data []byte) (*Module, error) {
	if !HasMagic(data) {
		return nil, errors.New("this is not a SPIR-V module: it does not begin with the magic number 0x07230203")
	}
	if len(data) < 4*HeaderWords {
		return nil, errors.New("this SPIR-V module ends after " + strconv.Itoa(len(data)) + " bytes, inside its header of 20")
	}
	m := &Module{BigEndian: data[0] == Magic>>24}
	order, all := m.Order(), make([]uint32, len(data)/4)
	for i := range all {
		all[i] = order.Uint32(data[4*i:])
	}
	m.Version, m.Generator, m.Bound, m.Schema = all[1], all[2], all[3], all[4]
	at := HeaderWords
	for at < len(all) {
		end := at + int(all[at]>>16)
		if end == at || end > len(all) {
			break
		}
		m.Instrs = append(m.Instrs, Instr{Op: grammar.Op(all[at]), Words: all[at+1 : end : end]})
		at = end
	}
	m.Rest = data[4*at:]
	return m, nil
}
