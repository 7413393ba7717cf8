package spirv_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
)

// candidates has a parameter of each type that a call may be tried with.
func candidates() string {
	list := []string{"ptr", `target("spirv.Event")`, `target("spirv.Sampler")`}
	for _, scalar := range []string{"i1", "i8", "i16", "i32", "i64", "half", "float", "double"} {
		list = append(list, scalar, "<2 x "+scalar+">", "<3 x "+scalar+">", "<4 x "+scalar+">", "<8 x "+scalar+">")
	}
	for _, space := range "12347" {
		list = append(list, "ptr addrspace("+string(space)+")")
	}
	for _, shape := range []string{"0, 0, 0", "0, 0, 1", "1, 1, 0", "1, 0, 1", "2, 0, 0", "5, 0, 0"} {
		list = append(list, `target("spirv.Image", void, `+shape+", 0, 0, 0, 2)")
	}
	return "define void @f(" + strings.Join(list, ", ") + ") {\n  ret void\n}\n"
}

// fitting looks for a result and arguments that a signature accepts, one letter at a time.
func fitting(random *rand.Rand, f *ir.Func, signature opcall.Signature) []ir.Value {
	m := f.Module()
	pool := []ir.Value{m.Poison(m.Void())}
	for _, p := range f.Params() {
		pool = append(pool, p)
	}
	for _, n := range []int64{0, 1, 2, 3, 4, 8, 16, 0x108} {
		pool = append(pool, m.Int(m.IntType(32), n))
	}
	binds := func(signature opcall.Signature, values []ir.Value) bool {
		call := f.NewInstr(ir.Call, values[0].Type(), 1, append(slices.Clone(values[1:]), f.Global())...)
		defer call.Erase()
		_, ok := signature.Bind(call)
		return ok
	}
	letters := strings.TrimSuffix(string(signature[2:]), "*")
	for range 400 {
		t := pool[1+random.IntN(len(pool)-1)]
		if !binds(signature[:2]+"T", []ir.Value{t}) {
			continue
		}
		var values []ir.Value
		for i := range letters {
			random.Shuffle(len(pool)-1, func(i, j int) { pool[i+1], pool[j+1] = pool[j+1], pool[i+1] })
			at := slices.IndexFunc(pool, func(v ir.Value) bool {
				return binds(signature[:2]+opcall.Signature(letters[:i+1])+"t", append(slices.Clone(values), v, t))
			})
			if at < 0 { // it depends on a later one
				at = 1
			}
			values = append(values, pool[at])
		}
		if binds(signature, values) {
			return values
		}
	}
	return nil
}

// Whatever a signature accepts must be valid.
func TestEverySignatureGivesValidInstructions(t *testing.T) {
	m, err := reader.ReadFor([]byte(candidates()), triple)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, e := range grammar.Find("Op").Entries {
		// Selection has further rules for the first two, and the size of an image cannot be found letter by letter.
		if !regexp.MustCompile(`Constant|GenericCast|ImageQuery`).MatchString(e.Name) {
			names = append(names, e.Name)
		}
	}
	for _, e := range grammar.Find("OpenCL.std").Entries {
		names = append(names, opcall.Extended+e.Name)
	}
	f, random, declarations := m.Funcs()[0], rand.New(rand.NewPCG(1, 2)), opcall.Declarations{}
	b := ir.Before(f.Entry().Last())
	for _, name := range names {
		for range 3 {
			call, ok := opcall.Named(name)
			if !ok {
				break
			}
			values := fitting(random, f, call.Signature)
			if values == nil {
				t.Fatalf("nothing fits %s", name)
			}
			if made := declarations.Call(b, name, values[0].Type(), values[1:]...); !made.Type().IsVoid() {
				b.Call(m.NewFunc(fmt.Sprint("take", made.ID()), m.FuncType(m.Void(), []*ir.Type{made.Type()}, false), 1), "", made)
			}
		}
	}
	tool(t, compile(t, m.String(), passes.Target{Triple: triple, Features: "+all"}), "spirv-val", "-")
}

func TestEveryPairOfOrderingsGivesAValidCompareExchange(t *testing.T) {
	source := "define spir_kernel void @k(ptr addrspace(1) %p) {\n"
	for _, success := range []string{"monotonic", "acquire", "release", "acq_rel", "seq_cst"} {
		for _, failure := range []string{"monotonic", "acquire", "seq_cst"} {
			source += "  cmpxchg ptr addrspace(1) %p, i32 0, i32 1 " + success + " " + failure + "\n"
		}
	}
	tool(t, compile(t, source+"  ret void\n}\n", passes.Target{Triple: triple}), "spirv-val", "-")
}
