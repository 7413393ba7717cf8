package ir

import "slices"

// ReplaceEllipsis gives a variadic function one more parameter in place of its "...". Calls are left as they are.
func (f *Func) ReplaceEllipsis(t *Type, name string) *Param {
	p := &Param{index: len(f.params)}
	p.entity, p.typ = f.newEntity(f.global.Origin), t
	p.SetName(name)
	f.params = append(slices.Clip(f.params), p)
	f.global.ValueType = f.module.FuncType(f.Type().Elem, append(slices.Clip(f.Type().Fields), t), false)
	f.Touch()
	return p
}
