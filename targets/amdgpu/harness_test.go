package amdgpu

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/scalar"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave/device"
)

const triple = "amdgcn-amd-amdhsa"

func everyTarget() (all []passes.Target) {
	for _, name := range []string{
		"gfx900", "gfx90a", "gfx1030", "gfx1030 +wavefrontsize64", "gfx1100", "gfx1100 +wavefrontsize64",
		"gfx900 +enable-flat-scratch", "gfx1030 +enable-flat-scratch",
	} {
		cpu, features, _ := strings.Cut(name, " ")
		all = append(all, passes.Target{Triple: triple, CPU: cpu, Features: features, Level: passes.O2})
	}
	return all
}

func readIR(t *testing.T, source string) *ir.Module {
	t.Helper()
	m, err := reader.ReadFor([]byte(source), triple)
	if err == nil {
		err = verify.Module(m)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return m
}

// compiled is the end of the pipeline, with all that its passes reported.
type compiled struct {
	*mir.Module
	passes.Report
}

// compile runs the whole pipeline, and verifies after each pass.
func compile(t *testing.T, source string, target passes.Target) (*compiled, error) {
	t.Helper()
	c, known := &compiled{}, slices.Concat(Backend().Passes, scalar.Passes())
	m, past := readIR(t, source), &passes.Past{}
	for step := range strings.SplitSeq(compilerPipeline(target), ",") {
		name, threshold, hasOption := strings.Cut(strings.TrimSuffix(step, ">"), "<threshold=")
		run := &passes.Run{Module: m, Machine: c.Module, Target: target, Past: past, Report: &c.Report}
		if n, _ := strconv.Atoi(threshold); hasOption {
			run.Options = passes.Options{"threshold": n}
		}
		err := run.Apply(known[slices.IndexFunc(known, func(p *passes.Pass) bool { return p.Name == name })])
		if err != nil {
			return nil, err
		}
		if c.Module = run.Machine; c.Module == nil {
			err = verify.Module(m)
		} else {
			_, err = mir.Verify(c.Module)
		}
		if err != nil {
			t.Fatalf("after %s: %v\n%s", name, err, source)
		}
	}
	return c, nil
}

func mustCompile(t *testing.T, source string, target passes.Target) *compiled {
	t.Helper()
	c, err := compile(t, source, target)
	if err != nil {
		t.Fatalf("%+v: %v\n%s", target, err, source)
	}
	return c
}

// launch is one of a kernel @k whose parameters all point to buffers.
type launch struct {
	groups, groupSize uint32
	buffers           [][]uint64
}

// interpret gives the buffers as the IR leaves them.
func (l launch) interpret(t *testing.T, source string) (buffers []string) {
	t.Helper()
	options := interp.Options{Launch: &interp.Launch{Groups: [3]uint32{l.groups}, GroupSize: [3]uint32{l.groupSize}}}
	for _, buffer := range l.buffers {
		options.Args = append(options.Args, spell(buffer))
	}
	outcome, err := interp.Run(readIR(t, source).Lookup("k").Func(), options)
	if err != nil || outcome.Ending != interp.Returned {
		t.Fatalf("the interpreter ends with %v %v\n%s", err, outcome.Problem, source)
	}
	for _, buffer := range outcome.Buffers {
		buffers = append(buffers, buffer.Contents)
	}
	return buffers
}

func spell(buffer []uint64) string {
	texts := make([]string, len(buffer))
	for i, n := range buffer {
		texts[i] = strconv.FormatInt(int64(n), 10)
	}
	return "i64[" + strings.Join(texts, ", ") + "]"
}

// emulate runs the machine code, and compares the buffers that it leaves with the wanted ones.
func (l launch) emulate(d *device.Device, c *compiled, want []string) error {
	var arguments []byte
	memory := make([][]byte, len(l.buffers))
	for i, buffer := range l.buffers {
		memory[i], _ = binary.Append(nil, binary.LittleEndian, buffer)
		arguments = binary.LittleEndian.AppendUint64(arguments, d.Map(memory[i]))
	}
	kernel := c.Funcs[slices.IndexFunc(c.Funcs, func(f *mir.Func) bool { return f.IR.Name() == "k" })]
	if err := d.Launch(kernel, arguments, device.Grid{Groups: [3]uint32{l.groups}, GroupSize: [3]uint32{l.groupSize}}); err != nil {
		return err
	}
	for i, bytes := range memory {
		buffer := make([]uint64, len(bytes)/8)
		if _, err := binary.Decode(bytes, binary.LittleEndian, buffer); err != nil {
			return err
		}
		wanted := strings.Split(want[i], ", ")
		for at, got := range strings.Split(spell(buffer), ", ") {
			if got != wanted[at] {
				return fmt.Errorf("element %d of buffer %d is %s, want %s", at, i, got, wanted[at])
			}
		}
	}
	return nil
}
