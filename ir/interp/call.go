package interp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

// builtin is an intrinsic or a library function.
type builtin func(c call) value

// call is what a builtin is given.
type call struct {
	*machine
	in   *ir.Instr
	args []value
}

// arg is an argument that must not be poison. A module may declare a library function with too few.
func (c call) arg(i int) value {
	if i >= len(c.args) {
		c.undefined("a call of a library function has too few arguments")
	}
	if c.args[i].isPoison() {
		c.poisoned(c.args[i], "an argument of a library function")
	}
	return c.args[i]
}

func (c call) argType(i int) *ir.Type { return c.in.Operand(i).Type() }

// call carries out a call op, whose last operand is the callee.
func (m *machine) call(o *op, operands []value) {
	in, target := o.in, operands[len(operands)-1]
	m.need(target, "the function that is called")
	code := target.object()
	if code != nil && code.kind == externalObject {
		m.unsupported("call through %s, which is defined in another module", code)
	}
	if code == nil || code.function == nil || code.base != target.bits {
		m.undefined("a call goes to an address where there is no function")
	}
	callee, args := code.function, operands[:in.NumArgs()]
	if in.ElemType() != callee.source.Type() {
		m.checkSignature(in, callee.source)
	}
	for i, arg := range args {
		if poison, ok := firstPoison(arg); ok && in.HasArgAttr(i, "noundef") {
			m.poisoned(poison, "a noundef argument of "+callee.source.String())
		}
	}
	if !callee.source.HasBody() {
		if callee.builtin == nil {
			callee.builtin = m.findBuiltin(callee.source)
		}
		m.deliver(callee.builtin(call{m, in, args}))
		return
	}
	if in.Has(ir.MustTail) {
		m.replaceFrame(callee, in, args)
	} else {
		m.enter(callee, in, args)
	}
}

// checkSignature allows what old C does: calls without a prototype, and results that are ignored.
func (m *machine) checkSignature(in *ir.Instr, callee *ir.Func) {
	t := callee.Type()
	fits := in.NumArgs() >= len(t.Fields) && (in.Type() == t.Elem || in.Type().IsVoid())
	for i := 0; fits && i < len(t.Fields); i++ {
		fits = in.Operand(i).Type() == t.Fields[i]
	}
	if !fits {
		m.undefined("%s has the type %s, but is called as %s", callee, t, in.ElemType())
	}
}

func (m *machine) findBuiltin(f *ir.Func) builtin {
	name := f.Name()
	for _, find := range []func(*ir.Func) builtin{intrinsic, workItemFunction, libraryFunction, mathsFunction} {
		if found := find(f); found != nil {
			return found
		}
	}
	switch {
	case strings.HasPrefix(name, "llvm.coro."):
		m.stop(Unsupported, "unsupported call of "+f.String()+": a coroutine can run only once it is lowered",
			"Run it after coro-early, coro-split and coro-cleanup.")
	case name == "__cxa_allocate_exception", name == "__cxa_throw", name == "__cxa_rethrow", name == "_Unwind_RaiseException":
		m.unsupported("exception: the program throws, and the interpreter does not unwind")
	case strings.HasPrefix(name, "llvm."):
		m.unsupported("intrinsic %s", f)
	}
	m.unsupported("call of %s, which has no body here and is not in the interpreter's library", f)
	return nil
}

// enter pushes a frame. in is nil if the interpreter itself calls.
func (m *machine) enter(callee *function, in *ir.Instr, args []value) {
	if callee.code == nil {
		m.translate(callee)
	}
	m.spend(callee.entryCost)
	m.reserve(callee.frameBytes)
	t, params := m.thread, callee.source.Params()
	f := frame{function: callee, slotBase: len(t.slots), stackBase: len(t.stack)}
	t.slots = slices.Grow(t.slots, callee.slots)[:f.slotBase+callee.slots]
	for i := range params {
		t.slots[f.slotBase+i] = args[i]
	}
	for _, param := range callee.byval {
		own := m.push(param, param.Type(), m.layout.Size(pointee(param)), 64).pointer()
		m.move(own, args[param.Index()], m.layout.StoreSize(pointee(param)), false)
		t.slots[f.slotBase+param.Index()] = own
	}
	if callee.source.Type().Variadic {
		f.varargs = m.packVarargs(in, args, len(params))
	}
	t.frames = append(t.frames, f)
}

// replaceFrame is a musttail call. The new frame is made first, since byval arguments may lie in the old one.
func (m *machine) replaceFrame(callee *function, in *ir.Instr, args []value) {
	t := m.thread
	old := *t.top()
	if old.varargs != nil {
		m.unsupported("musttail call that passes on variable arguments")
	}
	m.enter(callee, in, args)
	made := *t.top()
	for _, o := range t.stack[old.stackBase:made.stackBase] {
		m.release(o, nil)
	}
	m.used -= old.function.frameBytes
	t.stack = slices.Delete(t.stack, old.stackBase, made.stackBase)
	copy(t.slots[old.slotBase:], t.slots[made.slotBase:made.slotBase+len(callee.source.Params())])
	t.slots, t.frames = t.slots[:old.slotBase+callee.slots], t.frames[:len(t.frames)-1]
	made.slotBase, made.stackBase = old.slotBase, old.stackBase
	*t.top() = made
}

// leave carries out a ret.
func (m *machine) leave(o *op, operands []value) {
	t := m.thread
	f := t.top()
	var result value
	if len(operands) > 0 {
		result = operands[0]
	}
	if poison, ok := firstPoison(result); ok && o.in.Func().Attrs().Ret.Has("noundef") {
		m.poisoned(poison, "the noundef result of "+o.in.Func().String())
	}
	m.popTo(f.stackBase)
	m.used -= f.function.frameBytes
	t.slots, t.frames = t.slots[:f.slotBase], t.frames[:len(t.frames)-1]
	if len(t.frames) == 0 {
		t.result = result
	} else {
		m.deliver(result)
	}
}

// deliver ends the call that the innermost frame is at.
func (m *machine) deliver(result value) {
	f, r := m.thread.top(), m.thread.registers()
	r.slots[f.current.result] = result
	if f.current.opcode == ir.Invoke {
		m.follow(&f.current.edges[0], f, &r)
	}
}

// callAlone runs a function to its end on a thread of its own.
func (m *machine) callAlone(target value, args ...value) {
	m.thread = &thread{}
	code := target.object()
	if code != nil && code.function != nil && code.function.source.Name() == endStreams {
		return
	}
	if code == nil || code.function == nil || !code.function.source.HasBody() {
		m.unsupported("constructor or exit handler that has no body here")
	}
	params := code.function.source.Params()
	if len(params) > len(args) || len(params) > 0 && !params[0].Type().IsPtr() {
		m.unsupported("constructor or exit handler with the parameters of %s", code.function.source)
	}
	m.enter(code.function, nil, args)
	m.resume()
}

// runList calls the functions of llvm.global_ctors or llvm.global_dtors by their priorities.
func (m *machine) runList(name string, backwards bool) {
	list := m.module.Lookup(name)
	if list == nil || list.Init == nil || list.ValueType.Kind != ir.ArrayKind || list.ValueType.Elem.NumMembers() < 2 {
		return
	}
	entries := slices.Clone(m.constant(list.Init).members())
	slices.SortStableFunc(entries, func(a, b value) int { return cmp.Compare(a.members()[0].bits, b.members()[0].bits) })
	if backwards {
		slices.Reverse(entries)
	}
	for _, entry := range entries {
		if target := entry.members()[1]; target.bits != 0 {
			m.callAlone(target)
		}
	}
}

type exitHandler struct{ function, argument value }

func (m *machine) runExitHandlers() {
	for len(m.atExit) > 0 {
		last := m.atExit[len(m.atExit)-1]
		m.atExit = m.atExit[:len(m.atExit)-1]
		m.callAlone(last.function, last.argument)
	}
	m.runList("llvm.global_dtors", true)
}
