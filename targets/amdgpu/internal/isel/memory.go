package isel

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/abi"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// address is a place in memory.
type address struct {
	space  uint32
	base   value
	offset int64
	align  uint64
	// policy has the bits that send an access past the caches.
	policy int64
}

// The bits of a cache policy. On an atomic, coherent asks for the old value.
const (
	coherent       = 1
	deviceCoherent = 4
)

// mostOffset is the largest that every instruction can add to its address.
const mostOffset = 2047

func (s *selector) alloca(in *ir.Instr) {
	count := ir.IntOf(in.Operand(0))
	if count == nil || in.Block() != s.Func.Entry() {
		s.unsupported("alloca that is not of a fixed size and in the entry block, on AMDGPU")
	}
	if in.Type().AddrSpace != abi.Private {
		s.run.Fail(in, "an alloca on AMDGPU must be in address space 5")
	}
	const mostScratch = 1 << 17
	size := s.layout.Size(in.ElemType())
	if in.ElemType().IsScalable() || size > mostScratch || count.Uint64() > mostScratch || size*count.Uint64() > mostScratch {
		s.unsupported("alloca of more than %d bytes on AMDGPU", mostScratch)
	}
	s.allocas[in] = s.f.LowerAlloca(in, mir.DefaultObject, max(size*count.Uint64(), 1), max(in.Align(), 1))
}

func (s *selector) elementPointer(in *ir.Instr) value {
	if s.count(in.Type().Scalar()) > 2 {
		s.unsupported("getelementptr in address space %d", in.Type().Scalar().AddrSpace)
	}
	return s.elementwise(in, in.Operands(), func(_ *ir.Instr, x []value) value {
		pointer, t, fixed := x[0], in.ElemType(), int64(0)
		for i, index := range x[1:] {
			if i > 0 && t.Kind == ir.StructKind {
				fixed, t = fixed+int64(s.layout.Struct(t).Offsets[index[0].bits]), t.Fields[index[0].bits]
				continue
			}
			if i > 0 {
				t = t.Elem
			}
			size := int64(s.layout.Size(t))
			index = s.resize(index, in.Operand(i+1).Type().Scalar().Bits, 32*len(pointer), true)
			if n, known := index.constant(); known {
				fixed += n * size
			} else {
				pointer = s.arithmetic(add, pointer, s.arithmetic(mul, index, imm64(size)[:len(index)]))
			}
		}
		return s.arithmetic(add, pointer, imm64(fixed)[:len(pointer)])
	})
}

// aperture is the high word of the generic addresses of local or private memory.
func (s *selector) aperture(space uint32) word {
	name := "src_shared_base"
	if space == abi.Private {
		name = "src_private_base"
	}
	return wordsOf(s.result("S_MOV_B64", gcn.Scalar, 2, mir.Use(s.f.Module().Physical(name))))[1]
}

// castPointer keeps null null: that of local and private memory is -1.
func (s *selector) castPointer(p value, from, to uint32) value {
	wide := func(space uint32) bool { return space == abi.Flat || space == abi.Global || space == abi.Constant }
	switch {
	case wide(from) && wide(to):
		return p
	case from == abi.Flat && (to == abi.Local || to == abi.Private):
		return s.choose(s.compare(ir.EQ, p, imm64(0)), value{imm(-1)}, p[:1])
	case to == abi.Flat && (from == abi.Local || from == abi.Private):
		generic := value{p[0], s.aperture(from)}
		return s.choose(s.compare(ir.EQ, p, value{imm(-1)}), imm64(0), generic)
	}
	s.unsupported("cast from address space %d to %d", from, to)
	return nil
}

// addressIn is what an instruction accesses. Small constant steps from a pointer become the instruction's offset.
func (s *selector) addressIn(in *ir.Instr) address {
	pointer := in.Address()
	a := address{space: pointer.Type().AddrSpace, align: max(in.Align(), 1)}
	if a.space > abi.Private || a.space == 2 {
		s.unsupported("access to address space %d", a.space)
	}
	for {
		gep := ir.InstrOf(pointer, ir.GetElementPtr)
		// The hardware checks a private or generic base before it adds the offset, so that must be in the object too.
		if gep == nil || !gep.Has(ir.InBounds) && (a.space == abi.Private || a.space == abi.Flat) {
			break
		}
		step, known := s.layout.Offset(gep.ElemType(), gep.Operands()[1:])
		if !known || step < 0 || step > mostOffset-a.offset {
			break
		}
		pointer, a.offset = gep.Operand(0), a.offset+step
	}
	if a.base = s.get(pointer); in.Op == ir.Load && !in.IsSimple() {
		if a.policy = coherent; s.Generation == 10 {
			a.policy |= deviceCoherent
		}
	}
	return a
}

// piece is how many bytes the next access takes, of those that are left.
func (a address) piece(done, left int) int {
	both := a.align | uint64(done)
	align, most := int(min(both&-both, 16)), 16
	switch {
	case left < 4 || align < 4:
		return min(align, left, 2)
	case a.space == abi.Local:
		most = min(align, 8)
	case a.space == abi.Private:
		most = 4
	}
	return min(left&^3, most)
}

// rebase leaves room in the offset for an access so many bytes on.
func (s *selector) rebase(a *address, done int) {
	if step := a.offset + int64(done); step > mostOffset {
		a.base, a.offset = s.arithmetic(add, a.base, imm64(step)[:len(a.base)]), -int64(done)
	}
}

// access makes a load into data, which is then a definition, or a store of it.
func (s *selector) access(a *address, done, bytes int, data mir.Operand) {
	s.rebase(a, done)
	a.base = s.move(a.base, gcn.Vector)
	base, offset, policy := s.tuple(a.base, gcn.Vector), mir.Imm(a.offset+int64(done)), mir.Imm(a.policy)
	action, local, operands := "_STORE_", "DS_WRITE_B", []mir.Operand{base, data}
	size := dwords(bytes / 4)
	if bytes < 4 {
		size = [...]string{1: "BYTE", 2: "SHORT"}[bytes]
	}
	if data.IsDef() || a.space == abi.Private {
		operands = []mir.Operand{data, base}
	}
	if data.IsDef() {
		if action, local = "_LOAD_", "DS_READ_B"; bytes < 4 {
			size, local = "U"+size, "DS_READ_U"
		}
	}
	switch {
	case a.space == abi.Local:
		s.emit(local+strconv.Itoa(8*bytes)+"_gfx9", append(operands, offset, mir.Imm(0))...)
	case a.space == abi.Private && !s.FlatScratch:
		s.emit("BUFFER"+action+size+"_OFFEN", append(operands, mir.Use(s.physical(s.Resource)), mir.Imm(0), offset, policy, mir.Imm(0))...)
	default:
		s.emit(a.family()+action+size, append(operands, offset, policy)...)
	}
}

func (a address) family() string {
	switch a.space {
	case abi.Flat:
		return "FLAT"
	case abi.Private:
		return "SCRATCH"
	}
	return "GLOBAL"
}

func dwords(n int) string {
	if n > 1 {
		return "DWORDX" + strconv.Itoa(n)
	}
	return "DWORD"
}

// scalarLoad reads words through the scalar cache, which does not see what the kernel stores.
func (s *selector) scalarLoad(a address, words int, volatile bool) (image value) {
	for len(image) < words {
		n := 16
		for n > words-len(image) {
			n /= 2
		}
		s.rebase(&a, 4*len(image))
		r := s.result("S_LOAD_"+dwords(n)+"_IMM", gcn.Scalar, n, s.tuple(a.base, gcn.Scalar), mir.Imm(a.offset+int64(4*len(image))), mir.Imm(0))
		if image = append(image, wordsOf(r)...); volatile {
			s.build.Block().Last().Memory = "(volatile load (s" + strconv.Itoa(32*n) + "), addrspace 4)"
		}
	}
	return image
}

// isUnchanging reports whether nothing writes what a load reads while the kernel runs.
func (s *selector) isUnchanging(load *ir.Instr) bool {
	pointer := load.Address()
	if space := pointer.Type().AddrSpace; space != abi.Global || !load.IsSimple() {
		return space == abi.Constant && load.Atomic().Ordering == ir.NotAtomic
	}
	for gep := ir.InstrOf(pointer, ir.GetElementPtr); gep != nil; gep = ir.InstrOf(pointer, ir.GetElementPtr) {
		pointer = gep.Operand(0)
	}
	param, ok := pointer.(*ir.Param)
	return load.Attachments().Get("invariant.load") != nil || ok && s.Entry && param.Attrs().Has("noalias") && param.Attrs().Has("readonly")
}

func (s *selector) load(in *ir.Instr) value {
	if s.count(in.Type()) == 0 {
		return nil
	}
	a, size := s.addressIn(in), s.sizeOfAccess(in, in.Type())
	if a.base.isScalar() && a.align >= 4 && a.offset%4 == 0 && s.isUnchanging(in) {
		return s.unpack(in.Type(), s.scalarLoad(a, (size+3)/4, in.Has(ir.Volatile)), 0)
	}
	s.order(in, false)
	image := make(value, (size+3)/4)
	for done := 0; done < size; {
		bytes := a.piece(done, size-done)
		r := s.newReg(gcn.Vector, (bytes+3)/4)
		s.access(&a, done, bytes, mir.Def(r))
		for i, w := range wordsOf(r) {
			image[done/4+i] = s.alu(or, image[done/4+i], s.alu(shl, w, imm(int64(done%4*8))))
		}
		done += bytes
	}
	s.order(in, true)
	return s.unpack(in.Type(), image, 0)
}

func (s *selector) store(in *ir.Instr) {
	t := in.Operand(0).Type()
	if s.count(t) == 0 {
		return
	}
	image := s.pack(t, s.get(in.Operand(0)))
	a, size := s.addressIn(in), s.sizeOfAccess(in, t)
	s.order(in, false)
	for done := 0; done < size; {
		bytes := a.piece(done, size-done)
		data := append(value{s.alu(lshr, image[done/4], imm(int64(done%4*8)))}, image[done/4+1:(done+bytes+3)/4]...)
		s.access(&a, done, bytes, s.tuple(data, gcn.Vector))
		done += bytes
	}
}

func (s *selector) sizeOfAccess(in *ir.Instr, t *ir.Type) int {
	size := s.layout.StoreSize(t)
	if in.Atomic().Ordering != ir.NotAtomic && (size > 8 || in.Align() < size) {
		s.unsupported("atomic access that has more than 8 bytes or is not aligned, on AMDGPU")
	}
	return int(size)
}

// order keeps an atomic access apart from those before it or, if it is done, from those after it.
func (s *selector) order(in *ir.Instr, done bool) {
	a := in.Atomic()
	acquires := a.Ordering == ir.Acquire || a.Ordering >= ir.AcqRel || a.Failure >= ir.Acquire
	if done && acquires || !done && a.Ordering >= ir.Release {
		s.fence(a, done)
	}
}

// fence waits for every access so far. To acquire, it then empties the caches that others' stores do not reach.
func (s *selector) fence(a ir.Atomic, acquire bool) {
	scope := strings.TrimSuffix(a.Scope, "-one-as")
	if scope == "singlethread" || scope == "wavefront" {
		return
	}
	// Only gfx90a keeps the host's memory in its second cache.
	host := s.UnifiedVGPRs && (scope == "" || scope == "one-as")
	if host && a.Ordering >= ir.Release {
		s.emit("BUFFER_WBL2")
	}
	s.emit("S_WAITCNT", mir.Imm(code.Wait{}.Encode(s.Generation)))
	if s.Generation >= 10 {
		s.emit("S_WAITCNT_VSCNT", mir.Use(s.physical(gcn.Null)), mir.Imm(0))
	}
	switch {
	case !acquire || a.Ordering == ir.Release && a.Failure < ir.Acquire:
	case s.Generation >= 10:
		if s.emit("BUFFER_GL0_INV"); scope != "workgroup" {
			s.emit("BUFFER_GL1_INV")
		}
	case scope != "workgroup":
		if host {
			s.emit("BUFFER_INVL2")
		}
		s.emit("BUFFER_WBINVL1_VOL")
	}
}

// atomics has each operation's name for global memory, and for local memory with the kind of its data.
var atomics = [...][3]string{
	{"", "CMPSWAP", "CMPST_RTN_B"}, {"xchg", "SWAP", "WRXCHG_RTN_B"}, {"add", "ADD", "ADD_RTN_U"}, {"sub", "SUB", "SUB_RTN_U"},
	{"and", "AND", "AND_RTN_B"}, {"or", "OR", "OR_RTN_B"}, {"xor", "XOR", "XOR_RTN_B"},
	{"min", "SMIN", "MIN_RTN_I"}, {"max", "SMAX", "MAX_RTN_I"}, {"umin", "UMIN", "MIN_RTN_U"}, {"umax", "UMAX", "MAX_RTN_U"},
	{"uinc_wrap", "INC", "INC_RTN_U"}, {"udec_wrap", "DEC", "DEC_RTN_U"},
}

func (s *selector) atomic(in *ir.Instr) value {
	t, a := in.Operand(1).Type(), s.addressIn(in)
	var names [3]string
	for _, row := range atomics {
		if row[0] == in.Atomic().Operation {
			names = row
		}
	}
	if size := s.sizeOfAccess(in, t); names[1] == "" || size < 4 || t.IsVector() || a.space == abi.Private {
		s.unsupported("%s of %v in address space %d", strings.TrimSpace(in.Op.String()+" "+in.Atomic().Operation), t, a.space)
	}
	operand := s.get(in.Operand(1))
	data, n := []value{operand}, len(operand)
	if in.Op == ir.CmpXchg {
		switch fresh := s.get(in.Operand(2)); {
		case a.space != abi.Local:
			data = []value{append(fresh[:n:n], operand...)}
		default:
			data = append(data, fresh)
		}
	}
	operands := []mir.Operand{s.tuple(a.base, gcn.Vector)}
	for _, v := range data {
		operands = append(operands, s.tuple(v, gcn.Vector))
	}
	name, last := a.family()+"_ATOMIC_"+names[1]+strings.Repeat("_X2", n-1)+"_RTN", int64(coherent)
	if a.space == abi.Local {
		name, last = "DS_"+names[2]+sizeName(n)+"_gfx9", 0
	}
	s.order(in, false)
	old := wordsOf(s.result(name, gcn.Vector, n, append(operands, mir.Imm(a.offset), mir.Imm(last))...))
	if s.order(in, true); in.Op == ir.CmpXchg {
		return append(old, s.compare(ir.EQ, old, operand))
	}
	return old
}
