package device

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/mir/reader"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/isa"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave"
)

// launch runs a kernel of 96 work items whose argument points to memory. It returns the first wave as it ends.
func launch(t *testing.T, body string, memory []byte) (first *wave.Wave, err error) {
	t.Helper()
	text := `name: k
machineFunctionInfo:
  argumentInfo: { privateSegmentBuffer: { reg: '$sgpr0_sgpr1_sgpr2_sgpr3' }, kernargSegmentPtr: { reg: '$sgpr4_sgpr5' }, workItemIDX: { reg: '$vgpr0' } }
body: |
  bb.0:
    ` + strings.ReplaceAll(body, "; ", "\n    ") + "\n    S_ENDPGM 0\n"
	file, err := reader.Open([]byte(text), "amdgcn-amd-amdhsa")
	if err != nil {
		t.Fatal(err)
	}
	m, err := file.Machine(gcn.Reader{Target: passes.Target{Triple: "amdgcn-amd-amdhsa", CPU: "gfx900"}})
	if err != nil {
		t.Fatal(err)
	}
	d := New(m)
	d.After = func(w *wave.Wave, _ *mir.Instr) {
		if first == nil {
			first = w
		}
	}
	err = d.Launch(m.Funcs[0], binary.LittleEndian.AppendUint64(nil, d.Map(memory)), Grid{GroupSize: [3]uint32{96}})
	return first, err
}

func single(x float32) uint32 { return math.Float32bits(x) }

func TestScalarResultsAndSCC(t *testing.T) {
	for _, c := range []struct {
		code string
		want uint32
		scc  bool
	}{
		{"$sgpr8 = S_ADD_U32 -1, 2", 1, true},
		{"$sgpr8 = S_ADD_I32 -1, 2", 1, false},
		{"$sgpr8 = S_ADD_I32 2147483647, 1", 1 << 31, true},
		{"$sgpr8 = S_SUB_U32 1, 2", 1<<32 - 1, true},
		{"$sgpr8 = S_SUB_I32 1, 2", 1<<32 - 1, false},
		{"S_CMP_EQ_U32 0, 0; $sgpr8 = S_ADDC_U32 -1, 0", 0, true},
		{"S_CMP_EQ_U32 0, 0; $sgpr8 = S_SUBB_U32 5, 5", 1<<32 - 1, true},
		{"S_CMP_LT_I32 -1, 0; $sgpr8 = S_MUL_HI_U32 -1, 2", 1, true},
		{"S_CMP_LT_U32 -1, 0; $sgpr8 = S_CSELECT_B32 3, 4", 4, false},
		{"$sgpr8 = S_MIN_I32 -1, 1", 1<<32 - 1, true},
		{"$sgpr8 = S_MIN_U32 -1, 1", 1, false},
		{"$sgpr8 = S_ASHR_I32 -8, 33", 1<<32 - 4, true},
		{"$sgpr8 = S_LSHL_B32 2, 31", 0, false},
		{"$sgpr8_sgpr9 = S_LSHL_B64 2, 31", 0, true},
		{"$sgpr8 = S_NOT_B32 -1", 0, false},
		{"$sgpr8_sgpr9 = S_XOR_SAVEEXEC_B64 -1", 1<<32 - 1, false},
	} {
		w, err := launch(t, c.code, nil)
		if err != nil || uint32(w.Scalar(gcn.SGPR(8))) != c.want || w.SCC != c.scc {
			t.Errorf("%s: got %#x and SCC %t, want %#x and %t (%v)", c.code, w.Scalar(gcn.SGPR(8)), w.SCC, c.want, c.scc, err)
		}
	}
}

// Each case leaves its result in v1, of which lane 5 is checked.
func TestVectorResults(t *testing.T) {
	const nan = 0x7FC00000
	for code, want := range map[string]uint32{
		"$vgpr1 = V_LSHLREV_B32_e64 2, $vgpr0":                                                           20,
		"$exec = S_MOV_B64 1; $vgpr1 = V_MOV_B32_e32 7":                                                  wave.Unwritten,
		"$exec = S_MOV_B64 0; $vgpr1 = V_WRITELANE_B32 7, 5, $vgpr1":                                     7,
		"$exec = S_MOV_B64 44; $sgpr8 = V_READFIRSTLANE_B32 $vgpr0; $vgpr1 = COPY $sgpr8":                2,
		"$exec = S_MOV_B64 33; $vcc = V_CMP_LT_U32_e64 $vgpr0, 9; $vgpr1 = COPY $vcc_lo":                 33,
		"$vcc = V_CMP_GT_I32_e64 $vgpr0, -1; $vgpr1 = V_CNDMASK_B32_e64 3, 4, $vcc":                      4,
		"$vgpr2, $vcc = V_SUB_CO_U32_e64 $vgpr0, 6; $vgpr1, $vcc = V_SUBB_U32_e64 9, 0, $vcc":            8,
		"$vgpr1 = V_MBCNT_LO_U32_B32_e64 -1, 10":                                                         15,
		"$vgpr1 = V_FFBH_U32_e64 0":                                                                      1<<32 - 1,
		"$vgpr1 = V_BFREV_B32_e64 $vgpr0":                                                                5 << 29,
		"$vgpr2 = V_LSHLREV_B32_e64 3, $vgpr0; $vgpr1 = DS_BPERMUTE_B32 $vgpr2, $vgpr0, 0":               10,
		"$vgpr1 = V_CVT_F32_I32_e64 -3":                                                                  single(-3),
		fmt.Sprintf("$vgpr1 = V_CVT_I32_F32_e64 %d", single(1e20)):                                       math.MaxInt32,
		fmt.Sprintf("$vgpr1 = V_MIN_F32_e64 %d, %d", nan, single(2)):                                     single(2),
		fmt.Sprintf("$vcc = V_CMP_NLT_F32_e64 %d, 0; $vgpr1 = COPY $vcc_lo", nan):                        1<<32 - 1,
		fmt.Sprintf("$vcc = V_CMP_LG_F32_e64 %d, 0; $vgpr1 = COPY $vcc_lo", nan):                         0,
		"SCRATCH_STORE_DWORD_ST $vgpr0, 8, 0; $vgpr2 = COPY 6; $vgpr1 = SCRATCH_LOAD_UBYTE $vgpr2, 2, 0": 5,
		"$vgpr2 = COPY 0; $vgpr1 = DS_ADD_RTN_U32_gfx9 $vgpr2, $vgpr0, 0, 0":                             0 + 1 + 2 + 3 + 4,
		"$vgpr2 = COPY 0; $vgpr3 = COPY -1; $vgpr1 = DS_MIN_RTN_I32_gfx9 $vgpr2, $vgpr3, 0, 0":           1<<32 - 1,
		fmt.Sprintf("$vgpr1 = V_FMA_F32_e64 %d, %[1]d, %d", single(1+0x1p-12), single(0x1p-100)):         single(1 + 0x1p-11 + 0x1p-23),
	} {
		w, err := launch(t, code, nil)
		if got := w.VGPR(gcn.VGPR(1))[5]; err != nil || got != want {
			t.Errorf("%s: got %#x, want %#x (%v)", code, got, want, err)
		}
	}
}

func TestHalvesSurviveARoundTrip(t *testing.T) {
	for h := range 1 << 16 {
		if x := fromHalf(uint16(h)); !math.IsNaN(x) && toHalf(x) != uint16(h) {
			t.Fatalf("%#x is %g, which gives %#x", h, x, toHalf(x))
		}
	}
	for x, want := range map[float64]uint16{1: 0x3C00, 65519: 0x7BFF, 65520: 0x7C00, 0x1p-25: 0, 1 + 0x3p-11: 0x3C02} {
		if got := toHalf(x); got != want {
			t.Errorf("%g gives %#x, want %#x", x, got, want)
		}
	}
}

func TestWavesMeetAtABarrier(t *testing.T) {
	memory := make([]byte, 4*96)
	_, err := launch(t, `$vgpr1 = V_LSHLREV_B32_e64 2, $vgpr0; DS_WRITE_B32_gfx9 $vgpr1, $vgpr0, 0, 0; S_BARRIER; `+
		`$vgpr2 = V_SUB_U32_e64 380, $vgpr1; $vgpr2 = DS_READ_B32_gfx9 $vgpr2, 0, 0; $sgpr8_sgpr9 = S_LOAD_DWORDX2_IMM $sgpr4_sgpr5, 0, 0; `+
		`$vgpr4, $vcc = V_ADD_CO_U32_e64 $sgpr8, $vgpr1; $vgpr5, $vcc = V_ADDC_U32_e64 $sgpr9, 0, $vcc; GLOBAL_STORE_DWORD $vgpr4_vgpr5, $vgpr2, 0, 0`, memory)
	if err != nil {
		t.Fatal(err)
	}
	for item := range 96 {
		if got := binary.LittleEndian.Uint32(memory[4*item:]); got != uint32(95-item) {
			t.Fatalf("work item %d read %d", item, got)
		}
	}
}

func TestFaults(t *testing.T) {
	for code, want := range map[string]string{
		"$sgpr8_sgpr9 = S_LOAD_DWORDX2_IMM $sgpr4_sgpr5, 0, 0; $sgpr8 = S_LOAD_DWORD_IMM $sgpr8_sgpr9, 4, 0": "outside every buffer",
		"BUFFER_STORE_DWORD_OFFSET $vgpr0, $sgpr0_sgpr1_sgpr2_sgpr3, 0, 0, 0, 0":                             "does not describe this wave's scratch",
		"$vgpr1 = V_SAD_U8_e64 1, 2, 3": "does not know",
	} {
		if _, err := launch(t, code, make([]byte, 4)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", code, err, want)
		}
	}
}

func TestAllArithmeticOfTheBackEndIsKnown(t *testing.T) {
	for _, info := range isa.All() {
		if info.Unit != isa.Scalar && info.Unit != isa.Vector {
			continue
		}
		results := []string{"$vgpr2_vgpr3", "$vcc"}
		if info.Unit == isa.Scalar {
			results[0] = "$sgpr8_sgpr9"
		}
		code := strings.TrimPrefix(strings.Join(results[:info.Results], ", ")+" = "+info.Name+" 1, 2, 3", " = ")
		if _, err := launch(t, code, nil); err != nil {
			t.Error(err)
		}
	}
}
