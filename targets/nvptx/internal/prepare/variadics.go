package prepare

// expand-variadics does away with "...". A caller packs the extra arguments into a buffer on its stack,
// each at its own alignment, and passes the buffer's address as one more parameter. A va_list is a
// pointer into that buffer.

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/internal/label"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
)

func expandVariadicsPass() *passes.Pass {
	return &passes.Pass{
		Name: "expand-variadics", Class: "ExpandVariadicsPass", Scope: passes.ModuleScope, Fidelity: passes.OwnChoices, Required: true,
		Purpose:  "Packs the extra arguments of each variadic call into a buffer in local memory, and passes its address.",
		OnModule: expandVariadics,
	}
}

func expandVariadics(r *passes.Run) {
	// The calls are found first, while their callees are still variadic.
	place, calls := map[*ir.Func]int{}, map[*ir.Func][]variadicCall{}
	for i, f := range r.Module.Funcs() {
		place[f] = i
	}
	for _, f := range r.Module.Funcs() {
		calls[f] = variadicCalls(f, place)
	}
	for _, f := range r.Module.Funcs() {
		var extra *ir.Param
		if f.Type().Variadic && f.Intrinsic() == "" {
			extra = f.ReplaceEllipsis(r.Module.Ptr(), "varargs")
		}
		if !f.HasBody() {
			continue
		}
		if r.Enter(f); extra != nil {
			r.Remark(passes.Applied, "expand-variadics.parameter", passes.Value("value", extra))
		}
		// Each buffer joins the run of allocas that opens the function.
		next := f.Entry().First()
		for isStatic(next) {
			next = next.Next()
		}
		for _, call := range calls[f] {
			next = packArguments(r, call.Instr, call.fixed, next).Next()
		}
		for in := range f.Instrs() {
			lowerListOperation(r, in, extra)
		}
	}
}

type variadicCall struct {
	*ir.Instr
	// fixed counts the arguments that are not packed.
	fixed int
	// callee and turn put the calls in order.
	callee, turn int
}

// variadicCalls are in the order in which LLVM comes to them, which is that of their buffers in the frame.
// It goes callee by callee along the list of uses, and that list is backwards if the callee is declared late.
func variadicCalls(f *ir.Func, place map[*ir.Func]int) (calls []variadicCall) {
	for in := range f.Instrs() {
		if !in.Op.IsCall() || in.Intrinsic() != "" {
			continue
		}
		call, t := variadicCall{Instr: in, callee: len(place), turn: len(calls)}, in.ElemType()
		// Where the call and the callee disagree on the type, the callee is right.
		if callee := ir.FuncOf(in.Callee()); callee != nil {
			if t, call.callee = callee.Type(), place[callee]; call.callee > place[f] {
				call.turn = -call.turn
			}
		}
		if call.fixed = min(len(t.Fields), in.NumArgs()); t.Variadic {
			calls = append(calls, call)
		} else if in.ElemType().Variadic {
			in.SetElemType(typeOfCall(in, in.Args()))
		}
	}
	slices.SortFunc(calls, func(a, b variadicCall) int { return cmp.Or(a.callee-b.callee, a.turn-b.turn) })
	return calls
}

func typeOfCall(call *ir.Instr, args []ir.Value) *ir.Type {
	types := make([]*ir.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type()
	}
	return call.Module().FuncType(call.Type(), types, false)
}

// packed is one extra argument.
type packed struct {
	value ir.Value
	field int
	// byval says that value points to what is passed.
	byval       bool
	size, align uint64
}

// layOutBuffer gives the fields of a packed struct, with arrays of bytes for padding.
func layOutBuffer(call *ir.Instr, fixed int) (extras []packed, fields []*ir.Type) {
	m, offset := call.Module(), uint64(0)
	for i := fixed; i < call.NumArgs(); i++ {
		t := call.Operand(i).Type()
		attr, byval := call.Attrs().Param(i).Get("byval")
		if !byval {
			attr, byval = call.Attrs().Param(i).Get("byref")
		}
		if byval {
			t = attr.Type
		}
		size, align := m.DataLayout.Size(t), m.DataLayout.Align(t)
		if gap := ir.AlignUp(offset, align) - offset; gap > 0 {
			fields = append(fields, m.ArrayType(gap, m.IntType(8)))
		}
		extras, fields = append(extras, packed{call.Operand(i), len(fields), byval, size, align}), append(fields, t)
		offset = ir.AlignUp(offset, align) + size
	}
	if len(fields) == 0 {
		fields = append(fields, m.ArrayType(1, m.IntType(8)))
	}
	return extras, fields
}

// packArguments puts the buffer in front of next.
func packArguments(r *passes.Run, call *ir.Instr, fixed int, next *ir.Instr) (buffer *ir.Instr) {
	if call.Op != ir.Call || call.Has(ir.MustTail) || len(call.CallInfo().Bundles) > 0 {
		r.Unsupported(call, "variadic call: only a plain call can have its arguments packed")
	}
	for i := fixed; i < call.NumArgs(); i++ {
		if call.HasArgAttr(i, "swifterror") {
			r.Unsupported(call, "extra argument of a variadic call that is swifterror")
		}
	}
	const reason = "to hold its extra arguments"
	m := r.Module
	extras, fields := layOutBuffer(call, fixed)
	if slices.ContainsFunc(fields, func(t *ir.Type) bool { return !t.IsSized() || t.IsScalable() }) {
		r.Unsupported(call, "extra argument of a variadic call that has no fixed size")
	}
	t := m.NewStruct(call.Func().Name() + ".vararg")
	t.SetBody(fields, true)
	buffer = inventedAt(next, call, reason).Alloca(t, "vararg_buffer")
	buffer.SetAlign(1)
	b := ir.Before(call).For(call, reason)
	b.CallIntrinsic(ir.LifetimeStart, m.Void(), "", buffer)
	for _, extra := range extras {
		buffer.SetAlign(max(buffer.Align(), extra.align))
		address := b.GEP(ir.InBounds|ir.NUSW|ir.NUW, t, "", buffer, m.Int(m.IntType(32), 0), m.Int(m.IntType(32), int64(extra.field)))
		if extra.byval {
			copyBytes(b, address, extra.align, extra.value, 1, extra.size)
		} else {
			b.Store(extra.value, address)
		}
	}
	args := append(call.Args()[:fixed], buffer)
	made := ir.Before(call).CallPointer(typeOfCall(call, args), call.Callee(), "", args...)
	info := call.CallInfo()
	info.Attrs.Params = info.Attrs.Params[:min(fixed, len(info.Attrs.Params))]
	made.SetCallInfo(info)
	made.SetFlags(call.Flags() &^ ir.Tail) // the callee reads the caller's stack
	for _, attachment := range call.Attachments() {
		made.Attach(attachment.Kind, attachment.Node)
	}
	b.CallIntrinsic(ir.LifetimeEnd, m.Void(), "", buffer)
	name := "call"
	if callee := ir.FuncOf(call.Callee()); callee != nil {
		name = label.Short(callee.Name())
	}
	codegen.Copy{Alloca: buffer, Name: name + ".args"}.Remark(r, "expand-variadics.buffer", passes.Line("call", made), passes.Count("count", len(extras), "extra argument"))
	if call.Type().IsVoid() {
		m.Journal.Replace(call, made)
		call.Erase()
	} else {
		made.TakeName(call)
		call.ReplaceWith(made)
	}
	return buffer
}

// lowerListOperation rewrites in if it works on a va_list. extra is nil unless the function was variadic.
func lowerListOperation(r *passes.Run, in *ir.Instr, extra *ir.Param) {
	m := r.Module
	switch {
	case in.Op == ir.VAArg:
		if !in.Type().IsSized() || in.Type().IsScalable() || !in.Operand(0).Type().IsPtr() {
			r.Unsupported(in, "va_arg of %s from %s", in.Type(), in.Operand(0).Type())
		}
		takeArgument(in)
		return
	case in.Intrinsic() == "llvm.va_start":
		if extra == nil {
			r.Fail(in, "llvm.va_start is called in a function that is not variadic")
		}
		m.Journal.Replace(in, ir.Before(in).Store(extra, in.Operand(0)))
	case in.Intrinsic() == "llvm.va_copy":
		copyBytes(ir.Before(in).For(in, "to copy the list, which is one pointer"), in.Operand(0), 1, in.Operand(1), 1, m.DataLayout.Size(m.Ptr()))
	case in.Intrinsic() != "llvm.va_end":
		return
	}
	in.Erase()
}

// takeArgument rounds the list's pointer up to the argument's alignment, and moves it past the argument.
func takeArgument(in *ir.Instr) {
	m, b := in.Module(), ir.Before(in).For(in, "to find the next argument in the buffer")
	offsetType, byteType := m.IntType(m.DataLayout.IndexBits(m.Ptr())), m.IntType(8)
	address := b.Load(m.Ptr(), in.Operand(0), "")
	if align := m.DataLayout.Align(in.Type()); align > 1 {
		negated := b.Binary(ir.Sub, m.Zero(offsetType), b.Cast(ir.PtrToInt, address, offsetType, ""), "")
		address = b.GEP(0, byteType, "", address, b.Binary(ir.And, negated, m.Int(offsetType, int64(align-1)), ""))
	}
	b.Store(b.GEP(0, byteType, "", address, m.Int(offsetType, int64(m.DataLayout.Size(in.Type())))), in.Operand(0))
	value := b.Load(in.Type(), address, "")
	value.TakeName(in)
	in.ReplaceWith(value)
}
