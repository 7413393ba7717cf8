// Package verify checks that a module is well formed, by the rules of LLVM's verifier.
// Unlike LLVM's, its errors say where the mistake is. It also checks what only a pass can break:
// use lists, predecessor lists, types of operands and origins.
package verify

import (
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
)

// Module returns the first mistake as an *ir.Error, or nil.
func Module(m *ir.Module) (err error) {
	defer diag.Catch(&err)
	v := newVerifier(m)
	for _, g := range m.Globals() {
		if f := g.Func(); f != nil {
			v.function(f)
		} else {
			v.global(g)
		}
	}
	v.moduleFlags()
	return nil
}

// Func checks one function alone, and returns the first mistake as an *ir.Error, or nil.
func Func(f *ir.Func) (err error) {
	defer diag.Catch(&err)
	newVerifier(f.Module()).function(f)
	return nil
}

type verifier struct {
	m *ir.Module
	// at is what is being checked. If that is no entity, it is nil and origin says where it is.
	at          ir.Entity
	origin      ir.Origin
	f           *ir.Func
	checked     map[*ir.Const]bool
	fitting     map[attrsOnType]bool
	subprograms map[*ir.MDNode]*ir.Func
	// scopes has, for a scope that has been checked, the function that it lies in.
	scopes map[*ir.MDNode]*ir.Func
	// lastLocation is known to lie in f. The next instruction often has it too.
	lastLocation *ir.MDNode
	// endedAliases are known to lead to no loop, so a chain of them is walked once.
	endedAliases map[*ir.Global]bool
	// debugInfo is false if LLVM would drop the module's debug info unseen.
	debugInfo bool

	// These are kept only for their room.
	counts []int32
	values []ir.Value
	types  []*ir.Type
}

func newVerifier(m *ir.Module) *verifier {
	return &verifier{
		m: m, checked: map[*ir.Const]bool{}, fitting: map[attrsOnType]bool{}, subprograms: map[*ir.MDNode]*ir.Func{},
		scopes: map[*ir.MDNode]*ir.Func{}, debugInfo: m.Flag("Debug Info Version") != nil,
	}
}

func (v *verifier) fail(format string, args ...any) {
	pos := ir.Pos{Line: v.m.OriginLine(v.origin), Column: 1}
	if v.at != nil {
		pos = ir.PosOf(v.at)
	}
	panic(diag.Errorf(pos, format, args...))
}

func (v *verifier) require(ok bool, message string) {
	if !ok {
		v.fail("%s", message)
	}
}

func (v *verifier) atOrigin(origin ir.Origin) { v.at, v.origin = nil, origin }

// zeros is a table that is good until the next call.
func (v *verifier) zeros(length int) []int32 {
	v.counts = append(v.counts[:0], make([]int32, length)...)
	return v.counts
}

// spell and label name a local value or block in a message.
func (v *verifier) spell(value ir.Value) string { return ir.NewNamer(v.f).Value(value) }

func (v *verifier) label(b *ir.Block) string { return ir.NewNamer(v.f).Block(b) }
