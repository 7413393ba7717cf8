package ir

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// ParseDataLayout reads the string of a target datalayout line.
func ParseDataLayout(text string) (*DataLayout, error) {
	d := newDataLayout(text)
	if text == "" {
		return d, nil
	}
	for spec := range strings.SplitSeq(text, "-") {
		if err := d.apply(spec); err != nil {
			return nil, fmt.Errorf("in %q: %w", spec, err)
		}
	}
	return d, nil
}

// specNumbers reads the numbers of one specification, and keeps the first mistake.
type specNumbers struct {
	parts []string
	err   error
}

func (s *specNumbers) check(ok bool, complaint string) {
	if !ok && s.err == nil {
		s.err = errors.New(complaint)
	}
}

func (s *specNumbers) number(i int) int {
	n, err := strconv.ParseUint(s.parts[i], 10, 24)
	s.check(err == nil, "expected a number below 2^24")
	return int(n)
}

func (s *specNumbers) width(i int) int {
	n := s.number(i)
	s.check(n > 0, "a size cannot be 0")
	return n
}

func (s *specNumbers) align(i int) uint64 {
	n := uint64(s.number(i))
	s.check(n >= 8 && n < 1<<16 && bits.OnesCount64(n) == 1, "an alignment must be 8 times a power of two")
	return n / 8
}

// rule reads ABI[:PREFERRED] from part i on.
func (s *specNumbers) rule(width, i int) alignRule {
	rule := alignRule{bits: width, abi: s.align(i)}
	rule.preferred = rule.abi
	if len(s.parts) > i+1 {
		rule.preferred = s.align(i + 1)
		s.check(rule.preferred >= rule.abi, "the preferred alignment is less than the ABI's")
	}
	return rule
}

func (d *DataLayout) apply(spec string) error {
	if spec == "" {
		return errors.New("expected a specification")
	}
	s := &specNumbers{parts: strings.Split(spec[1:], ":")}
	count := len(s.parts)
	switch letter := spec[0]; {
	case spec == "e", spec == "E":
		d.BigEndian = spec == "E"
	case letter == 's':
	case letter == 'm':
		s.check(len(spec) == 3 && spec[1] == ':' && strings.Contains("elomxwa", spec[2:]), "expected m: and a known mangling mode")
	case letter == 'F' && len(spec) > 2 && (spec[1] == 'i' || spec[1] == 'n'):
		s.parts = []string{spec[2:]}
		s.align(0)
	case letter == 'S' && count == 1:
		s.align(0)
	case letter == 'A' && count == 1:
		d.AllocaAddrSpace = uint32(s.number(0))
	case letter == 'P' && count == 1:
		d.ProgramAddrSpace = uint32(s.number(0))
	case letter == 'G' && count == 1:
		d.GlobalAddrSpace = uint32(s.number(0))
	case strings.HasPrefix(spec, "ni:"):
		for i := 1; i < count; i++ {
			s.check(s.number(i) != 0, "address space 0 cannot be non-integral")
		}
	case letter == 'n':
		for i := range count {
			s.width(i) // The widths of registers are only checked.
		}
	case letter == 'a' && count >= 2 && count <= 3:
		s.check(s.parts[0] == "" || s.parts[0] == "0", "an aggregate has no size")
		for i := 1; i < count; i++ {
			if s.parts[i] == "0" {
				s.parts[i] = "8"
			}
		}
		d.aggregate = s.rule(0, 1)
	case letter == 'p' && count >= 3 && count <= 5:
		d.applyPointer(s)
	case strings.Contains("ifv", spec[:1]) && count >= 2 && count <= 3:
		rule := s.rule(s.width(0), 1)
		s.check(letter != 'i' || rule.bits != 8 || rule.abi == 1, "i8 must be aligned to 8 bits")
		rules := map[byte]*[]alignRule{'i': &d.ints, 'f': &d.floats, 'v': &d.vectors}[letter]
		if i, found := slices.BinarySearchFunc(*rules, rule, func(a, b alignRule) int { return a.bits - b.bits }); found {
			(*rules)[i] = rule
		} else {
			*rules = slices.Insert(*rules, i, rule)
		}
	default:
		return errors.New("not a known specification")
	}
	return s.err
}

func (d *DataLayout) applyPointer(s *specNumbers) {
	addrSpace := 0
	// Letters before the number mark unstable and stateful pointers, and a name may follow it.
	s.parts[0], _, _ = strings.Cut(strings.TrimLeft(s.parts[0], "ue"), "(")
	if s.parts[0] != "" {
		addrSpace = s.number(0)
	}
	rule := pointerRule{alignRule: s.rule(s.width(1), 2)}
	rule.indexBits = rule.bits
	if len(s.parts) == 5 {
		rule.indexBits = s.width(4)
		s.check(rule.indexBits <= rule.bits, "the index is wider than the pointer")
	}
	d.pointers[uint32(addrSpace)] = rule
}
