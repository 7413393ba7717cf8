package ptxrun

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// run gives what a piece of code leaves in %rd9.
func run(code string) (uint64, error) {
	m, err := Parse(`.shared .align 4 .b8 tile[8];
		.entry k(.param .u64 out) {` + code + `; ld.param.b64 %rd8, [out]; st.b64 [%rd8], %rd9; ret; }`)
	if err != nil {
		return 0, err
	}
	out := make([]byte, 8)
	err = m.Launch("k", 1, 1, []Arg{{Bytes: out, Buffer: true}})
	return binary.LittleEndian.Uint64(out), err
}

func TestCornersOfTheManual(t *testing.T) {
	for code, want := range map[string]uint64{
		"shl.b64 %rd9, 1, 64":                                        0,
		"shr.s64 %rd9, -8, 1000":                                     math.MaxUint64,
		"shr.u64 %rd9, -8, -1":                                       0,
		"rem.s64 %rd9, -7, 2":                                        math.MaxUint64,
		"mul.hi.s64 %rd9, -1, 1":                                     math.MaxUint64,
		"mul.hi.u64 %rd9, -1, 2":                                     1,
		"mov.b16 %rs1, 128; cvt.s64.s8 %rd9, %rs1":                   1<<64 - 128,
		"prmt.b32 %r1, 0x11228344, 0, 0x9012; cvt.u64.u32 %rd9, %r1": 0xff448322,
		"cvt.rzi.u64.f32 %rd9, 0fBF800000":                           0,
		"cvt.rzi.s64.f32 %rd9, 0f7F800000":                           math.MaxInt64,
		"cvt.rzi.s64.f32 %rd9, 0f7FC00000":                           1 << 63,
		"cvt.rz.f64.u64 %rd9, -1":                                    0x43efffffffffffff,
		"min.f64 %rd9, 0d0000000000000000, 0d8000000000000000":       1 << 63,
		"max.f64 %rd9, 0d7FF8000000000000, 0d0000000000000001":       1,
		"cvt.rn.f16.f32 %rs1, 0f477FF000; cvt.u64.u16 %rd9, %rs1":    0x7c00,
		"cvt.rz.f16.f32 %rs1, 0f7F000000; cvt.u64.u16 %rd9, %rs1":    0x7bff,
	} {
		if got, err := run(code); got != want || err != nil {
			t.Errorf("%s gives %#x (%v), want %#x", code, got, err, want)
		}
	}
}

func TestStopsAtFaults(t *testing.T) {
	for code, want := range map[string]string{
		"ld.shared.b32 %r1, [tile+2]":                       "misaligned",
		"ld.shared.b32 %r1, [tile+8]":                       "cannot reach",
		"ld.global.b32 %r1, [tile]":                         "another space",
		"mov.b64 %rd1, tile; cvta.to.shared.u64 %rd2, %rd1": "another space",
		"add.s64 %rd9, %rd1, 1":                             "never written",
		"mov.b32 %r1, 1; add.s16 %rs1, %r1, 1":              "wrong width",
		"add.rn.f32 %r1, 1, 2":                              "wrong type",
		"add.f32 %r1, 0f00000000, 0f00000000":               "inexact",
		"trap":                                              "unknown",
	} {
		if _, err := run(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v, want %q", code, err, want)
		}
	}
}

func TestRoundsAsThisProcessorDoes(t *testing.T) {
	random, single := rand.New(rand.NewPCG(1, 2)), formats["f32"]
	for range 5000 {
		a, b := math.Float32frombits(random.Uint32()), math.Float32frombits(random.Uint32N(0x7f800001)>>random.IntN(9))
		for operation, want := range map[string]float32{"add": a + b, "mul": a * b, "div": a / b, "sqrt": float32(math.Sqrt(float64(a)))} {
			got := math.Float32frombits(uint32(single.arithmetic(operation, "rn", float64(a), float64(b))))
			if math.Float32bits(got) != math.Float32bits(want) && !(math.IsNaN(float64(got)) && math.IsNaN(float64(want))) {
				t.Fatalf("%s of %g and %g is %g, want %g", operation, a, b, got, want)
			}
		}
	}
}
