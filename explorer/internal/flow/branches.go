package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// branch is an instruction of machine code that names blocks.
type branch struct {
	// text has its opcode.
	text    string
	targets []int
	// leads have, for each target, the text of the operands since the one before.
	leads []string
}

// branches has those of each block, in order.
type branches map[int][]branch

func branchesOf(f *mir.Func) branches {
	found := branches{}
	for _, b := range f.Blocks {
		for in := b.FirstTerminator(); in != nil; in = in.Next() {
			br := branch{text: in.Op.Name}
			for i, operand := range in.Operands {
				if operand.Block != nil {
					br.targets, br.leads = append(br.targets, operand.Block.ID()), append(br.leads, in.Operands[max(i-1, 0)].Text)
				}
			}
			if br.targets != nil {
				found[b.ID()] = append(found[b.ID()], br)
			}
		}
	}
	return found
}

// branchesInLog takes any instruction that names a block for a branch, unless it is a phi.
func branchesInLog(lines []ir.Line, g Graph) branches {
	found, pads := branches{}, map[int]bool{}
	for _, line := range lines {
		if line.Kind == ir.LabelLine && strings.Contains(line.Text, "landing-pad") {
			pads[int(line.ID)] = true
		}
		if line.Kind != ir.InstrLine || strings.Contains(line.Text, "PHI ") {
			continue
		}
		br, end := branch{text: line.Text}, int32(0)
		for _, name := range line.Names {
			if id := int(name.ID); g.BlockOf[id] == id {
				br.targets, br.leads, end = append(br.targets, id), append(br.leads, line.Text[end:name.Start]), name.End
			}
		}
		if from := g.BlockOf[int(line.ID)]; br.targets != nil {
			found[from] = append(found[from], br)
		}
	}
	// The other way out of a call that may throw is no branch, and nothing falls into a landing pad.
	for _, edge := range g.Edges {
		if pads[edge.To] {
			delete(found, edge.From)
		}
	}
	return found
}

// way is the label of a target of one of SPIR-V's branches, which name all of theirs. For any other branch it is empty.
func (br branch) way(i int) string {
	switch {
	case strings.Contains(br.text, "OpBranchConditional") && i < 2:
		return [...]string{"true", "false"}[i]
	case !strings.Contains(br.text, "OpSwitch") && !strings.Contains(br.text, "@llvm.spv.switch"):
		return ""
	case i == 0:
		return "default"
	}
	return caseValue(br.leads[i])
}

// caseValue reads "i8 -1", or LLVM's words of 32 bits, of which the lowest comes first.
func caseValue(lead string) string {
	words := strings.Fields(strings.ReplaceAll(lead, ",", " "))
	if len(words) == 0 {
		return ""
	}
	last := words[len(words)-1]
	if low, err := strconv.ParseUint(words[0], 10, 32); err == nil && len(words) == 2 {
		high, _ := strconv.ParseUint(last, 10, 32)
		return strconv.FormatInt(int64(high<<32|low), 10)
	}
	return last
}

// labelMachineEdges says how each block with several successors gets to them.
// An edge that no branch names and that does not lead to the next block, as one through a jump table, has no label.
func (g Graph) labelMachineEdges(all branches) {
	next, successors, places := map[int]int{}, map[int]int{}, map[[2]int]*Edge{}
	for i := 1; i < len(g.Blocks); i++ {
		next[g.Blocks[i-1].ID] = g.Blocks[i].ID
	}
	for i := range g.Edges {
		edge := &g.Edges[i]
		edge.Labels, places[[2]int{edge.From, edge.To}] = nil, edge
		successors[edge.From]++
	}
	for _, b := range g.Blocks {
		own := all[b.ID]
		if successors[b.ID] < 2 || own == nil {
			continue
		}
		label := func(to int, text string) {
			if edge := places[[2]int{b.ID, to}]; edge != nil && edge.Labels == nil {
				edge.Labels = []string{text}
			}
		}
		fallsThrough := places[[2]int{b.ID, next[b.ID]}] != nil &&
			!slices.ContainsFunc(own, func(br branch) bool { return slices.Contains(br.targets, next[b.ID]) })
		for i, br := range own {
			switch {
			case len(br.targets) > 1:
				for j, to := range br.targets {
					if edge, way := places[[2]int{b.ID, to}], br.way(j); edge != nil && way != "" {
						edge.Labels = append(edge.Labels, way)
					}
				}
			case i > 0 && i == len(own)-1 && !fallsThrough:
				label(br.targets[0], "else")
			default:
				label(br.targets[0], "taken")
			}
		}
		if fallsThrough {
			label(next[b.ID], "falls through")
		}
	}
}
