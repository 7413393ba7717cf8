package ir

// CallConv is a calling convention as it is written, such as "fastcc" or "cc99". That of C is empty.
type CallConv string

// FastCC is the convention of the functions that a C++ coroutine is split into.
const FastCC CallConv = "fastcc"

// CallInfo is what a call, invoke or callbr has besides its operands.
type CallInfo struct {
	CallConv CallConv
	Attrs    Attrs
	Bundles  []Bundle
}

// Bundle is an operand bundle. Its inputs are the operands from Start up to End.
type Bundle struct {
	Tag        string
	Start, End int
}

// CallInfo is the zero value for what is not a call.
func (in *Instr) CallInfo() CallInfo {
	if in.rare == nil {
		return CallInfo{}
	}
	return in.rare.call
}

// SetCallInfo describes a call.
func (in *Instr) SetCallInfo(info CallInfo) {
	in.rare = &rareData{call: info}
	in.fn.Touch()
}

// Attrs are those written on a call, without its callee's.
func (in *Instr) Attrs() Attrs {
	if in.rare == nil {
		return Attrs{}
	}
	return in.rare.call.Attrs
}

// SetAttrs replaces a call's attributes.
func (in *Instr) SetAttrs(attrs Attrs) {
	if info := in.CallInfo(); !info.Attrs.equal(attrs) {
		info.Attrs = attrs
		in.SetCallInfo(info)
	}
}

// SetCallConv changes a call's convention.
func (in *Instr) SetCallConv(conv CallConv) {
	info := in.CallInfo()
	info.CallConv = conv
	in.SetCallInfo(info)
}

// Callee is the value that is called.
func (in *Instr) Callee() Value { return in.Operand(len(in.operands) - 1) }

// SetCallee changes what is called, but not the call's function type.
func (in *Instr) SetCallee(callee Value) { in.SetOperand(len(in.operands)-1, callee) }

// CalledFunc is the function that in calls directly and with the right type, or nil.
func (in *Instr) CalledFunc() *Func {
	if !in.Op.IsCall() || len(in.operands) == 0 {
		return nil
	}
	if g, ok := in.Callee().(*Global); ok && g.ValueType == in.elemType {
		return g.fn
	}
	return nil
}

// Intrinsic is the name of the intrinsic that in calls, without type suffixes, such as
// "llvm.memcpy". It is empty for any other instruction.
func (in *Instr) Intrinsic() string {
	if f := in.CalledFunc(); f != nil {
		return f.intrinsic
	}
	return ""
}

// IntrinsicCall is v if it is a call of the named intrinsic, and otherwise nil.
func IntrinsicCall(v Value, name string) *Instr {
	if in, ok := v.(*Instr); ok && in.Intrinsic() == name {
		return in
	}
	return nil
}

// The intrinsics that mark where an alloca's memory is in use.
const (
	LifetimeStart = "llvm.lifetime.start"
	LifetimeEnd   = "llvm.lifetime.end"
)

// IsLifetimeMarker reports whether in calls LifetimeStart or LifetimeEnd.
func (in *Instr) IsLifetimeMarker() bool {
	name := in.Intrinsic()
	return name == LifetimeStart || name == LifetimeEnd
}

// NumArgs counts a call's arguments, which are its first operands.
func (in *Instr) NumArgs() int {
	if in.rare != nil && len(in.rare.call.Bundles) > 0 {
		return in.rare.call.Bundles[0].Start
	}
	return len(in.operands) - 1
}

// Args is a new list of a call's arguments.
func (in *Instr) Args() []Value { return in.operandRange(0, in.NumArgs()) }

// BundleInputs are the inputs of the first operand bundle with a tag.
func (in *Instr) BundleInputs(tag string) ([]Value, bool) {
	for _, bundle := range in.CallInfo().Bundles {
		if bundle.Tag == tag {
			return in.operandRange(bundle.Start, bundle.End), true
		}
	}
	return nil, false
}

// HasFnAttr reports whether a call or its callee has a function attribute. As in LLVM, the callee may be of another type.
func (in *Instr) HasFnAttr(name string) bool {
	if !in.Op.IsCall() || len(in.operands) == 0 {
		return false
	}
	callee := FuncOf(in.Callee())
	return in.Attrs().Fn.Has(name) || callee != nil && callee.attrs.Fn.Has(name)
}

// ArgAttr finds an attribute of an argument, on the call or else on its callee.
func (in *Instr) ArgAttr(i int, name string) (Attr, bool) {
	attr, ok := in.Attrs().Param(i).Get(name)
	if callee := in.CalledFunc(); !ok && callee != nil {
		return callee.attrs.Param(i).Get(name)
	}
	return attr, ok
}

// HasArgAttr reports whether ArgAttr finds the attribute.
func (in *Instr) HasArgAttr(i int, name string) bool {
	_, ok := in.ArgAttr(i, name)
	return ok
}

// MayCapture reports whether the callee may keep anything of the pointer that is argument i.
func (in *Instr) MayCapture(i int) bool {
	if in.HasArgAttr(i, "byval") {
		return false
	}
	captured := in.Attrs().Param(i).Captures()
	if callee := in.CalledFunc(); callee != nil {
		captured &= callee.attrs.Param(i).Captures()
	}
	return captured != 0
}
