// Package isa lists the instructions that the back end makes from IR, under the names that LLVM's
// machine IR gives them, and spells them for each generation's assembler.
package isa

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed table.txt
var tableText string

// Unit is the part of the processor that runs an instruction. It decides the order of the operands.
type Unit string

// The units.
const (
	Scalar       Unit = "scalar"
	Control      Unit = "control"
	Vector       Unit = "vector"
	ScalarMemory Unit = "smem"
	// Flat has the global instructions too.
	Flat    Unit = "flat"
	Local   Unit = "ds"
	Buffer  Unit = "buffer"
	Scratch Unit = "scratch"
	Pseudo  Unit = "pseudo"
)

// Info describes an instruction.
type Info struct {
	Name string
	Unit Unit
	// Results counts the operands, at the front, that it writes.
	Results int
	traits  []string
}

// Is reports whether the table gives the instruction a trait, such as "load" or "sets-scc".
func (info *Info) Is(trait string) bool { return slices.Contains(info.traits, trait) }

// All lists the instructions by name. The list must not be changed.
var All = sync.OnceValue(func() []*Info {
	var all []*Info
	for line := range strings.Lines(tableText) {
		row := strings.Fields(line)
		if len(row) == 0 || row[0] == "#" {
			continue
		}
		for _, name := range alternatives(row[0]) {
			all = append(all, &Info{Name: name, Unit: Unit(row[1]), Results: int(row[2][0] - '0'), traits: row[3:]})
		}
	}
	slices.SortFunc(all, func(a, b *Info) int { return strings.Compare(a.Name, b.Name) })
	return all
})

func alternatives(pattern string) []string {
	head, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	choices, tail, _ := strings.Cut(rest, "}")
	var names []string
	for choice := range strings.SplitSeq(choices, ",") {
		names = append(names, alternatives(head+choice+tail)...)
	}
	return names
}

// The words of a name that each generation respells, in pairs. Of those that match at a place the first wins.
const (
	unspelled = "_e64= _e32= _term= _return= _imm= _gfx9= _offen= _offset= _saddr= _svs= _store=_store _st= "
	gfx9      = "v_addc_=v_addc_co_ v_subb_=v_subb_co_"
	gfx10     = "v_addc_=v_add_co_ci_ v_subb_=v_sub_co_ci_ v_add_u32=v_add_nc_u32 v_sub_u32=v_sub_nc_u32 "
	gfx11     = gfx10 + "_dwordx2=_b64 _dwordx3=_b96 _dwordx4=_b128 _dwordx8=_b256 _dwordx16=_b512 _dword=_b32 " +
		"_ubyte=_u8 _ushort=_u16 _byte=_b8 _short=_b16 ds_read=ds_load ds_write=ds_store ds_wrxchg=ds_storexchg " +
		"ds_cmpst=ds_cmpstore v_ffbh_u32=v_clz_i32_u32 v_ffbl_b32=v_ctz_i32_b32"
)

// Speller gives the mnemonics of one generation. They leave the choice of an encoding to the assembler.
type Speller struct{ words *strings.Replacer }

// NewSpeller is for generation 9, 10 or 11.
func NewSpeller(generation int) Speller {
	var pairs []string
	for _, pair := range strings.Fields(unspelled + [...]string{gfx9, gfx10, gfx11}[generation-9]) {
		word, spelling, _ := strings.Cut(pair, "=")
		pairs = append(pairs, word, spelling)
	}
	return Speller{strings.NewReplacer(pairs...)}
}

// Mnemonic is how the assembler spells an instruction.
func (s Speller) Mnemonic(name string) string {
	return s.words.Replace(strings.ToLower(strings.TrimSuffix(name, "_RTN")))
}
