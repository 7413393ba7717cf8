package regalloc

import (
	"strconv"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// lowerControlFlow spells out the changes to EXEC. It comes after the phis have become copies, which
// must run with the lanes that were active before a change, or after it.
//
// A block never runs with no lane active: a branch goes round it. So each lane's way through the function
// is also a path of the graph, and ordinary liveness is right for VGPRs too.
func lowerControlFlow(r *passes.Run, f *mir.Func) {
	requireNoPhis(r, f)
	info := gcn.Info(f)
	exec := info.Exec().In(f)
	for in := range f.Instrs() {
		b, build := in.Block(), mir.Before(in)
		var made *mir.Instr
		switch in.Op.Name {
		case "SI_IF":
			made = code.Emit(build, info.MaskOp("S_AND_SAVEEXEC"), in.Operands[0], in.Operands[1])
			code.Emit(build, "S_CBRANCH_EXECZ", in.Operands[2])
			r.Remark(passes.Applied, "si-lower-control-flow.if", passes.Line("line", made), passes.Named("saved", made, in.Result().String()))
		case "SI_LOOP":
			made = code.Emit(build, info.MaskOp("S_AND")+"_term", mir.Def(exec), mir.Use(exec), in.Operands[0])
			code.Emit(build, "S_CBRANCH_EXECNZ", in.Operands[1])
			r.Remark(passes.Applied, "si-lower-control-flow.loop", passes.Line("line", made))
		case "SI_END_CF":
			build.MoveTo(b, b.First())
			made = code.Emit(build, info.MaskOp("S_OR"), mir.Def(exec), mir.Use(exec), in.Operands[0])
		case "S_CBRANCH_SCC1":
			// A spill to memory may need SCC, so no copy stays between the test and its branch.
			test := in.Prev()
			for test.Op == mir.Copy || test.Op == mir.ImplicitDef {
				test = test.Prev()
			}
			b.Insert(test, in)
		}
		if made != nil {
			in.ReplaceWith(made)
		}
	}
}

func requireNoPhis(r *passes.Run, f *mir.Func) {
	if f.SSA {
		r.Unsupported(f.Blocks[0], "order of passes: phi-node-elimination must come first")
	}
}

// lowerTuples makes a REG_SEQUENCE write the parts of its tuple one by one, and gives an inline
// assembly one register for an operand that it both reads and writes.
func lowerTuples(r *passes.Run, f *mir.Func) {
	requireNoPhis(r, f)
	mentions := make([]int, f.RegLimit())
	for in := range f.Instrs() {
		for _, o := range in.Operands {
			if o.Reg.IsVirtual() {
				mentions[o.Reg.Number]++
			}
		}
	}
	for in := range f.Instrs() {
		switch in.Op {
		case code.RegSequence:
			lowerSequence(in, mentions)
		case mir.InlineAsm:
			for i, o := range in.Operands {
				if o.Kind == mir.RegOperand && o.Text != "" {
					tied, _ := strconv.Atoi(o.Text[len("(tied-def ") : len(o.Text)-1])
					in.Operands[i].Reg, in.Operands[i].SubReg, o.Text = in.Operands[tied].Reg, "", ""
					mir.Before(in).For(in, "to give it its operand in the register of its result").Instr(mir.Copy, mir.Def(in.Operands[i].Reg), o)
				}
			}
		}
	}
	started := make([]bool, f.RegLimit())
	for in := range f.Instrs() {
		for i, o := range in.Operands {
			if o.IsDef() && o.SubReg != "" && !started[o.Reg.Number] {
				in.Operands[i].Flags, started[o.Reg.Number] = o.Flags|mir.Undef, true
			}
		}
	}
}

func lowerSequence(in *mir.Instr, mentions []int) {
	build, last := mir.Before(in), (*mir.Instr)(nil)
	for i := 1; i < len(in.Operands); i += 2 {
		source, part := in.Operands[i], mir.Def(in.Result())
		part.SubReg = gcn.SubReg(i/2, 1)
		// A word that was made just now, and for this alone, can be made in its place.
		def := in.Prev()
		for reach := len(in.Operands); def != nil && def.Result() != source.Reg && reach > 0; reach-- {
			def = def.Prev()
		}
		if def != nil && def.Result() == source.Reg && source.SubReg == "" && mentions[source.Reg.Number] == 2 {
			def.Operands[0], last = part, def
		} else {
			last = build.Instr(mir.Copy, part, source)
		}
	}
	in.ReplaceWith(last)
}
