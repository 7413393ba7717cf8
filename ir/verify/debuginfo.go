package verify

import "github.com/passlens/passlens/ir"

// Of debug info, only what ties it to the code is checked: that is what passes rely on and can break.

func (v *verifier) subprogram(f *ir.Func) {
	v.lastLocation = nil
	subprogram := f.Subprogram()
	if subprogram == nil || !v.debugInfo {
		return
	}
	v.require(subprogram.Is("DISubprogram") && subprogram.Distinct, "a function's !dbg must be a distinct DISubprogram")
	if other := v.subprograms[subprogram]; other != nil {
		v.fail("%s has the same DISubprogram as %s", f, other)
	}
	v.subprograms[subprogram] = f
}

func (v *verifier) location(location *ir.MDNode) {
	if !v.debugInfo || location != nil && location == v.lastLocation {
		return
	}
	v.lastLocation = location
	for chain := 0; ; chain++ {
		v.require(location.Is("DILocation"), "a debug location must be a DILocation")
		outer := location.Node("inlinedAt")
		if outer == nil {
			if scope := location.Node("scope"); v.scopes[scope] != v.f {
				v.require(scope.Subprogram() != nil, "this debug location lies in no function")
				v.require(v.f.Subprogram() == nil || scope.Subprogram() == v.f.Subprogram(), "this debug location lies in another function")
				v.scopes[scope] = v.f
			}
			return
		}
		v.require(chain < 1<<16, "this debug location is inlined at itself")
		location = outer
	}
}

func (v *verifier) debugRecords(in *ir.Instr) {
	for record := in.FirstRecord(); record != nil; record = record.Next() {
		v.at = record
		data := record.Data()
		v.require(in.Op != ir.Phi, "a debug record cannot stand in front of a phi")
		for _, value := range record.Values() {
			if local, ok := value.(ir.Local); ok {
				v.require(local.Func() == v.f, "this debug record names a value of another function")
			}
		}
		if !v.debugInfo {
			continue
		}
		v.location(data.DebugLoc)
		if data.Kind == ir.DbgLabel {
			v.require(data.Variable.Is("DILabel"), "a #dbg_label needs a DILabel")
		} else {
			v.require(data.Variable.Is("DILocalVariable") && data.Expression.Is(ir.DIExpression), "a debug record needs a DILocalVariable and a DIExpression")
		}
		v.require(data.Variable.Subprogram() == data.DebugLoc.Subprogram(), "this debug record's variable and location lie in different functions")
	}
}
