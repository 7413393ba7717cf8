package picture

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

func (p *reporter) fact(code string, args ...passes.Arg) passes.Remark {
	return p.run.Compose(passes.Fact, code, args...)
}

// why says what made a value spill, where it went for what reason, and what that costs.
func (p *reporter) why(s *slot, value *passes.Spilled) []passes.Remark {
	why := []passes.Remark{p.cause(s, passes.Code("value", value.Name))}
	if s.object == nil {
		return why
	}
	names, _ := p.contentsOf(s, -1)
	if inFirstWord, _ := p.contentsOf(s, 0); len(inFirstWord) > 1 {
		var values []passes.Arg
		for _, name := range inFirstWord {
			values = append(values, passes.Code("", name))
		}
		why = append(why, p.fact("spills.shared", passes.List("values", values...)))
	} else if len(names) == 0 && value.Role == passes.Spill {
		why = append(why, p.fact("spills.untraced"))
	}
	why = append(why, p.whyHere(s, value)...)
	depth, cost := 0, 0
	for _, move := range value.Moves {
		if !move.Store && move.Path != passes.Pending && move.LoopDepth > depth {
			depth, cost = move.LoopDepth, len(move.Code)
		}
	}
	if depth > 0 {
		why = append(why, p.fact("spills.loop", passes.Count("depth", depth, ""), passes.Count("cost", cost, "instruction")))
	}
	return why
}

func (p *reporter) cause(s *slot, subject passes.Arg) passes.Remark {
	w, pressure := p.meter.waits[s.index], p.pressure(s.kind())
	switch {
	case s.object == nil:
		return p.fact("spills.long-branch", subject, passes.Line("place", s.sequences[0].Instrs[0]))
	case slices.Contains(p.info.WWM, s.calleeSaved):
		return p.fact("spills.lane-vgpr", subject)
	case s.calleeSaved != gcn.NoReg:
		return p.fact("spills.callee-saved", subject)
	case w.worst == nil:
		return p.fact("spills.unread", subject)
	}
	demand, usable := p.meter.demand(s.kind(), p.position(w.worst)), pressure.Budget-pressure.Reserved
	counts := []passes.Arg{subject, passes.Count("demand", demand, [...]string{"SGPR", "VGPR"}[s.kind()]), passes.Count("usable", usable, "")}
	switch {
	case demand > usable:
		return p.fact("spills.pressure", append(counts, lineOf(w.worst))...)
	case w.call != nil:
		return p.fact("spills.call", subject, lineOf(w.call))
	}
	return p.fact("spills.fragmented", counts...)
}

// lineOf counts the input's lines: a source line says little of a machine instruction, and in a kernel is that of its wrapper.
func lineOf(in *mir.Instr) passes.Arg {
	line := passes.Words("", " (input line "+strconv.Itoa(ir.PosOf(in).Line)+")")
	if in.Func().Module().CountsSourceLines() {
		line = passes.Sequence("", passes.Words("", " ("), passes.Line("", in), passes.Words("", ")"))
	}
	return passes.Sequence("place", passes.Named("", in, in.Op.Name), line)
}

func (p *reporter) whyHere(s *slot, value *passes.Spilled) []passes.Remark {
	switch lanes := value.Lanes; {
	case len(lanes) > 0:
		why := []passes.Remark{p.fact("spills.lanes", passes.Count("size", p.info.Lanes, "lane"))}
		if first, last := lanes[0].Register, lanes[len(lanes)-1].Register; first != last {
			why = append(why, p.fact("spills.straddle", passes.Code("first", p.spills.Registers[first]), passes.Code("second", p.spills.Registers[last])))
		}
		if s.calleeSaved != gcn.NoReg {
			why = append(why, p.fact("spills.own-lanes"))
		}
		return why
	case s.sequences[0].Path == passes.Pending:
		return []passes.Remark{p.fact("spills.pending")}
	case s.vector:
		return []passes.Remark{p.fact("spills.vector")}
	case p.run.Target.Flag(gcn.FlagLanes, 1) == 0:
		return []passes.Remark{p.fact("spills.lanes-off")}
	}
	return []passes.Remark{p.fact("spills.no-lanes")}
}

func (p *reporter) whyThisPath(q *Sequence) []passes.Remark {
	if q.Temp == gcn.NoReg {
		return nil
	}
	temp, exec := "spills.free-temp", p.fact("spills.inverted-exec")
	if q.TempLive {
		temp = "spills.live-temp"
	}
	if q.ExecSave != gcn.NoReg {
		exec = p.fact("spills.saved-exec", passes.Code("saved", q.ExecSave.Asm()))
	}
	return []passes.Remark{p.fact(temp, passes.Code("temp", q.Temp.Asm())), exec}
}
