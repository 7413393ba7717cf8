package ptx

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/e2e/internal/ptxrun"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/passes"
)

// A file under testdata has one kernel, and begins with "; launch: B blocks of T threads".
// Each pointer that is not byval gets bufferWords random numbers of 32 bits, below 1000, and so does every other parameter.
// Code between "; PTX" and "; IR" is compiled, and the comments from there to "; END" are what the interpreter runs in its place.
const bufferWords = 256

type kernelCase struct {
	name, source    string
	blocks, threads int
}

func kernelCases(t *testing.T) (cases []kernelCase) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.ll"))
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		c := kernelCase{name: strings.TrimSuffix(filepath.Base(path), ".ll"), source: string(source)}
		if _, err := fmt.Sscanf(c.source, "; launch: %d blocks of %d threads", &c.blocks, &c.threads); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatal("there are no kernels")
	}
	// These are the explorer's examples that call nothing outside themselves.
	for name, threads := range map[string]int{"copy-loops": 1, "indexed-array": 32} {
		source, err := os.ReadFile(filepath.Join(product.Root(), "explorer", "examples", name+".1.ll"))
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases, kernelCase{name, string(source), 1, threads})
	}
	return cases
}

// meaning is the source for the interpreter.
func (c kernelCase) meaning() string {
	var text strings.Builder
	section := "; END"
	for line := range strings.Lines(c.source) {
		switch marker := strings.TrimSpace(line); {
		case marker == "; PTX" || marker == "; IR" || marker == "; END":
			section = marker
		case section == "; IR":
			text.WriteString(strings.Replace(line, ";", "", 1))
		case section == "; END":
			text.WriteString(line)
		}
	}
	return text.String()
}

func spellWords(data []byte) string {
	var words []string
	for i := 0; i < len(data); i += 4 {
		words = append(words, fmt.Sprint(int32(binary.LittleEndian.Uint32(data[i:]))))
	}
	return "[" + strings.Join(words, ", ") + "]"
}

// arguments are the same for the device and for the interpreter.
func arguments(f *ir.Func) (args []ptxrun.Arg, texts []string) {
	random := rand.New(rand.NewPCG(3, 4))
	words := func(count uint64) (data []byte) {
		for range count {
			data = binary.LittleEndian.AppendUint32(data, random.Uint32N(1000))
		}
		return data
	}
	for _, param := range f.Params() {
		t := param.Type()
		if byval, ok := param.Attrs().Get("byval"); ok {
			t = byval.Type
		}
		arg, text := ptxrun.Arg{Buffer: t.IsPtr()}, ""
		switch {
		case t.IsPtr():
			arg.Bytes = words(bufferWords)
			text = "i32" + spellWords(arg.Bytes)
		case t.Kind == ir.ArrayKind:
			arg.Bytes = words(t.Len)
			text = spellWords(arg.Bytes)
		default:
			n := random.Uint64N(100) % (1 << min(t.Bits, 8))
			bits := n
			if t.IsFloat() {
				c, _ := f.Module().Float(t, float64(n))
				bits, _ = c.FloatBits()
			}
			arg.Bytes = binary.LittleEndian.AppendUint64(nil, bits)[:f.Module().DataLayout.Size(t)]
			text = fmt.Sprint(n)
		}
		args, texts = append(args, arg), append(texts, text)
	}
	return args, texts
}

func (c kernelCase) check(t *testing.T, load device, target passes.Target) {
	funcs := read(t, c.meaning(), target.Triple).Funcs()
	f := funcs[slices.IndexFunc(funcs, interp.IsKernel)]
	args, texts := arguments(f)
	outcome, err := interp.Run(f, interp.Options{Args: texts, Launch: &interp.Launch{Groups: [3]uint32{uint32(c.blocks)}, GroupSize: [3]uint32{uint32(c.threads)}}})
	if err != nil || outcome.Ending != interp.Returned {
		t.Fatalf("the interpreter says %v %v", err, outcome.Problem)
	}
	if err := load(t, compile(t, c.source, target))(f.Name(), c.blocks, c.threads, args); err != nil {
		t.Fatal(err)
	}
	changed := false
	for _, buffer := range outcome.Buffers {
		if !args[buffer.Param].Buffer {
			continue
		}
		got := "i32" + spellWords(args[buffer.Param].Bytes)
		if changed = changed || got != texts[buffer.Param]; got != buffer.Contents {
			t.Errorf("argument %d (-want +got):\n%s", buffer.Param, cmp.Diff(strings.Split(buffer.Contents, ", "), strings.Split(got, ", ")))
		}
	}
	if !changed {
		t.Error("the kernel wrote nothing")
	}
}

func optimised(target passes.Target) passes.Target {
	target.Level = passes.O2
	return target
}

func checkKernels(t *testing.T, load device, targets ...passes.Target) {
	for _, c := range kernelCases(t) {
		for _, target := range targets {
			t.Run(c.name+"/"+describe(target), func(t *testing.T) { c.check(t, load, target) })
		}
	}
}

func TestKernelsComputeWhatTheIRDoes(t *testing.T) {
	narrow := passes.Target{Triple: "nvptx-nvidia-cuda", CPU: "sm_60", Features: "+ptx73", Level: passes.O0}
	checkKernels(t, executor, recent, optimised(recent), narrow, optimised(narrow))
}

func TestPtxasAcceptsTheKernels(t *testing.T) {
	for _, c := range kernelCases(t) {
		t.Run(c.name, func(t *testing.T) {
			assemble(t, compile(t, c.source, recent))
			assemble(t, compile(t, c.source, optimised(recent)))
		})
	}
}
