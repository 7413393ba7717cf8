package robust

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

func replacing(old, with string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, old, with) }
}

func wide(order binary.ByteOrder) func(string) string {
	return func(text string) string {
		encoded, _ := binary.Append(nil, order, utf16.Encode([]rune("\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"))))
		return string(encoded)
	}
}

// savings are ways in which a text reaches passlens. It must mean the same, or get an error with the cause in it.
var savings = []struct {
	name, cause string
	save        func(string) string
}{
	{"CRLF", "", replacing("\n", "\r\n")},
	{"BOM", "", func(text string) string { return "\uFEFF" + text }},
	{"no last newline", "", strings.TrimSpace},
	{"spaces at the ends of lines", "", replacing("\n", "  \n")},
	{"PowerShell", "UTF-16", wide(binary.LittleEndian)},
	{"UTF-16 with the high byte first", "UTF-16", wide(binary.BigEndian)},
	{"every space non-breaking", "non-breaking space", replacing(" ", "\u00a0")},
	{"non-breaking indents", "non-breaking space", replacing("\n  ", "\n\u00a0\u00a0")},
	{"runs of spaces as a page keeps them", "non-breaking space", replacing("  ", "\u00a0 ")},
	{"non-breaking spaces after commas", "non-breaking space", replacing(", ", ",\u00a0")},
}

// forEachSaving compares what read makes of a text as it is, and as it is saved in each way.
func forEachSaving(t *testing.T, text string, read func(text string) (meaning, failure string)) {
	want, failure := read(text)
	if failure != "" {
		t.Fatal(failure)
	}
	for _, saving := range savings {
		switch got, failure := read(saving.save(text)); {
		case failure != "" && (saving.cause == "" || !strings.Contains(failure, saving.cause)):
			t.Errorf("%s: %s", saving.name, failure)
		case failure == "" && got != want:
			t.Errorf("%s: it means\n%s\nand not\n%s", saving.name, got, want)
		}
	}
}

var logSize = regexp.MustCompile(`"bytes":\d+`)

func meaningOf(run *explorer.Run) (meaning, failure string) {
	if run.Trace.Error != nil {
		return "", run.Trace.Error.Report("input")
	}
	outline, _ := json.Marshal(run.Trace)
	return logSize.ReplaceAllString(string(outline), ""), ""
}

func TestInputsAsUsersSaveThem(t *testing.T) {
	module := files(t, "passes/scalar/testdata/sccp/*.ll")[0]
	target := passes.Target{Triple: "amdgcn-amd-amdhsa", CPU: "gfx900"}
	machine := engine.Llc(explorer.LlcRequest{Target: target, StopBefore: "prologepilog"}, []byte(module), io.Discard).Output
	for name, text := range map[string]string{
		"IR":              module,
		"MIR":             machine,
		"MIR with no IR":  "# a comment\n---\nname: f\nbody: |\n  bb.0:\n    $sgpr0 = S_ADD_U32 1, 2, implicit-def $scc\n    S_ENDPGM 0\n...\n",
		"log":             files(t, "e2e/robust/testdata/logs/all.log")[0],
		"log of changes":  files(t, "e2e/robust/testdata/logs/changed.log")[0],
		"log of llc":      files(t, "e2e/robust/testdata/logs/machine.log")[0],
		"words of SPIR-V": listing(t, []byte(files(t, "targets/spirv/inspect/testdata/kernel.spv")[0])),
	} {
		t.Run(name, func(t *testing.T) {
			forEachSaving(t, text, func(text string) (string, string) { return meaningOf(engine.Run(explorer.RunRequest{}, []byte(text))) })
		})
	}
}

func TestPipelinesAsUsersPasteThem(t *testing.T) {
	forEachSaving(t, "function(mem2reg, dce),\n  globaldce\n", func(text string) (string, string) {
		if strings.Contains(text, "\x00") {
			return "", "neither an argument nor a field can hold UTF-16"
		}
		return meaningOf(engine.Run(explorer.RunRequest{Pipeline: text}, []byte("define void @f() {\n  ret void\n}")))
	})
}

func TestLinksAsUsersPasteThem(t *testing.T) {
	link, err := explorer.Link(explorer.LinkState{Pipeline: "dce"}, []byte("define void @f() {\n  ret void\n}"))
	expectNone(t, err)
	read := func(text string) (string, string) {
		opened, err := explorer.OpenLink(text)
		if err != nil {
			return "", err.Error()
		}
		return opened.Source, ""
	}
	forEachSaving(t, link[:20]+"\n  "+link[20:]+"\n", read)
	// An address bar escapes what is pasted into it, and pages put invisible breaks into long words.
	for _, inserted := range []string{"%20", "%0D%0A", "%C2%A0", "%E2%80%8B", "\u200b", "\u00ad"} {
		if _, failure := read(link[:20] + inserted + link[20:] + inserted); failure != "" {
			t.Errorf("with %q in it: %s", inserted, failure)
		}
	}
}
