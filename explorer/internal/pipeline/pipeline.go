// Package pipeline reads and writes LLVM's pipeline text.
//
// A pipeline here is flat: each stage runs one pass over the whole module. The nesting of
// function(...) and the like is therefore read and dropped, and is written again from the
// passes' scopes. The one exception is a cgscc(...) that has coro-split among other passes; see Unroll.
package pipeline

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/passes"
)

// Stage is a pass with its options, each of them a word or name=N.
type Stage struct {
	Pass    *passes.Pass
	Options []string
	// Group is above 0, and the same, for the stages of one cgscc(...) that has coro-split and more.
	Group int
	// Index, its place in the text's list of passes, and IgnoreOptnone are set by whoever runs it.
	Index         int
	IgnoreOptnone bool
}

// String is the stage as pipeline text, with no pass manager around it.
func (s Stage) String() string {
	if len(s.Options) == 0 {
		return s.Pass.Name
	}
	return s.Pass.Name + "<" + strings.Join(s.Options, ";") + ">"
}

// Caveats are those of the options in use.
func (s Stage) Caveats() []string {
	var caveats []string
	for _, word := range s.Options {
		if option := findOption(s.Pass, word); option.Caveat != "" {
			caveats = append(caveats, option.Caveat)
		}
	}
	return caveats
}

func findOption(pass *passes.Pass, word string) *passes.Option {
	name, _, _ := strings.Cut(word, "=")
	for i, option := range pass.Options {
		if option.Name == name {
			return &pass.Options[i]
		}
	}
	return nil
}

// Spell writes stages as text with which LLVM's opt does the same. Call-graph and loop passes get
// a manager each, since LLVM would interleave those that share one.
func Spell(stages []Stage) string { return spell(stages, false) }

func spell(stages []Stage, inGroup bool) string {
	var top, inFunction []string
	closeFunction := func() {
		if len(inFunction) > 0 {
			top, inFunction = append(top, "function("+strings.Join(inFunction, ",")+")"), nil
		}
	}
	for _, group := range groups(stages) {
		stage, scope := group[0], group[0].Pass.Scope
		text := stage.String()
		if stage.Group != 0 {
			text, scope = spell(ungrouped(group), true), passes.CGSCCScope
		} else if inGroup && scope == passes.CGSCCScope {
			scope = passes.ModuleScope // It needs no manager of its own.
		}
		if stage.Pass.Phase != passes.OnIR {
			scope = passes.ModuleScope // opt has no manager that runs it.
		}
		switch scope {
		case passes.FunctionScope:
			inFunction = append(inFunction, text)
		case passes.LoopScope:
			manager := "loop("
			if stage.Pass.Name == "licm" { // LLVM's aborts without MemorySSA.
				manager = "loop-mssa("
			}
			inFunction = append(inFunction, manager+text+")")
		case passes.CGSCCScope:
			closeFunction()
			top = append(top, "cgscc("+text+")")
		default:
			closeFunction()
			top = append(top, text)
		}
	}
	closeFunction()
	return strings.Join(top, ",")
}

func ungrouped(group []Stage) []Stage {
	group = slices.Clone(group)
	for i := range group {
		group[i].Group = 0
	}
	return group
}
