package explorer

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/passlens/passlens/explorer/internal/passlog"
)

// loopUpdate shows a loop as a unit of its own: its dump lacks the rest of the function, whose numbers may have shifted.
func (m *logModule) loopUpdate(code passlog.Code, subject string) []update {
	function := cmp.Or(m.logUnits[code.Name], m.last)
	if function == nil {
		return nil
	}
	code.Name, m.last = function.Name, function
	if m.loop == nil || !passlog.SameLoop(m.loop.code, code) {
		m.endLoop()
		m.numLoops++
		header, _, _ := strings.Cut(strings.TrimPrefix(subject, "loop "), " in function ")
		if !strings.HasPrefix(header, "%") || strings.Contains(header, " ") {
			header = strconv.Itoa(m.numLoops)
		}
		m.loop = m.addUnit(function.Name+" loop "+strconv.Itoa(m.numLoops), "loop "+header+" in "+function.Label)
		m.loop.running = function.running
		if m.loop.Line = code.Line; function.inLoops {
			m.loop.begin(code) // The function's last dump is out of date, so there is nothing to compare with.
		} else {
			m.loop.begin(passlog.LoopIn(function.code, code))
		}
	}
	if function.running != "" || function.inLoops {
		function.running = "loop passes"
	}
	return []update{{m.loop, code}}
}

func (m *logModule) endLoop() {
	if u := m.loop; u != nil && u.First == 0 {
		delete(m.logUnits, u.Name)
		delete(m.byName, u.Name)
	} else if u != nil {
		u.Last, u.gone = len(m.steps)-1, true
	}
	m.loop = nil
}
