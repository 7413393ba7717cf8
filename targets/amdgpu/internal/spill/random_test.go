package spill_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// sample is a random function: its line of IR and its YAML document.
type sample struct{ ir, document string }

func fileOf(samples ...sample) []byte {
	var ir, documents strings.Builder
	for _, s := range samples {
		ir.WriteString("  " + s.ir + "\n")
		documents.WriteString("---\n" + s.document + "...\n")
	}
	return []byte("--- |\n  declare void @callee()\n" + ir.String() + metadata + "...\n" + documents.String())
}

const metadata = `  !llvm.dbg.cu = !{!3}
  !llvm.module.flags = !{!5}
  !0 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !3)
  !1 = !DILocation(line: 1, scope: !0)
  !2 = !DILocalVariable(name: "v", arg: 1, scope: !0)
  !3 = distinct !DICompileUnit(language: DW_LANG_C99, file: !4)
  !4 = !DIFile(filename: "f.c", directory: "")
  !5 = !{i32 2, !"Debug Info Version", i32 3}
`

type generator struct {
	*rand.Rand
	gcn.Subtarget
	kernel, calls bool
	stack         []string
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) object(format string, args ...any) string {
	g.stack = append(g.stack, fmt.Sprintf("  - { id: %d, %s }\n", len(g.stack), fmt.Sprintf(format, args...)))
	return fmt.Sprintf("%%stack.%d", len(g.stack)-1)
}

func (g *generator) tuple(bank gcn.Bank, from, to int) gcn.Reg {
	width := pick(g, 1, 1, 2, 2, 3, 4, 5, 8, 11, 16, 32)
	for width > to-from {
		width = pick(g, 1, 2, 4)
	}
	return gcn.Tuple(bank, from+g.IntN(to-from-width+1)/4*4, width)
}

// spill gives the two pseudo-instructions for a register, with a slot of their own.
func (g *generator) spill(r gcn.Reg) (save, restore string) {
	bank, stack, tail := "S", ", stack-id: sgpr-spill", "implicit $exec, implicit $sgpr32"
	if r.IsVector() {
		bank, stack, tail = "V", "", "$sgpr32, 0, implicit $exec"
	}
	slot := g.object("type: spill-slot, size: %d, alignment: 4%s", 4*r.Width(), stack)
	stem := fmt.Sprint("SI_SPILL_", bank, 32*r.Width())
	return fmt.Sprintf("%s_SAVE $%v, %s, %s :: (store (s32))", stem, r, slot, tail),
		fmt.Sprintf("$%v = %s_RESTORE %s, %s :: (load (s32))", r, stem, slot, tail)
}

func (g *generator) call() string {
	g.calls = true
	return "dead $sgpr30_sgpr31 = SI_CALL undef $sgpr4_sgpr5, @callee, " + g.CallMask().Text
}

func (g *generator) finish(name, attributes, info string, blocks ...[]string) sample {
	conv, end := "", "SI_RETURN"
	if g.kernel {
		conv, end = "amdgpu_kernel ", "S_ENDPGM 0"
	}
	body := ""
	for i, block := range blocks {
		body += fmt.Sprintf("  bb.%d:\n    %s\n", i, strings.ReplaceAll(strings.Join(block, "\n    "), "END", end))
	}
	return sample{
		ir: fmt.Sprintf("define %svoid @%s() %s { ret void }", conv, name, attributes),
		document: fmt.Sprintf("name: %s\ntracksRegLiveness: true\nframeInfo: { adjustsStack: %t, hasCalls: %[2]t }\nstack:\n%s"+
			"machineFunctionInfo:\n  isEntryFunction: %t\n  hasSpilledSGPRs: true\n  stackPtrOffsetReg: $sgpr32\n  frameOffsetReg: $sgpr33\n%sbody: |\n%s",
			name, g.calls, strings.Join(g.stack, ""), g.kernel, info, body),
	}
}

// forLanes spills in the blocks of a loop with a diamond in it, and writes callee-saved registers.
// Where those go shows the budget of VGPRs, which has many attributes to follow.
func (g *generator) forLanes(name string) sample {
	blocks := make([][]string, 5)
	add := func(lines ...string) {
		i := g.IntN(len(blocks))
		blocks[i] = append(blocks[i], lines...)
	}
	for range g.IntN(8) {
		r := g.tuple(gcn.Scalar, 36, 96)
		save, restore := g.spill(r)
		add(fmt.Sprintf("S_NOP 0, implicit-def $%v", r), save)
		add(restore)
	}
	add(fmt.Sprintf("$sgpr%d = S_MOV_B32 0", 28+g.IntN(24)), fmt.Sprintf("$vgpr%d = IMPLICIT_DEF", pick(g, 0, 23, 63, 127, 255)))
	if g.chance(30) {
		add(g.call())
	}
	const branch = "S_CBRANCH_SCC1 %%bb.%d, implicit undef $scc"
	for i, ending := range []string{"S_BRANCH %bb.1", fmt.Sprintf(branch, 3), "S_BRANCH %bb.4", fmt.Sprintf(branch, 1), "END"} {
		blocks[i] = append(blocks[i], ending)
	}
	attributes := pick(g, "", `"amdgpu-flat-work-group-size"="1,64"`, `"amdgpu-flat-work-group-size"="192,320"`, `"amdgpu-flat-work-group-size"="768,768"`) +
		pick(g, "", "", ` "amdgpu-waves-per-eu"="2,2"`, ` "amdgpu-waves-per-eu"="5"`, ` "amdgpu-waves-per-eu"="8,8"`, ` "amdgpu-lds-size"="20000"`) +
		pick(g, "", "", ` "amdgpu-num-vgpr"="24"`, ` "amdgpu-num-vgpr"="100"`) + pick(g, "", "", ` "amdgpu-agpr-alloc"="0"`, ` "amdgpu-agpr-alloc"="18"`)
	return g.finish(name, attributes, "", blocks...)
}

// addressUse is an instruction with the address of an object. It may write s28 and v7.
func (g *generator) addressUse(object string) string {
	const exec, scc = ", implicit $exec", ", implicit-def dead $scc"
	uses := []string{
		"$vgpr7 = V_MOV_B32_e32 @" + exec, "$sgpr28 = S_MOV_B32 @", "$vgpr7 = V_OR_B32_e32 @, $vgpr7" + exec,
		"$vgpr7 = V_ADD_U32_e32 @, $vgpr7" + exec, "$vgpr7 = V_ADD_U32_e64 8, @, 0" + exec, "$vgpr7 = V_ADD_U32_e64 @, $vgpr7, 0" + exec,
		"$vgpr7 = V_LSHL_ADD_U32_e64 $vgpr7, 2, @" + exec,
		"$sgpr28 = S_ADD_I32 @, 12" + scc, "$sgpr28 = S_ADD_I32 $sgpr28, @" + scc, "$sgpr28 = S_OR_B32 @, 1" + scc,
	}
	if g.FlatScratch {
		const flat = exec + ", implicit $flat_scr"
		uses = append(uses, "$vgpr7 = SCRATCH_LOAD_DWORD_SADDR @, 4, 0"+flat, "SCRATCH_STORE_DWORD_SADDR $vgpr7, @, 0, 0"+flat)
	} else {
		const rest = ", undef $sgpr0_sgpr1_sgpr2_sgpr3, 0, 8, 0, 0" + exec
		uses = append(uses, "$vgpr7 = BUFFER_LOAD_DWORD_OFFEN @"+rest, "BUFFER_STORE_SHORT_OFFEN $vgpr7, @"+rest)
	}
	return strings.Replace(pick(g, uses...), "@", object, 1)
}

// forMemory has spills of both kinds and addresses of objects, with few or many registers live across them.
func (g *generator) forMemory(name string) sample {
	live := []gcn.Reg{gcn.SGPR(28), gcn.VGPR(7)}
	for n := range pick(g, 0, 9, 27, 30, 104, 104) {
		if n >= 4 && n != 32 && n != 33 {
			live = append(live, gcn.SGPR(n))
		}
	}
	if g.chance(40) {
		live = append(live, gcn.VCC, pick(g, gcn.VCCLo, gcn.VCCHi))
	}
	for n := range pick(g, 0, 3, 48) {
		live = append(live, gcn.VGPR(n))
	}
	var code, restores []string
	var objects []string
	for range g.IntN(3) {
		objects = append(objects, g.object("size: %d, alignment: %d", pick(g, 4, 20, 100, 2040, 4090, 9000), pick(g, 4, 4, 4, 16, 64)))
	}
	spilled := []gcn.Reg{g.tuple(gcn.Scalar, 36, 96)}
	if g.chance(50) {
		spilled = append(spilled, g.tuple(gcn.Vector, 8, 48))
	}
	for _, r := range spilled {
		save, restore := g.spill(r)
		code, restores = append(code, fmt.Sprintf("S_NOP 0, implicit-def $%v", r), save), append(restores, restore)
	}
	code = append(code, restores...)
	if g.chance(25) {
		code = slices.Concat([]string{"S_CMP_EQ_U32 0, 1, implicit-def $scc"}, code, []string{"S_NOP 0, implicit $scc"})
	}
	for _, object := range objects {
		if use := g.addressUse(object); g.Generation >= 9 && !strings.Contains(use, "$scc") {
			code = slices.Insert(code, 1, use)
		} else if g.Generation >= 9 {
			code = append(code, use)
		}
	}
	if g.chance(30) {
		place := pick(g, "$vgpr0, $noreg", "$sgpr4, $noreg", "%stack.0, 0", "%stack.0, $noreg")
		code = slices.Insert(code, pick(g, 0, len(code)), "DBG_VALUE "+place+", !2, !DIExpression(), debug-location !1")
	}
	names := make([]string, len(live))
	for i, r := range live {
		names[i] = "$" + r.String()
	}
	code = slices.Concat([]string{"liveins: " + strings.Join(names, ", ")}, code, []string{"S_NOP 0, implicit " + strings.Join(names, ", implicit ")})
	if g.chance(30) {
		code = append(code, "ADJCALLSTACKUP 8, 0, implicit-def dead $scc", g.call(), "ADJCALLSTACKDOWN 8, 0, implicit-def dead $scc")
	}
	info := "  scratchRSrcReg: $sgpr0_sgpr1_sgpr2_sgpr3\n"
	if g.kernel {
		info = fmt.Sprintf("  scratchRSrcReg: $%v\n  argumentInfo:\n    privateSegmentBuffer: { reg: $sgpr0_sgpr1_sgpr2_sgpr3 }\n"+
			"    flatScratchInit: { reg: $sgpr4_sgpr5 }\n    privateSegmentWaveByteOffset: { reg: $sgpr%d }\n", gcn.Tuple(gcn.Scalar, pick(g, 96, 100), 4), pick(g, 6, 9))
	}
	if g.chance(30) {
		vgpr := pick(g, 20, 47)
		slot := g.object("type: spill-slot, size: 4, alignment: 4")
		info += fmt.Sprintf("  wwmReservedRegs: [ $vgpr%d, $vgpr46 ]\n  sgprForEXECCopy: $%v\n", vgpr, gcn.Tuple(gcn.Scalar, 94, g.MaskWidth()))
		code = slices.Insert(code, 2, fmt.Sprintf("SI_SPILL_WWM_V32_SAVE $vgpr%d, %s, $sgpr32, 0, implicit $exec :: (store (s32))", vgpr, slot))
	}
	attributes := `"amdgpu-num-vgpr"="48"` + pick(g, "", "", "", ` "frame-pointer"="all"`, ` noreturn`)
	return g.finish(name, attributes, info, append(code, "END"))
}
