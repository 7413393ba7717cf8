package abi

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// Program is what follows from who calls whom. The nil function stands for the target of any
// indirect call, and so calls every function that is no kernel.
type Program struct {
	// Needs has the inputs of each function and of all that it may call.
	Needs map[*ir.Func]Inputs
	// Callees has the functions that each calls directly.
	Callees map[*ir.Func][]*ir.Func
	// Addresses has the place of each variable in local memory. It is the same for all kernels.
	Addresses map[*ir.Global]uint64
	// LocalBytes is where the last variable ends that a function, or one that it calls, uses.
	LocalBytes map[*ir.Func]uint64

	callers map[*ir.Func][]*ir.Func
	users   map[*ir.Global][]*ir.Func
}

// Survey looks at a whole module.
func Survey(m *ir.Module) *Program {
	p := &Program{
		Needs: map[*ir.Func]Inputs{nil: 1<<numInputs - 1}, Callees: map[*ir.Func][]*ir.Func{}, callers: map[*ir.Func][]*ir.Func{},
		Addresses: map[*ir.Global]uint64{}, LocalBytes: map[*ir.Func]uint64{}, users: map[*ir.Global][]*ir.Func{},
	}
	for _, f := range m.Funcs() {
		if f.Intrinsic() == "" {
			p.scan(f)
		}
	}
	for pending := append([]*ir.Func{nil}, m.Funcs()...); len(pending) > 0; pending = pending[1:] {
		for _, caller := range p.callers[pending[0]] {
			if more := p.Needs[pending[0]] &^ p.Needs[caller]; more != 0 {
				p.Needs[caller], pending = p.Needs[caller]|more, append(pending, caller)
			}
		}
	}
	// A variable whose size is given at the launch comes after all others.
	for _, dynamic := range []bool{false, true} {
		for _, g := range m.Globals() {
			if p.users[g] != nil && dynamic == (m.DataLayout.Size(g.ValueType) == 0) {
				p.place(g)
			}
		}
	}
	return p
}

func (p *Program) scan(f *ir.Func) {
	if !gcn.IsEntry(f) {
		p.call(nil, f)
	}
	for i := range numInputs {
		if !f.HasBody() && !Declines(f, strings.ReplaceAll(inputs[i].intrinsic, ".", "-")) {
			p.Needs[f] |= 1 << i
		}
	}
	for in := range f.Instrs() {
		for _, operand := range in.Operands() {
			p.mention(f, operand)
		}
		if input, ok := InputOf(in.Intrinsic()); ok {
			p.Needs[f] |= 1 << input
		} else if in.Op == ir.Call && in.Intrinsic() == "" && ir.ConstOf(in.Callee(), ir.AsmConst) == nil {
			p.call(f, ir.FuncOf(in.Callee()))
		}
	}
}

func (p *Program) call(caller, callee *ir.Func) {
	if callers := p.callers[callee]; len(callers) == 0 || callers[len(callers)-1] != caller {
		p.callers[callee], p.Callees[caller] = append(callers, caller), append(p.Callees[caller], callee)
	}
}

func (p *Program) mention(f *ir.Func, v ir.Value) {
	switch v := v.(type) {
	case *ir.Const:
		for _, elem := range v.Elems {
			p.mention(f, elem)
		}
	case *ir.Global:
		if users := p.users[v]; v.Kind == ir.VarGlobal && v.Type().AddrSpace == Local && (users == nil || users[len(users)-1] != f) {
			p.users[v] = append(users, f)
		}
	}
}

// place puts a variable after all that share a caller with it.
func (p *Program) place(g *ir.Global) {
	reaching, seen := slices.Clone(p.users[g]), map[*ir.Func]bool{}
	address := uint64(0)
	for i := 0; i < len(reaching); i++ {
		if f := reaching[i]; !seen[f] && (f != nil || p.callers[nil] != nil) {
			seen[f], address = true, max(address, p.LocalBytes[f])
			reaching = append(reaching, p.callers[f]...)
		}
	}
	layout := g.Module().DataLayout
	p.Addresses[g] = ir.AlignUp(address, max(g.Align, layout.Align(g.ValueType)))
	for _, f := range reaching {
		if seen[f] {
			p.LocalBytes[f] = p.Addresses[g] + min(layout.Size(g.ValueType), 1<<32)
		}
	}
}
