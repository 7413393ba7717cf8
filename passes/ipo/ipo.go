// Package ipo has the passes that look at more than one function: the inliners and globaldce.
package ipo

import "github.com/passlens/passlens/passes"

// Passes lists the package's passes.
func Passes() []*passes.Pass {
	return []*passes.Pass{
		{
			Name: "always-inline", Class: "AlwaysInlinerPass", Scope: passes.ModuleScope, Fidelity: passes.OwnChoices, Required: true,
			Purpose:  "Replaces the calls of alwaysinline functions with their bodies.",
			OnModule: alwaysInline,
		},
		{
			Name: "inline", Class: "InlinerPass", Scope: passes.CGSCCScope, Fidelity: passes.OwnChoices,
			Purpose: "Replaces the calls of small functions with their bodies, callees first, by a cost model that is not LLVM's.",
			Options: []passes.Option{{
				Name: thresholdOption, Number: true, Purpose: "The highest cost, in instructions, of a function that is inlined.",
				Caveat: "LLVM has no such option; its -inline-threshold flag counts in other units.",
			}},
			OnModule: inline,
		},
		{
			Name: "globaldce", Class: "GlobalDCEPass", Scope: passes.ModuleScope, Fidelity: passes.SameResult,
			Purpose:  "Deletes the functions and variables that nothing can reach.",
			OnModule: globalDCE,
		},
	}
}
