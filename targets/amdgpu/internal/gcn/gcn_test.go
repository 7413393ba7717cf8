package gcn

import (
	"testing"

	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/passes"
)

func TestNames(t *testing.T) {
	for name, asm := range map[string]string{
		"sgpr0": "s0", "sgpr104_sgpr105": "s[104:105]", "vgpr1_vgpr2_vgpr3": "v[1:3]", "agpr255": "a255", "vgpr7_hi16": "v7.h",
		"ttmp4_ttmp5": "ttmp[4:5]", "vcc": "vcc", "exec_lo": "exec_lo", "flat_scr_hi": "flat_scratch_hi", "sgpr_null": "null",
		// These are misaligned, out of range, not consecutive or misspelled.
		"sgpr1_sgpr2": "", "sgpr106": "", "vgpr255_vgpr256": "", "vgpr0_vgpr2": "", "vgpr01": "", "vgpr0_sgpr1": "", "vcc_lo16": "", "sgpr": "",
	} {
		r, ok := ParseReg(name)
		if ok != (asm != "") || ok && (r.String() != name || r.Asm() != asm) {
			t.Errorf("%s is %v (%t), spelled %s; want %q", name, r, ok, r.Asm(), asm)
		}
	}
}

func TestHalvesAreLiveApart(t *testing.T) {
	low, _ := ParseReg("vgpr3_lo16")
	high, _ := ParseReg("vgpr3_hi16")
	var set RegSet
	set.Add(Tuple(Vector, 2, 2))
	if set.Remove(low); set.Has(low) || !set.Has(high) || !set.Has(VGPR(3)) || set.Count(Vector) != 2 || low.Overlaps(high) {
		t.Errorf("v[2:3] less the low half of v3 is %x", set)
	}
}

// The figures are those of llc 22.
func TestBudgets(t *testing.T) {
	for _, c := range []struct {
		cpu, attributes string
		flags           map[string]int
		resource        string
		vgprs           int
	}{
		{"gfx900", "", nil, "s[96:99]", 64},
		{"gfx900", `"amdgpu-num-sgpr"="32" "amdgpu-flat-work-group-size"="1,256"`, nil, "s[20:23]", 256},
		{"gfx90a", "", nil, "s[96:99]", 64},
		{"gfx1030", `"amdgpu-num-sgpr"="32"`, nil, "s[24:27]", 128},
		{"gfx1030", `"amdgpu-num-sgpr"="80"`, map[string]int{FlagSGPRs: 32, FlagVGPRs: 24}, "s[24:27]", 24},
		{"gfx1100", "", nil, "s[100:103]", 192},
	} {
		m, err := reader.Read([]byte("define amdgpu_kernel void @k() " + c.attributes + " { ret void }"))
		if err != nil {
			t.Fatal(err)
		}
		f := m.Funcs()[0]
		info := NewFuncInfo(SubtargetOf(passes.Target{Triple: "amdgcn-amd-amdhsa", CPU: c.cpu, Flags: c.flags}, f), f)
		if resource, vgprs := info.DefaultResource().Asm(), info.VGPRLimit(); resource != c.resource || vgprs != c.vgprs {
			t.Errorf("%+v: got %s and %d VGPRs", c, resource, vgprs)
		}
	}
}
