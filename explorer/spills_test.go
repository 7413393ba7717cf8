package explorer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// spillsOf lowers the spills in a body of MIR, for which the IR has loads and there are two slots of two words.
func spillsOf(t *testing.T, body string) *passes.Spills {
	t.Helper()
	text := `--- |
  target triple = "amdgcn-amd-amdhsa"
  define amdgpu_kernel void @k(ptr addrspace(4) %p) #0 !dbg !3 {
    %1 = load <2 x i64>, ptr addrspace(4) %p
    %second = extractelement <2 x i64> %1, i32 1
    %q = getelementptr i8, ptr addrspace(4) %p, i64 16
    %low = load i32, ptr addrspace(4) %q
    %"r r" = getelementptr i32, ptr addrspace(4) %q, i64 1
    %2 = load i32, ptr addrspace(4) %"r r"
      #dbg_value(i32 %2, !4, !DIExpression(DW_OP_constu, 5, DW_OP_swap, DW_OP_xderef), !5)
    %sum = add i64 %second, 1, !dbg !5
    %made = call i64 asm sideeffect "", "=s"()
    ret void
  }
  attributes #0 = { "amdgpu-num-sgpr"="14" "target-cpu"="gfx1100" }
  !llvm.dbg.cu = !{!0}
  !llvm.module.flags = !{!2}
  !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
  !1 = !DIFile(filename: "k.c", directory: "")
  !2 = !{i32 2, !"Debug Info Version", i32 3}
  !3 = distinct !DISubprogram(name: "k", unit: !0, spFlags: DISPFlagDefinition)
  !4 = !DILocalVariable(name: "high", scope: !3, file: !1, line: 2)
  !5 = !DILocation(line: 3, scope: !3)
...
---
name: k
stack:
  - { id: 0, type: spill-slot, size: 8, alignment: 4, stack-id: sgpr-spill }
  - { id: 1, type: spill-slot, size: 8, alignment: 4, stack-id: sgpr-spill }
machineFunctionInfo: { isEntryFunction: true, hasSpilledSGPRs: true, argumentInfo: { kernargSegmentPtr: { reg: '$sgpr4_sgpr5' } } }
body: |
  bb.0:
    ` + strings.NewReplacer("; ", "\n    ", "SAVE", "SI_SPILL_S64_SAVE", "RESTORE", "SI_SPILL_S64_RESTORE",
		"s01", "$sgpr0_sgpr1", "s23", "$sgpr2_sgpr3", "s45", "$sgpr4_sgpr5", "LOAD ", "S_LOAD_DWORDX2_IMM $sgpr4_sgpr5, 0, 0 :: (load (s64) from ").Replace(body) + "\n    S_ENDPGM 0\n"
	explanation := explorer.NewEngine().Explain(explorer.RunRequest{Pipeline: "si-lower-sgpr-spills"}, []byte(text))
	if explanation.Error != nil {
		t.Fatal(explanation.Error.Report(body))
	}
	return explanation.Layouts[0].Spills
}

func TestLanesOfMIRAreNamedForTheirValues(t *testing.T) {
	const loop = "s01 = LOAD %ir.p + 8); bb.1:; successors: %bb.1, %bb.2; SAVE s01, %stack.0; "
	for body, want := range map[string]string{
		"s01 = LOAD %ir.q); SAVE s01, %stack.0":     "low, high",
		`s01 = LOAD %ir."r r"); SAVE s01, %stack.0`: "high, high | ?",
		"$sgpr0_sgpr1_sgpr2_sgpr3 = S_LOAD_DWORDX4_IMM s45, 0, 0 :: (load (s128) from %ir.p, align 8); SAVE s23, %stack.0": "second, second",
		"s01 = LOAD %ir.q); $sgpr2 = COPY $sgpr1; $sgpr3 = S_MOV_B32 $sgpr0; SAVE s23, %stack.0":                           "high, low",
		"s01 = LOAD %ir.q); SAVE s01, %stack.0; s23 = RESTORE %stack.0; SAVE s23, %stack.1":                                "low, high, low, high",
		"s01 = LOAD %ir.q); SAVE s01, %stack.0; SAVE s45, %stack.0":                                                        "low | kernargSegmentPtr, high | kernargSegmentPtr",
		"s01 = LOAD %ir.q); s01 = S_NOT_B64 s01; SAVE s01, %stack.0":                                                       "%stack.0, %stack.0",
		"s01 = S_ADD_U64 s45, 1, debug-location !5; SAVE s01, %stack.0":                                                    "sum, sum",
		`INLINEASM &"", 1 /* sideeffect */, 10 /* regdef */, def s01; SAVE s01, %stack.0`:                                  "made, made",
		loop + "S_CBRANCH_SCC0 %bb.1, implicit $scc; bb.2:":                                                                "second, second",
		loop + "s01 = S_NOT_B64 s01; S_CBRANCH_SCC0 %bb.1, implicit $scc; bb.2:":                                           "%stack.0, %stack.0",
	} {
		var names []string
		for _, value := range spillsOf(t, body).Values {
			for _, lane := range value.Lanes {
				names = append(names, lane.Name)
			}
		}
		if got := strings.Join(names, ", "); got != want {
			t.Errorf("%s\n gives %q, want %q", body, got, want)
		}
	}
}

func TestPressureCountsEachValueOnce(t *testing.T) {
	spills := spillsOf(t, "s01 = LOAD %ir.q); SAVE s01, %stack.0; s23 = LOAD %ir.p + 8); S_NOP 0, implicit s23; "+
		"s01 = RESTORE %stack.0; S_NOP 0, implicit s01; s01 = RESTORE %stack.0; S_NOP 0, implicit s01")
	// The second instruction defines the VGPR of the lanes, and each store and reload is two.
	sgprs := spills.SGPRs
	if diff := cmp.Diff([]int{4, 4, 2, 2, 2, 0, 2, 2, 0, 2, 2, 0, 0}, sgprs.Held); diff != "" {
		t.Errorf("in registers (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]int{0, 0, 2, 2, 2, 2, 0, 0, 2, 0, 0, 0, 0}, sgprs.Spilled); diff != "" {
		t.Errorf("spilled (-want +got):\n%s", diff)
	}
	var live []string
	for _, value := range sgprs.AtPeak {
		live = append(live, value.Name+" in "+value.Place)
	}
	if want := []string{"low in s0", "high in s1", "kernargSegmentPtr in s[4:5]"}; !slices.Equal(live, want) {
		t.Errorf("at the peak: %q, want %q", live, want)
	}
}

func TestTheCauseOfASpill(t *testing.T) {
	for between, want := range map[string]string{
		"S_NOP 0, implicit-def $sgpr0_sgpr1_sgpr2_sgpr3_sgpr4_sgpr5_sgpr6_sgpr7_sgpr8_sgpr9_sgpr10_sgpr11, implicit-def $vcc": "spills.pressure",
		"s23 = SI_CALL s45, 0, csr_amdgpu":      "spills.call",
		"S_NOP 0":                               "spills.fragmented",
		"SAVE s23, %stack.1; S_ENDPGM 0; bb.1:": "spills.unread",
	} {
		if got := spillsOf(t, "SAVE s45, %stack.0; "+between+"; s01 = RESTORE %stack.0").Values[0].Why[0]; got.Code != want {
			t.Errorf("%s: %s, want %s", between, got.Sentence, want)
		}
	}
}
