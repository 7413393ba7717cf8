package amdgpu

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave/device"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first random kernel")
	kernels   = flag.Uint64("kernels", 16, "how many random kernels to try")
)

// budgeted chooses a target with little room. A call needs more, for the registers that its convention fixes.
func budgeted(random *rand.Rand, lanes int, calls bool) passes.Target {
	all := everyTarget()
	target := all[random.IntN(len(all))]
	sgprs, vgprs := 22+random.IntN(24), 12+random.IntN(20)
	if calls {
		sgprs += 20
	}
	if calls && random.IntN(2) == 0 {
		vgprs += 32
	}
	target.Flags = map[string]int{gcn.FlagLanes: lanes, gcn.FlagSGPRs: sgprs, gcn.FlagVGPRs: vgprs}
	if random.IntN(3) == 0 {
		target.Flags[gcn.FlagBranchBits] = 5 + random.IntN(4)
	}
	return target
}

func TestRandomKernelsComputeWhatTheirIRDoes(t *testing.T) {
	ran := map[passes.SpillPath]int{}
	for seed := *firstSeed; seed < *firstSeed+*kernels; seed++ {
		source, l := randomKernel(seed)
		want, random := l.interpret(t, forInterpreter(source)), rand.New(rand.NewPCG(seed, 1))
		for round := range 4 {
			target := budgeted(random, round%2, strings.Contains(source, "@helper"))
			c := mustCompile(t, source, target)
			if err := l.emulateWatched(c, want, ran); err != nil {
				t.Fatalf("seed %d, %+v: %v\n%s\n%s", seed, target, err, source, c.Output.Text())
			}
		}
	}
	expectPaths(t, ran, passes.ToLanes, passes.SavedExec, passes.Direct)
}

func expectPaths(t *testing.T, ran map[passes.SpillPath]int, paths ...passes.SpillPath) {
	t.Helper()
	for _, path := range paths {
		if ran[path] == 0 {
			t.Errorf("no spill ran by the path %s with some lanes inactive", path)
		}
	}
}

// Random kernels seldom leave no SGPR at all free. This one has a scalar for each, live round a divergent loop.
func TestSpillsWhenNoSGPRIsFree(t *testing.T) {
	const scalars = 24
	g := &generator{}
	g.line("define amdgpu_kernel void @k(ptr addrspace(1) %%out, ptr addrspace(4) %%in) {\nentry:")
	g.line("  %%id = call i32 @llvm.amdgcn.workitem.id.x()")
	var values []string
	for n := range scalars {
		values = append(values, g.value("load i32, ptr addrspace(4) %s", g.value("getelementptr i32, ptr addrspace(4) %%in, i32 %d", n)))
	}
	g.line("  br label %%loop\nloop:\n  %%sum = phi i32 [ %%id, %%entry ], [ %%next, %%loop ]")
	sum := "%sum"
	for _, v := range values {
		sum = g.value("add i32 %s, %s", g.value("mul i32 %s, 3", sum), v)
	}
	g.line("  %%next = lshr i32 %s, 3\n  %%again = trunc i32 %%next to i1\n  br i1 %%again, label %%loop, label %%done\ndone:", sum)
	g.line("  store i32 %%next, ptr addrspace(1) %s\n  ret void\n}", g.value("getelementptr i64, ptr addrspace(1) %%out, i32 %%id"))
	_, l := randomKernel(1)
	want, ran := l.interpret(t, g.String()), map[passes.SpillPath]int{}
	for _, target := range everyTarget() {
		for sgprs := 22; sgprs < 28; sgprs++ {
			target.Flags = map[string]int{gcn.FlagLanes: sgprs / 2 % 2, gcn.FlagSGPRs: sgprs, gcn.FlagVGPRs: 6, gcn.FlagBranchBits: 5}
			c := mustCompile(t, g.String(), target)
			if err := l.emulateWatched(c, want, ran); err != nil {
				t.Fatalf("%+v: %v\n%s", target, err, c.Output.Text())
			}
		}
	}
	expectPaths(t, ran, passes.InvertedExec, passes.Borrowed)
}

// sequence is the code of a store or a reload, from the instruction that it is listed under.
type sequence struct {
	path passes.SpillPath
	last *mir.Instr
}

func sequencesOf(c *compiled) map[*mir.Instr]sequence {
	found := map[*mir.Instr]sequence{}
	for _, layout := range c.Layouts {
		byID := map[int]*mir.Instr{}
		for in := range c.Funcs[slices.IndexFunc(c.Funcs, func(f *mir.Func) bool { return f.String() == layout.Function })].Instrs() {
			byID[in.ID()] = in
		}
		for _, value := range layout.Spills.Values {
			for i, move := range value.Moves {
				end := move
				if move.Path == passes.Borrowed {
					if !move.Store {
						continue
					}
					// EXEC is only put back once the branch has landed.
					end = value.Moves[i+1]
				}
				found[byID[move.Code[0]]] = sequence{move.Path, byID[end.Code[len(end.Code)-1]]}
			}
		}
	}
	return found
}

// isLiveAfter reports whether any path from an instruction reads a VGPR before it writes it.
func isLiveAfter(from *mir.Instr, r gcn.Reg) bool {
	type place struct {
		block *mir.Block
		in    *mir.Instr
	}
	seen := map[*mir.Block]bool{}
paths:
	for pending := []place{{from.Block(), from.Next()}}; len(pending) > 0; pending = pending[1:] {
		for in := pending[0].in; in != nil; in = in.Next() {
			// Spill code saves a temporary whether it is live or not.
			saves := in.Op.Name == "V_WRITELANE_B32" || in.Op.Is(mir.MayStore) && !strings.HasPrefix(in.Op.Name, "GLOBAL")
			for _, o := range slices.Backward(in.Operands) {
				switch {
				case !r.Overlaps(gcn.Phys(o.Reg)):
				case o.IsDef():
					continue paths
				case o.IsUse() && !saves:
					return true
				}
			}
		}
		for _, succ := range pending[0].block.Succs() {
			if !seen[succ] {
				seen[succ], pending = true, append(pending, place{succ, succ.First()})
			}
		}
	}
	return false
}

// watcher checks a wave as it runs.
type watcher struct {
	// running is the spill that has begun, and exec and vgprs are as they were then.
	running sequence
	exec    uint64
	vgprs   []wave.Vector
	// vector has what the counted accesses that may be under way write, in order, and scalar what the other loads do.
	vector []gcn.Reg
	scalar gcn.RegSet
}

// emulateWatched also checks each spill and each wait, and counts the spills that run with some lanes inactive.
func (l launch) emulateWatched(c *compiled, want []string, ran map[passes.SpillPath]int) error {
	d, sequences, watchers := device.New(c.Module), sequencesOf(c), map[*wave.Wave]*watcher{}
	d.Before = func(w *wave.Wave, in *mir.Instr) {
		if watchers[w] == nil {
			watchers[w] = &watcher{}
		}
		x := watchers[w]
		x.checkWaits(in)
		if s, begins := sequences[in]; begins && x.running.last == nil {
			x.running, x.exec, x.vgprs = s, w.Exec(), x.vgprs[:0]
			for n := range min(gcn.Info(in.Parent()).VGPRLimit(), 80) {
				x.vgprs = append(x.vgprs, *w.VGPR(gcn.VGPR(n)))
			}
		}
	}
	d.After = func(w *wave.Wave, in *mir.Instr) {
		if in.Op == mir.InlineAsm {
			clobber(w, in)
		}
		x := watchers[w]
		if x.running.last == in {
			x.checkSpill(w, in)
			if x.exec != 1<<w.Lanes-1 {
				ran[x.running.path]++
			}
			x.running = sequence{}
		}
	}
	return l.emulate(d, c, want)
}

func clobber(w *wave.Wave, asm *mir.Instr) {
	for _, o := range asm.Operands {
		for part := 0; o.IsDef() && part < w.Words(o); part++ {
			for lane := range w.Active() {
				w.WritePart(o, part, lane, wave.Unwritten)
			}
		}
	}
}

// checkSpill demands that a sequence changed only the lanes that it is for, and the active ones of a dead temporary.
func (x *watcher) checkSpill(w *wave.Wave, last *mir.Instr) {
	if w.Exec() != x.exec {
		wave.Faultf("a spill by %s leaves EXEC %#x, and found %#x", x.running.path, w.Exec(), x.exec)
	}
	info := gcn.Info(last.Parent())
	for n, before := range x.vgprs {
		r := gcn.VGPR(n)
		for lane, now := range w.VGPR(r) {
			active := x.exec>>lane&1 != 0
			switch {
			case now == before[lane]:
			case last.Op.Name == "V_WRITELANE_B32" && slices.Contains(info.WWM, r):
			case x.running.path == passes.Direct && (active && last.Op.Is(mir.MayLoad) || slices.Contains(info.WWM, r)):
			case x.running.path != passes.ToLanes && active && !isLiveAfter(last, r):
			default:
				wave.Faultf("a spill by %s changes lane %d of %s, with EXEC %#x", x.running.path, lane, r.Asm(), x.exec)
			}
		}
	}
}

// checkWaits supposes that no load finishes before a wait says so.
func (x *watcher) checkWaits(in *mir.Instr) {
	name, generation := in.Op.Name, gcn.Info(in.Parent()).Generation
	for _, o := range in.Operands {
		if r := gcn.Phys(o.Reg); r != gcn.NoReg && (x.scalar.Has(r) || slices.ContainsFunc(x.vector, r.Overlaps)) {
			wave.Faultf("%s names %s while a load of it is under way", name, r.Asm())
		}
	}
	switch {
	case name == "S_WAITCNT":
		wait := code.DecodeWait(generation, in.Operands[0].Imm)
		if x.vector = x.vector[max(len(x.vector)-wait.Vector, 0):]; wait.Local == 0 {
			x.scalar = gcn.RegSet{}
		}
	case strings.HasPrefix(name, "S_LOAD"), strings.HasPrefix(name, "DS_"):
		x.scalar.Add(gcn.Phys(in.Result()))
	case in.Op.Is(mir.MayLoad), in.Op.Is(mir.MayStore) && generation == 9:
		x.vector = append(x.vector, gcn.Phys(in.Result()))
	}
}
