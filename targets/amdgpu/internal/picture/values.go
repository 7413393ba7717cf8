package picture

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// values finds the IR value that a machine instruction computes.
type values struct {
	layout *ir.DataLayout
	namer  *ir.Namer
	// bySpelled is nil until it is needed.
	bySpelled map[string]ir.Local
	// byID and byOrigin serve code that was selected here, and the others code that was read as MIR.
	// A key that several values share has nil.
	byID       map[int]ir.Local
	byOrigin   map[ir.Origin]ir.Local
	byLocation map[*ir.MDNode]ir.Local
	// loads has the words of every load, in the order of the text.
	loads map[address][]word
}

// word is 32 bits of a value. The zero word is not known.
type word struct {
	value ir.Local
	index int
}

// address is a pointer with its constant offsets taken off.
type address struct {
	base   ir.Value
	offset int64
}

func indexValues(f *ir.Func) *values {
	v := &values{
		layout: f.Module().DataLayout, namer: ir.NewNamer(f), byID: map[int]ir.Local{},
		byOrigin: map[ir.Origin]ir.Local{}, byLocation: map[*ir.MDNode]ir.Local{}, loads: map[address][]word{},
	}
	for _, param := range f.Params() {
		v.byID[param.ID()] = param
	}
	for in := range f.Instrs() {
		var value ir.Local
		if in.Type().IsSized() {
			value, v.byID[in.ID()] = in, in
		}
		_, sharesOrigin := v.byOrigin[in.Origin()]
		_, sharesLocation := v.byLocation[in.DebugLoc()]
		v.byOrigin[in.Origin()], v.byLocation[in.DebugLoc()] = unless(sharesOrigin, value), unless(sharesLocation, value)
		if in.Op == ir.Load {
			at := v.addressOf(in.Address())
			for i := range v.words(in) {
				v.loads[at] = append(v.loads[at], word{in, i})
				at.offset += 4
			}
		}
	}
	return v
}

// spelled finds a value by its name, with its %.
func (v *values) spelled(name string) ir.Local {
	if v.bySpelled == nil {
		v.bySpelled = map[string]ir.Local{}
		for _, value := range v.byID {
			v.bySpelled[v.namer.Value(value)] = value
		}
	}
	return v.bySpelled[name]
}

// pairAssembly goes by order, within each block that has as many statements as the IR's block of its name.
func pairAssembly(f *mir.Func) map[*mir.Instr]*ir.Instr {
	calls, statements := map[string][]*ir.Instr{}, map[string][]*mir.Instr{}
	for in := range f.IR.Instrs() {
		if in.Op == ir.Call && ir.ConstOf(in.Callee(), ir.AsmConst) != nil {
			calls[in.Block().Name()] = append(calls[in.Block().Name()], in)
		}
	}
	for in := range f.Instrs() {
		if in.Op == mir.InlineAsm {
			statements[in.Block().Name] = append(statements[in.Block().Name], in)
		}
	}
	pairs := map[*mir.Instr]*ir.Instr{}
	for block, list := range statements {
		mayMove := func(call *ir.Instr) bool { return !ir.ConstOf(call.Callee(), ir.AsmConst).Asm.SideEffect }
		if len(list) != len(calls[block]) || len(list) > 1 && slices.ContainsFunc(calls[block], mayMove) {
			continue
		}
		for i, in := range list {
			pairs[in] = calls[block][i]
		}
	}
	return pairs
}

func unless(shared bool, value ir.Local) ir.Local {
	if shared {
		return nil
	}
	return value
}

// widestTuple is the most registers that one operand has.
const widestTuple = 32

func (v *values) words(value ir.Value) int {
	if !value.Type().IsSized() {
		return 0
	}
	return int(min((v.layout.Size(value.Type())+3)/4, widestTuple))
}

func (v *values) addressOf(pointer ir.Value) address {
	var sum int64
	// The chain is cut short, since one in code that cannot be reached may be a ring.
	for range 16 {
		gep := ir.InstrOf(pointer, ir.GetElementPtr)
		if gep == nil {
			break
		}
		offset, known := v.layout.Offset(gep.ElemType(), gep.Operands()[1:])
		if !known {
			break
		}
		pointer, sum = gep.Operand(0), sum+offset
	}
	return address{pointer, sum}
}

// result is a word of the first result of an instruction, which has so many. assembly is its call, or nil.
func (v *values) result(in *mir.Instr, assembly *ir.Instr, index, width int) word {
	if at, ok := v.loadedFrom(in.Memory); ok {
		// One instruction may stand for several loads that lie side by side.
		at.offset += 4 * int64(index)
		return v.pick(v.loads[at], in)
	}
	value := v.byID[in.ID()]
	if value == nil {
		value = v.byOrigin[in.Origin()]
	}
	if assembly != nil && v.words(assembly) > 0 {
		value = assembly
	}
	if value == nil && in.DebugLoc != nil && !in.Op.Is(mir.MayLoad) {
		if value = v.byLocation[in.DebugLoc]; value != nil && v.words(value) != width {
			return word{}
		}
	}
	if value == nil {
		return word{}
	}
	return word{value, index}
}

// loadedFrom reads a memory operand such as "(load (s64) from %ir.p + 8, addrspace 4)".
func (v *values) loadedFrom(memory string) (address, bool) {
	_, rest, ok := strings.Cut(memory, " from %ir.")
	end := strings.IndexAny(rest, " ,)")
	if strings.HasPrefix(rest, `"`) {
		end = strings.IndexByte(rest[1:], '"') + 2
	}
	if !ok || end < 0 || v.spelled("%"+rest[:end]) == nil {
		return address{}, false
	}
	at := v.addressOf(v.spelled("%" + rest[:end]))
	if more, ok := strings.CutPrefix(rest[end:], " + "); ok {
		offset, _ := strconv.ParseInt(more[:max(strings.IndexAny(more, ",)"), 0)], 10, 64)
		at.offset += offset
	}
	return at, true
}

// pick chooses among the loads of one address by the debug location or else the block, and gives up if several fit.
func (v *values) pick(candidates []word, in *mir.Instr) word {
	const mostTried = 64
	if len(candidates) > mostTried {
		return word{}
	}
	var best word
	bestScore := -1
	for _, candidate := range candidates {
		load, score := ir.InstrOf(candidate.value, ir.Load), 0
		if in.DebugLoc != nil && load.DebugLoc() == in.DebugLoc {
			score += 2
		}
		if load.Block().Name() == in.Block().Name {
			score++
		}
		if score > bestScore {
			best, bestScore = candidate, score
		} else if score == bestScore {
			best = word{}
		}
	}
	return best
}

// refine goes from a vector to the element that a word is in, and through casts, until it finds a variable.
// LLVM joins neighbouring loads into one of a vector, and the names stay with the elements.
func (v *values) refine(w word) word {
	const mostUsers = 64
	if ir.InstrOf(w.value, ir.Load) == nil || w.value.Name() != "" {
		return w
	}
	for range 4 {
		if variableOf(w.value) != nil || w.value.NumUses() > mostUsers {
			break
		}
		next := w
		for _, user := range w.value.Users() {
			switch size := v.words(user); {
			case user.Op == ir.ExtractElement && ir.IntOf(user.Operand(1)) != nil && v.layout.Size(user.Type())%4 == 0:
				if ir.IntOf(user.Operand(1)).Uint64() == uint64(w.index/size) {
					next = word{user, w.index % size}
				}
			case (user.Op == ir.BitCast || user.Op == ir.IntToPtr) && w.value.NumUses() == 1:
				next = word{user, w.index}
			}
		}
		w = next
	}
	return w
}

// variableOf is the source variable that has just this value, or nil. It prefers one that was not inlined.
func variableOf(value ir.Local) (variable *ir.MDNode) {
	for _, record := range value.DebugUsers() {
		data := record.Data()
		// For AMDGPU, clang ends each expression with the variable's address space.
		words := data.Expression.Words
		whole := len(words) == 0 || len(words) == 4 && words[3] == "DW_OP_xderef"
		if whole && data.Variable.Text("name") != "" && (variable == nil || data.DebugLoc.Node("inlinedAt") == nil) {
			variable = data.Variable
			if data.DebugLoc.Node("inlinedAt") == nil {
				break
			}
		}
	}
	return variable
}

// name is the source's, else the IR's.
func (v *values) name(value ir.Local) string {
	if variable := variableOf(value); variable != nil {
		return variable.Text("name")
	}
	if value.Name() == "" {
		return v.namer.Value(value)
	}
	// A kernel's argument is loaded under a name of this form.
	if stem, ok := strings.CutSuffix(value.Name(), ".load"); ok && v.spelled(ir.Spell('%', stem)) != nil {
		return stem
	}
	return value.Name()
}
