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
	// pos is that of what is being checked.
	pos         ir.Pos
	f           *ir.Func
	checked     map[*ir.Const]bool
	fitting     map[attrsOnType]bool
	subprograms map[*ir.MDNode]*ir.Func
	// scopes are the scopes and locations that are known to lie in f.
	scopes map[*ir.MDNode]bool
	// debugInfo is false if LLVM would drop the module's debug info unseen.
	debugInfo bool
}

func newVerifier(m *ir.Module) *verifier {
	return &verifier{
		m: m, checked: map[*ir.Const]bool{}, fitting: map[attrsOnType]bool{}, subprograms: map[*ir.MDNode]*ir.Func{},
		debugInfo: m.Flag("Debug Info Version") != nil,
	}
}

func (v *verifier) fail(format string, args ...any) { panic(diag.Errorf(v.pos, format, args...)) }

func (v *verifier) require(ok bool, message string) {
	if !ok {
		v.fail("%s", message)
	}
}

func (v *verifier) atOrigin(origin ir.Origin) {
	v.pos = ir.Pos{Line: v.m.OriginLine(origin), Column: 1}
}

// spell and label name a local value or block in a message.
func (v *verifier) spell(value ir.Value) string { return ir.NewNamer(v.f).Value(value) }

func (v *verifier) label(b *ir.Block) string { return ir.NewNamer(v.f).Block(b) }
