package robust

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var oddTypes = strings.Split("i1|i7|i8|i16|i24|i32|i64|i65|i128|i256|half|bfloat|float|double|fp128|x86_fp80|ptr|ptr addrspace(1)|ptr addrspace(3)|"+
	"ptr addrspace(5)|<1 x i32>|<2 x i1>|<3 x i8>|<2 x i64>|<4 x float>|<2 x ptr>|<17 x i16>|<vscale x 2 x i32>|{}|[0 x i32]|{ i8, i64 }|[2 x { ptr, i1 }]|"+
	`[4294967296 x i8]|[1152921504606846976 x i64]|target("odd")`, "|")

// rewrites say what may take the place of what a pattern finds. $0 is what it found.
var rewrites = []struct {
	pattern *regexp.Regexp
	choices []string
}{
	{regexp.MustCompile(`\b(i\d+|float|double|ptr addrspace\(\d\))[ ,\]]`), nil},
	{regexp.MustCompile(`\b(alloca|load|getelementptr|global) (i\d+|float|double|ptr)\b`), nil},
	{regexp.MustCompile(`addrspace\(\d\)`), []string{"", "addrspace(1)", "addrspace(2)", "addrspace(3)", "addrspace(4)", "addrspace(5)", "addrspace(7)", "addrspace(999)"}},
	{regexp.MustCompile(`\b\d+ x `), []string{"0 x ", "1 x ", "3 x ", "33 x ", "4294967297 x "}},
	{regexp.MustCompile(`\b(load|store) `), []string{"$0volatile "}},
	{regexp.MustCompile(`\bcall `), []string{"tail call ", "musttail call ", "call fastcc ", "call fast "}},
	{regexp.MustCompile(`\bdefine (internal )?(\w+_kernel )?`), []string{
		"define ", "define internal ", "define weak ", "define private ", "define available_externally ", "define linkonce_odr ",
		"define ptx_kernel ", "define amdgpu_kernel ", "define spir_kernel ",
	}},
	{regexp.MustCompile(`(?m) \{$`), []string{" alwaysinline {", " noinline optnone {", " presplitcoroutine {", " noreturn {", " naked {", " memory(none) {", " personality ptr null {"}},
	{regexp.MustCompile(`[(,] ?ptr `), []string{"$0byval(i64) ", "$0byval({}) ", "$0sret(i32) ", "$0noalias ", "$0returned ", "$0inreg ", "$0byref(i32) "}},
	{regexp.MustCompile(`\) (\{|#|presplit)`), []string{", ...) $1"}},
	{regexp.MustCompile(`(?m)^target datalayout = .*|\A\n*`), dataLayouts("A5", "A5-G1-p5:32:32", "P1", "E", "p:32:32", "p:16:16-n8", "p:128:128:128:64", "ni:1:3", "i32:64-i64:128-a:64-S32")},
	{regexp.MustCompile(`(?m)(load (i\d+|ptr), .*?)(, align \d+)?$`), []string{"$0, !noundef !{}", "$0, !invariant.load !{}", "$0, !range !{$2 1, $2 0}", "$0, !nonnull !{}, !align !{i64 8}"}},
	{regexp.MustCompile(`(?m) call .*\)$`), []string{"$0 noreturn", "$0 nounwind willreturn memory(none)", "$0 noduplicate", "$0 alwaysinline", "$0 coro_elide_safe", `$0 ["odd"(i32 1)]`}},
	{regexp.MustCompile(`[(,] ?(i\d+|ptr) `), []string{"${0}signext ", "${0}noundef ", "${0}returned ", "${0}swiftasync ", "${0}swifterror ", "${0}nonnull align 4096 "}},
	{regexp.MustCompile(`!\d+\b`), []string{"!{}", "null", `!"odd"`, "!{i32 0}"}},
	{regexp.MustCompile(`\b(i32|i64|\w+:|align) -?\d+\b`), []string{"$1 0", "$1 1", "$1 -1", "$1 3", "$1 65536", "$1 4294967295", "$1 4294967296"}},
	{regexp.MustCompile(`="[^"]*"`), []string{`=""`, `="0"`, `="1"`, `="-1"`, `="0,0"`, `="9,1"`, `="1,1,1,1"`, `="99999999999"`, `="x"`}},
	{regexp.MustCompile(`(?m)^(@\S+ =)( internal| private)?`), []string{
		"$1 weak", "$1 private", "$1 common", "$1 appending", "$1 available_externally", "$1 linkonce_odr hidden", "$1 thread_local",
	}},
	{regexp.MustCompile(`\bnull\b`), []string{"inttoptr (i64 1 to ptr)", "getelementptr (i8, ptr null, i64 -1)", "addrspacecast (ptr addrspace(1) null to ptr)"}},
}

func dataLayouts(layouts ...string) []string {
	for i, layout := range layouts {
		layouts[i] = `target datalayout = "` + layout + "\"\n"
	}
	return layouts
}

// changeText changes a type or a keyword, in one place or wherever it stands, or puts in odd code or a line of another module.
func (u mutator) changeText(source string) string {
	switch lines := strings.SplitAfter(source, "\n"); u.IntN(9) {
	case 3:
		return u.rename(source)
	case 4:
		return u.relink(source)
	case 0:
		return strings.Join(slices.Insert(lines, u.IntN(len(lines)), pick(u.Rand, u.lines...)), "")
	case 1, 2:
		return strings.Join(slices.Insert(lines, u.IntN(len(lines)), u.oddCode()), "")
	}
	rewrite := pick(u.Rand, rewrites...)
	places := rewrite.pattern.FindAllStringIndex(source, -1)
	if places == nil {
		return source
	}
	place := pick(u.Rand, places...)
	old := source[place[0]:place[1]]
	var with string
	switch keyword, _, _ := strings.Cut(old, " "); {
	case rewrite.choices != nil:
		with = rewrite.pattern.ReplaceAllString(old, pick(u.Rand, rewrite.choices...))
	case strings.ContainsAny(old[len(old)-1:], " ,]"):
		old = old[:len(old)-1]
		return regexp.MustCompile(`\b`+regexp.QuoteMeta(old)+`([ ,\]>)\n])`).ReplaceAllString(source, pick(u.Rand, oddTypes...)+"$1")
	default:
		with = keyword + " " + pick(u.Rand, oddTypes...)
	}
	if strings.TrimSpace(old) != "" && u.IntN(2) == 0 {
		return strings.ReplaceAll(source, old, with)
	}
	return source[:place[0]] + with + source[place[1]:]
}

var (
	anyNode  = regexp.MustCompile(`!\d+`)
	anyName  = regexp.MustCompile(`[@%][a-z][\w.]*`)
	oddNames = strings.Split(`"a b"|"\22\0A"|"é"|"\FF"|"1"|"\01x"|main|malloc|printf|memcpy|f.resume|f.Frame|param0|vcc|llvm.used|llvm.odd|_Z3abs|_Z3dotff|__spirv_BuiltInGlobalSize`, "|")
)

func (u mutator) rename(source string) string {
	old, with := pick(u.Rand, append(anyName.FindAllString(source, -1), "")...), pick(u.Rand, oddNames...)
	return anyName.ReplaceAllStringFunc(source, func(name string) string {
		if name != old {
			return name
		}
		return name[:1] + with
	})
}

// relink makes a reference to metadata name another node, which may be of another kind or close a cycle.
func (u mutator) relink(source string) string {
	places := anyNode.FindAllStringIndex(source, -1)
	if places == nil {
		return source
	}
	old, other := pick(u.Rand, places...), pick(u.Rand, places...)
	return source[:old[0]] + source[other[0]:other[1]] + source[old[1]:]
}

// oddCode loads values of an odd type, does something with them, and stores the result. Few such texts are valid, so it tries until one is.
func (u mutator) oddCode() string {
	for operation := pick(u.Rand, oddOperations...); ; {
		code := "%$a = alloca T\n%$b = alloca U\n%$x = load " + pick(u.Rand, "", "volatile ") + "T, ptr %$a\n%$y = load volatile T, ptr %$b\n%$c = load volatile i1, ptr %$a\n" +
			"%$r = " + operation.text + "\nstore volatile " + operation.result + " %$r, ptr %$b\n"
		code = strings.NewReplacer("T", pick(u.Rand, oddTypes...), "U", pick(u.Rand, oddTypes...), "OP", pick(u.Rand, operation.names...),
			"Y", pick(u.Rand, "%$y", "%$y", "zeroinitializer", "undef", "1", "-1")).Replace(code)
		code = strings.ReplaceAll(code, "$", fmt.Sprint("odd", u.IntN(1000)))
		if readValid("define void @f() {\n"+code+"ret void\n}") != nil {
			return code
		}
	}
}

var oddOperations = []struct {
	text, result string
	names        []string
}{
	{"OP T %$x, Y", "T", strings.Fields("add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fmul fdiv frem")},
	{"OP T %$x to U", "U", strings.Fields("trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr bitcast addrspacecast")},
	{"OP T %$x, Y", "i1", []string{"icmp slt", "icmp eq", "icmp uge", "fcmp olt", "fcmp une"}},
	{"OP T %$x", "T", []string{"freeze", "fneg"}},
	{"OP i1 %$c, T %$x, T Y", "T", []string{"select"}},
	{"OP U, ptr %$a, T %$x", "ptr", []string{"getelementptr"}},
	{"OP T %$x, U undef, i1 %$c", "T", []string{"insertelement"}},
	{"OP T %$x, i1 %$c", "U", []string{"extractelement"}},
	{"atomicrmw OP ptr %$a, T %$x seq_cst", "T", strings.Fields("xchg add nand umax fadd fmin uinc_wrap")},
	{"OP ptr %$a, T %$x, T Y acq_rel monotonic", "{ T, i1 }", []string{"cmpxchg"}},
}

// oddCall calls an intrinsic, given by its row of the table, with odd types and arguments. It is empty if it finds no valid way.
func (u mutator) oddCall(row string) string {
	words := strings.Fields(row)
	for range 40 {
		overloads := map[byte]string{}
		var code, args []string
		for i, pattern := range words[3:] {
			if t := u.typeFor(pattern, overloads); t != "..." && u.IntN(2) == 0 {
				code, args = append(code, fmt.Sprintf("%%a%d = load volatile %s, ptr %%p", i, t)), append(args, fmt.Sprintf("%s %%a%d", t, i))
			} else if t != "..." {
				args = append(args, t+" "+pick(u.Rand, "zeroinitializer", "zeroinitializer", "poison", "1", "-1", "3", "64"))
			}
		}
		result := u.typeFor(words[2], overloads)
		call := fmt.Sprintf("call %s @llvm.%s(%s)", result, words[0], strings.Join(args, ", "))
		if result != "void" {
			call = "%r = " + call + "\nstore volatile " + result + " %r, ptr %p"
		}
		if source := "define void @f(ptr %p) {\n" + strings.Join(append(code, call), "\n") + "\nret void\n}\n"; readValid(source) != nil {
			return source
		}
	}
	return ""
}

var (
	vectorPattern  = regexp.MustCompile(`^v(\d+)(.*)`)
	pointerPattern = regexp.MustCompile(`^p(\d+)`)
	overloadKinds  = map[string]*regexp.Regexp{
		"": regexp.MustCompile(``), "i": regexp.MustCompile(`^(<.* x )?i`), "f": regexp.MustCompile(`half|float|double|fp`),
		"v": regexp.MustCompile(`^<`), "p": regexp.MustCompile(`^ptr`),
	}
)

// typeFor is a type that may fit a pattern of the table of intrinsics.
func (u mutator) typeFor(pattern string, overloads map[byte]string) string {
	switch pattern, _, _ = strings.Cut(pattern, ":"); {
	case strings.Contains(pattern, "+"):
		members := strings.Split(pattern, "+")
		for i, member := range members {
			members[i] = u.typeFor(member, overloads)
		}
		return "{ " + strings.Join(members, ", ") + " }"
	case pattern == "_":
		return pick(u.Rand, "i1", "i1", "<2 x i1>", "i32", "i64", "float", pick(u.Rand, oddTypes...))
	case pattern[0] == '$':
		for overloads[pattern[1]] == "" || !overloadKinds[pattern[2:]].MatchString(overloads[pattern[1]]) {
			overloads[pattern[1]] = pick(u.Rand, oddTypes...)
		}
		return overloads[pattern[1]]
	}
	return pointerPattern.ReplaceAllString(vectorPattern.ReplaceAllString(pattern, "<$1 x $2>"), "ptr addrspace($1)")
}
