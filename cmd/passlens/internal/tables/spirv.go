package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

// spirvModule prints a module's faults, its sections, and the reasons for its capabilities and its other instructions.
func (p *page) spirvModule(layout explorer.ExplainedLayout, compared bool) {
	m := layout.SPIRV
	p.heading("SPIR-V %s module", m.Version)
	maker := "made by " + layout.Title
	if layout.Step.Pass == "input" {
		maker = "its generator is " + m.Generator
	}
	p.line("%s, %s, ids below %s; %s", byteCount(layout.Size), plural(len(m.Instructions), "instruction"), Number(uint64(m.Bound)), maker)
	for _, caveat := range layout.Caveats {
		p.prose(0, caveat)
	}
	p.spirvSections(m)

	declarations := m.Sections[0].Count + m.Sections[1].Count
	why := func(in passes.SPIRVInstruction) []passes.Remark { return in.Why }
	if declarations > 0 {
		p.heading("Capabilities and extensions")
		p.spirvRemarks(m.Instructions[:declarations], why)
	}
	if rest := m.Instructions[declarations:]; slices.ContainsFunc(rest, func(in passes.SPIRVInstruction) bool { return len(in.Why) > 0 }) {
		p.heading("Why")
		p.spirvRemarks(rest, why)
	}
	if len(m.Faults) > 0 || slices.ContainsFunc(m.Instructions, func(in passes.SPIRVInstruction) bool { return len(in.Faults) > 0 }) {
		p.heading("Faults")
		p.remarks(2, m.Faults)
		p.spirvRemarks(m.Instructions, func(in passes.SPIRVInstruction) []passes.Remark { return in.Faults })
	}
	if compared && layout.Change != nil {
		p.change(layout.Change)
	}
}

func (p *page) spirvSections(m *passes.SPIRV) {
	rows := [][]string{{"Offset", "Instructions", "Section", "Kinds"}}
	add := func(section passes.SPIRVSection, indent string) {
		offset, kinds := "-", ""
		if section.Count > 0 {
			offset = Number(uint64(m.Instructions[section.First].Offset))
		}
		if len(section.Parts) == 0 {
			kinds = commonKinds(m.Instructions[section.First:][:section.Count])
		}
		rows = append(rows, []string{offset, Number(uint64(section.Count)), indent + clipped(section.Title, 38), kinds})
	}
	for _, section := range m.Sections {
		add(section, "")
		for _, part := range section.Parts {
			if part.Count > 0 {
				add(part, "  ")
			}
		}
	}
	p.line("")
	p.table(2, rows)
}

// commonKinds is such as "4 type, 2 constant", the commonest first.
func commonKinds(instructions []passes.SPIRVInstruction) string {
	const most = 3
	counts := map[string]int{}
	var kinds []string
	for _, in := range instructions {
		if counts[in.Kind]++; counts[in.Kind] == 1 {
			kinds = append(kinds, in.Kind)
		}
	}
	slices.SortStableFunc(kinds, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
	for i, kind := range kinds {
		kinds[i] = fmt.Sprintf("%s %s", Number(uint64(counts[kind])), kind)
	}
	if len(kinds) > most {
		kinds = append(kinds[:most], "...")
	}
	return strings.Join(kinds, ", ")
}

func (p *page) spirvRemarks(instructions []passes.SPIRVInstruction, remarksOf func(passes.SPIRVInstruction) []passes.Remark) {
	for _, in := range instructions {
		if remarks := remarksOf(in); len(remarks) > 0 {
			where := strings.Replace(place(in.Source, in.Lines), "IR line", "input line", 1)
			p.line("  %s (%s)", clipped(in.Text, 70), cmp.Or(where, "at byte "+Number(uint64(in.Offset))))
			p.remarks(6, remarks)
		}
	}
}
