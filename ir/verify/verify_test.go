package verify_test

import (
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/irtest"
	"github.com/passlens/passlens/ir/verify"
)

func TestMistakes(t *testing.T) {
	irtest.Rejects(t, "testdata/errors.txtar", func(t *testing.T, source string) error { return verify.Module(irtest.Read(t, source)) })
}

func TestLLVMRejectsThemToo(t *testing.T) { irtest.LLVMRejects(t, "testdata/errors.txtar", false) }

func TestWhatLooksWrongAndIsNot(t *testing.T) {
	for name, source := range map[string]string{
		"no dominance in unreachable code":    "define void @f() {\n ret void\n %a = add i32 %a, 1\n ret void\n}",
		"a call that differs from its callee": "declare void @g(i64)\ndefine void @f() {\n call i32 @g(float 1.0)\n ret void\n}",
		"an old declaration that is unused":   "declare void @llvm.lifetime.start.i64(i64)",
	} {
		if err := verify.Module(irtest.Read(t, source)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// LLVM accepts this, but a pass that expands the intrinsic would use the slot as no valid module may.
func TestASwifterrorArgumentOfAnIntrinsicIsUnsupported(t *testing.T) {
	m := irtest.Read(t, "define void @f(ptr swifterror %e) {\n call void @llvm.memset.p0.i64(ptr swifterror %e, i8 0, i64 8, i1 false)\n ret void\n}")
	if err := verify.Module(m); err == nil || !strings.Contains(err.Error(), "unsupported swifterror argument") {
		t.Errorf("got %v", err)
	}
}

func TestWhatOnlyAPassCanBreak(t *testing.T) {
	for message, spoil := range map[string]func(add *ir.Instr){
		"do not suit":       func(add *ir.Instr) { add.SetOperand(1, add.Module().Bool(true)) },
		"has no origin":     func(add *ir.Instr) { add.SetOrigin(0) },
		"is in no block":    func(add *ir.Instr) { add.Func().NewInstr(ir.Freeze, add.Type(), add.Origin(), add) },
		"has no terminator": func(add *ir.Instr) { add.Next().Erase() },
		"in its middle":     func(add *ir.Instr) { ir.Before(add).Unreachable() },
		"not in the func":   func(add *ir.Instr) { add.SetOperand(0, add.Clone()) },
	} {
		f := irtest.Read(t, "define i32 @f(i32 %x) {\n %y = add i32 %x, 1\n ret i32 %y\n}").Funcs()[0]
		spoil(f.Entry().First())
		if err := verify.Func(f); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}
