package explorer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/passlog"
	"github.com/passlens/passlens/internal/label"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
)

// undumped is the pass of a step whose changes came about between two dumps.
const undumped = "undumped passes"

// logModule turns the dumps of one module into steps. It keeps only those that show a change.
//
// LLVM numbers metadata and attribute groups anew for each dump, across the module. So those numbers
// are not compared; but for the groups', if nothing else can have shifted them and nothing else has changed.
type logModule struct {
	*history
	engine     *Engine
	id, triple string
	logUnits   map[string]*logUnit
	// functions are in the order in which they were first seen, and last is the one dumped last.
	functions []*logUnit
	last      *logUnit
	// loop is the one that loop passes are working on.
	loop     *logUnit
	numLoops int
	// wholes are the dumps of the steps that have the whole module.
	wholes map[int]*passlog.Dump
	// whole is the last such dump, which is upToDate if no step has come since.
	whole    *passlog.Dump
	upToDate bool
	// running is the pass that the last dump came before, if that had the whole module.
	running string
	runs    map[string]int
	splits  []logSplit
	// framed has the coroutines whose split has been seen.
	framed map[string]bool
}

// logUnit is a function, the globals, or the blocks of one loop.
type logUnit struct {
	*unitHistory
	lister passlog.Lister
	// code is as it was last dumped, at a time when the module had so many steps. The last snapshot
	// has other numbers if it is stale.
	code  passlog.Code
	steps int
	stale bool
	gone  bool
	// inWhole says that it was dumped as part of the module, which numbers groups in another order.
	inWhole bool
	// running is the pass that it was last dumped before, until it is dumped after one.
	running string
	// inLoops says that loop passes have changed it since it was last dumped whole.
	inLoops bool
}

func newLogModule(e *Engine) *logModule {
	m := &logModule{engine: e, logUnits: map[string]*logUnit{}, wholes: map[int]*passlog.Dump{}, runs: map[string]int{}, framed: map[string]bool{}}
	m.history = &history{program: &program{Input: targets.Input{Module: ir.NewModule()}}, byName: map[string]*unitHistory{}, log: m}
	m.outline.Steps, m.steps = []Step{{StepName: StepName{Pass: inputStep}, Title: inputStep, Level: IR}}, []stepRecord{{}}
	return m
}

func (m *logModule) outlineSoFar() Module {
	for _, u := range m.logUnits {
		if !u.gone {
			u.Last = len(m.steps) - 1
		}
	}
	return m.finish()
}

func (m *logModule) addUnit(name, title string) *logUnit {
	u := &logUnit{unitHistory: m.unitNamed(name)}
	u.Label, m.logUnits[name] = title, u
	return u
}

func (m *logModule) subjectOf(unit *unitHistory) string {
	if u := m.logUnits[unit.Name]; u != nil && u.code.Name != "" && u.code.Name != unit.Name {
		return "loop in function " + u.code.Name[1:]
	}
	return strings.TrimPrefix(unit.Name, "@")
}

func (u *logUnit) list(code passlog.Code, shifting ir.Sigils) *ir.Listing {
	if u.Name == GlobalsUnit {
		return u.lister.ListGlobals(code, shifting)
	}
	return u.lister.List(code, shifting)
}

// update is a unit and the code that a dump has for it.
type update struct {
	*logUnit
	now passlog.Code
}

func (m *logModule) take(d *passlog.Dump, trusted bool) {
	step := Step{StepName: StepName{Pass: d.Pass}, Level: IR, Fidelity: passes.Imported}
	updates := m.updatesOf(d, &step)
	m.noteSplits(d, updates)
	// Where no other change has come between two dumps, another attribute group is this pass's doing.
	// Before a pass it may also come of a function that was erased with no dump.
	exact := trusted || (d.When != passlog.Before || d.Whole) && !slices.ContainsFunc(updates, func(u update) bool { return u.steps != len(m.steps) || u.inWhole != d.Whole })
	for _, shifting := range []ir.Sigils{ir.MetadataNumbers | ir.GroupNumbers, ir.MetadataNumbers} {
		for _, u := range updates {
			m.apply(u, shifting, &step)
		}
		if len(step.Changes) > 0 || !exact {
			break
		}
	}
	for _, u := range m.goneIn(d) {
		step.Changes, u.gone = append(step.Changes, u.advance(len(m.steps), nil)), true
	}
	if len(step.Changes) > 0 {
		if d.When == passlog.Before {
			step.Pass = m.passBehind(step.Changes)
		}
		m.addStep(step, d)
	}
	if m.running = ""; d.When == passlog.Before && d.Whole {
		m.running = d.Pass
	}
	for _, u := range updates {
		if u.steps, u.inWhole, u.running = len(m.steps), d.Whole, ""; d.When == passlog.Before {
			u.running = d.Pass
		}
		if u.code.Text != u.now.Text {
			u.code, u.stale = u.now, true
		}
	}
	if d.Whole && !d.Cut {
		m.id, m.triple, m.whole, m.upToDate, m.outline.Name = d.ModuleID, tripleOf(d), d, true, d.ModuleID
		if last := len(m.steps) - 1; m.wholes[last] == nil && m.outline.Steps[last].Level == IR {
			m.wholes[last], m.outline.Steps[last].Whole = d, true
		}
	}
	m.finishSplits(d)
}

// passBehind names what made the changes that a dump from before the next pass shows.
func (m *logModule) passBehind(changes []Change) string {
	for _, change := range changes {
		if u := m.logUnits[change.Unit]; u != nil && u.running != "" && change.Status == Changed && change.Unit != GlobalsUnit {
			return u.running
		}
	}
	return cmp.Or(m.running, undumped)
}

// updatesOf pairs a dump's code with its units. What is seen before any whole module is part of the input.
func (m *logModule) updatesOf(d *passlog.Dump, step *Step) (updates []update) {
	if d.Loop != nil {
		return m.loopUpdate(*d.Loop, d.Subject)
	}
	m.endLoop()
	if d.Whole && !d.Cut {
		if m.logUnits[GlobalsUnit] == nil {
			m.units = slices.Insert(m.units, 0, m.addUnit(GlobalsUnit, GlobalsUnit).unitHistory)
		}
		updates = append(updates, update{m.logUnits[GlobalsUnit], d.Globals})
	}
	seen := map[*logUnit]bool{}
	for _, code := range d.Funcs {
		u := m.logUnits[code.Name]
		if u == nil {
			u = m.addUnit(code.Name, label.Of(strings.Trim(code.Name[1:], `"`)))
			u.Line, m.units, m.functions = code.Line, append(m.units, u.unitHistory), append(m.functions, u)
		}
		if u.code.Machine && !code.Machine || seen[u] {
			continue // The IR is still there, and no longer matters.
		}
		if code.Machine && u.snapshots != nil && !u.code.Machine && !strings.Contains(code.Text, "\nbb.") && d.When == passlog.Before {
			code = u.code // Before instruction selection the machine function is empty.
		}
		if updates, m.last, seen[u] = append(updates, update{u, code}), u, true; code.Machine {
			step.Level = MachineIR
		}
	}
	for _, u := range updates {
		if u.snapshots == nil && m.whole == nil {
			u.begin(u.now)
			if input := &m.outline.Steps[0]; d.When == passlog.After && input.Caveats == nil {
				input.Caveats = []string{"The log has no dump from before its first pass. This is each function as it is first dumped."}
			}
			if u.now.Machine && len(m.steps) == 1 {
				m.outline.Steps[0].Level = MachineIR
			}
		}
	}
	return updates
}

func (u *logUnit) begin(code passlog.Code) {
	u.code, u.snapshots = code, []*snapshot{{listing: u.list(code, ir.MetadataNumbers|ir.GroupNumbers)}}
}

// apply gives a unit its new code at the coming step, if that differs in more than the numbers that are shifting.
func (m *logModule) apply(u update, shifting ir.Sigils, step *Step) {
	index := len(m.steps)
	if !u.gone && (u.code.Text == u.now.Text || passlog.SameButNumbers(u.code.Text, u.now.Text, shifting.String())) {
		return
	}
	if u.stale && !u.gone {
		u.snapshots, u.stale = append(u.snapshots, &snapshot{step: index - 1, listing: u.list(u.code, shifting)}), false
	}
	previous := u.at(index)
	listing := u.list(u.now, shifting)
	if countChanges(previous.lines(), listing.Lines) == (Counts{}) {
		return
	}
	step.Changes, u.code, u.gone = append(step.Changes, u.advance(index, listing)), u.now, false
	switch {
	case u.logUnit == m.loop:
		if m.last.inLoops = true; u.First == 0 {
			u.First, m.units = index, slices.Insert(m.units, slices.Index(m.units, m.last.unitHistory)+1, u.unitHistory)
		}
	case u.inLoops:
		u.inLoops = false
		step.Caveats = append(step.Caveats, "The function was last dumped before the loop passes, so their changes show here again.")
	case previous == nil && !m.upToDate:
		step.Caveats = append(step.Caveats, "This is the function's first dump. An earlier pass may have made it.")
	}
}

// goneIn lists the functions that a dump shows to be erased.
func (m *logModule) goneIn(d *passlog.Dump) (gone []*logUnit) {
	if u := m.logUnits[ir.Spell('@', strings.Trim(d.Subject, "()"))]; d.When == passlog.Deleted && u != nil && !u.gone {
		return []*logUnit{u}
	}
	if !d.Whole || d.Cut {
		return nil
	}
	present := make(map[string]bool, len(d.Funcs))
	for _, code := range d.Funcs {
		present[code.Name] = true
	}
	for _, u := range m.functions {
		if !u.gone && !present[u.Name] {
			gone, u.Last = append(gone, u), len(m.steps)-1
		}
	}
	return gone
}

func (m *logModule) addStep(step Step, d *passlog.Dump) {
	step.Title, step.Occurrence, step.Line = step.Pass, m.runs[step.Pass], d.Body.Line-1
	step.Caveats = slices.Compact(step.Caveats)
	m.runs[step.Pass]++
	m.outline.Steps, m.steps, m.upToDate = append(m.outline.Steps, step), append(m.steps, stepRecord{}), false
	index := len(m.steps) - 1
	for _, change := range step.Changes {
		unit := m.byName[change.Unit]
		if change.Status != Changed || step.Level != MachineIR {
			continue
		}
		before, after := unit.at(index-1).listing, unit.at(index).listing
		switch step.Pass {
		case "prologepilog", "prolog-epilog", "nvptx-prolog-epilog":
			m.addLayout(index, passlog.Stack(unit.Name, selectedCode(unit), before, after))
		case "si-lower-sgpr-spills":
			m.addLayout(index, passlog.Lanes(unit.Name, before, after))
		}
	}
}

// selectedCode is a function's first machine code, or nil if the log has none from before register allocation.
func selectedCode(unit *unitHistory) *ir.Listing {
	for _, s := range unit.snapshots {
		if lines := s.lines(); len(lines) > 0 && strings.Contains(lines[0].Text, " IsSSA") && strings.Contains(s.listing.Text, "\nbb.") {
			return s.listing
		}
	}
	return nil
}

func (m *logModule) addLayout(step int, layout *passes.Layout) {
	if layout != nil {
		m.steps[step].layouts = append(m.steps[step].layouts, *layout)
		m.outline.Steps[step].Pictures = append(m.outline.Steps[step].Pictures, pictureOf(*layout))
	}
}
