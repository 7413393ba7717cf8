package interp_test

import (
	"os"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
)

func read(t *testing.T, source string) *ir.Module {
	t.Helper()
	m, err := reader.Read([]byte(source))
	if err == nil {
		err = verify.Module(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func run(t *testing.T, m *ir.Module, function string, options interp.Options) interp.Outcome {
	t.Helper()
	outcome, err := interp.Run(m.Lookup(function).Func(), options)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// expectation is the comment "; ENDING: text" that follows a function's header, and its line.
func expectation(lines []string, header int) (ending interp.Ending, text string, line int) {
	for line = header; line <= len(lines) && lines[line-1] != "}"; line++ {
		if _, comment, ok := strings.Cut(lines[line-1], " ; "); ok {
			word, text, _ := strings.Cut(comment, ": ")
			return interp.Ending(word), text, line
		}
	}
	return "", "", 0
}

// Each function with such a comment is a case. The text is the result, or else is part of a problem on that line.
func TestCases(t *testing.T) {
	for _, name := range []string{"values", "big-endian", "undefined", "limits"} {
		source := readFile(t, "testdata/"+name+".ll")
		m, lines := read(t, source), strings.Split(source, "\n")
		before := m.String()
		for _, f := range m.Funcs() {
			ending, text, line := expectation(lines, m.OriginLine(f.Global().Origin))
			if ending == "" || !f.HasBody() {
				continue
			}
			t.Run(name+"/"+f.Name(), func(t *testing.T) {
				got := run(t, m, f.Name(), interp.Options{Budget: interp.Budget{Steps: 1e6, Memory: 4 << 20, Output: 100}})
				switch {
				case got.Ending != ending:
					t.Errorf("got %s %s (%v), want %s", got.Ending, got.Result, got.Problem, ending)
				case ending == interp.Returned && got.Result != text:
					t.Errorf("got %s, want %s", got.Result, text)
				case ending != interp.Returned && (got.Problem.Line != line || !strings.Contains(got.Problem.Report(""), text)):
					t.Errorf("got %swant %q on line %d", got.Problem.Report(name), text, line)
				}
			})
		}
		if m.String() != before {
			t.Errorf("running %s changed the module", name)
		}
	}
}

const sum = `
define i32 @sum(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %next = add i32 %i, 1
  %more = add i32 %total, %next
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %more
}`

func TestInstructionsAreCounted(t *testing.T) {
	got := run(t, read(t, sum), "sum", interp.Options{Args: []string{"10"}})
	if got.Result != "55" || got.Instructions != 62 || got.Executed[0] != (interp.OpcodeCount{Opcode: "add", Count: 20}) {
		t.Errorf("got %s after %d instructions: %v", got.Result, got.Instructions, got.Executed)
	}
}

func TestStackAndUninitialisedMemoryAreReported(t *testing.T) {
	got := run(t, read(t, `define i32 @inverse(i32 %x) {
  %r = udiv i32 1, %x
  ret i32 %r
}
define i32 @main() {
  %slot = alloca i32
  %x = load i32, ptr %slot
  %r = call i32 @inverse(i32 %x)
  ret i32 %r
}`), "main", interp.Options{})
	if len(got.Stack) != 2 || ir.PosOf(got.Stack[1]).Line != 8 || got.Uninitialised == nil || ir.PosOf(got.Uninitialised).Line != 7 {
		t.Errorf("got %+v", got)
	}
}

func TestArguments(t *testing.T) {
	for _, c := range []struct{ param, text, want string }{
		{"i8", "200", "-56"}, {"i8", " -0x10 ", "-16"}, {"i8", "010", "10"}, {"i1", "true", "true"},
		{"i128", "-170141183460469231731687303715884105728", "-170141183460469231731687303715884105728"},
		{"float", "0.1", "0.1"}, {"x86_fp80", "-2.5", "-2.5"}, {"double", "inf", "+Inf"},
		{"{ i8, <2 x half> }", "{1,<2, 3.5>}", "{1, <2, 3.5>}"}, {"[2 x i8]", "zeroinitializer", "[0, 0]"},
		{"ptr", "null", "null"}, {"ptr", "@f", "@f"}, {"ptr", `"a\n"`, `argument 1 "a\n"`},
		{"ptr", "i16[1, -2]", "argument 1 i16[1, -2]"}, {"ptr", "float[1.5; 2]", "argument 1 float[1.5, 1.5]"},
		{"ptr", "double[-1..2]", "argument 1 double[-1, 0, 1]"},
		{"i8", "256", "256 does not fit in i8"}, {"i8", "-129", "-129 does not fit in i8"}, {"i8", "", `expected an integer, not ""`},
		{"i8", "1 2", `unexpected "2"`}, {"<2 x i8>", "<1>", `expected ","`}, {"ptr", "i32[1", `expected "]"`},
		{"ptr", "@nothing", `expected null, the name of a global, a "string" or a buffer such as i32[1, 2, 3], not "@nothing"`},
		{"<vscale x 1 x i8>", "<1>", "a value of this type cannot be given"},
	} {
		m := read(t, "define "+c.param+" @f("+c.param+" %x) {\n  ret "+c.param+" %x\n}")
		outcome, err := interp.Run(m.Lookup("f").Func(), interp.Options{Args: []string{c.text}})
		got := outcome.Result
		for _, buffer := range outcome.Buffers {
			got += " " + buffer.Contents
		}
		if err != nil {
			got = strings.TrimPrefix(err.Error(), "argument 1 of @f: ")
		}
		if got != c.want {
			t.Errorf("%s %s: got %s, want %s", c.param, c.text, got, c.want)
		}
	}
}

func TestSuggestedArgumentsFit(t *testing.T) {
	f := read(t, `define void @f(ptr %out, i1 %on, i2 %small, double %x, ptr byval({ i8 }) %s, <2 x i8> %v) {
  %at = getelementptr double, ptr %out, i64 3
  store double %x, ptr %at
  ret void
}`).Lookup("f").Func()
	got, err := interp.Run(f, interp.Options{Args: interp.SuggestArgs(f)})
	if err != nil || !strings.HasPrefix(got.Buffers[0].Contents, "double[0, 1, 2, 1.5, 4,") {
		t.Errorf("got %+v, %v", got, err)
	}
}
