package extreme

import "strings"

const debugUnit = `!llvm.dbg.cu = !{!900001}
!llvm.module.flags = !{!900000}
!900000 = !{i32 2, !"Debug Info Version", i32 3}
!900001 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !900002, emissionKind: FullDebug)
!900002 = !DIFile(filename: "a.cpp", directory: "/")
!900003 = distinct !DISubprogram(name: "f", file: !900002, type: !DISubroutineType(types: !{}), unit: !900001, spFlags: DISPFlagDefinition)
`

func withDebugInfo(source string) string {
	return strings.Replace(source, " {\n", " !dbg !900003 {\n", 1) + debugUnit
}

// Chains are valid modules in which each of n things depends on the one before. Nothing is nested in their text,
// so no limit applies, and whatever follows a chain by recursion runs out of stack.
func Chains(n int) []Input {
	values := func(t, first, link string) string {
		return "%v0 = " + first + "\n" + series(n, "%v# = "+link+"\n") + last(n, "store "+t+" %v#, ptr %p")
	}
	pointers := func(link string) string {
		return "%v0 = alloca [4 x i32]\n" + series(n, "%v# = "+link+"\n") + last(n, "store i32 %x, ptr %v#\n%r = load i32, ptr %v#\nstore i32 %r, ptr %p")
	}
	const number, flag = "load i32, ptr %p", "load i1, ptr %p"
	variable := withDebugInfo(coroutine("%a = alloca i32\n#dbg_declare(ptr %a, !900004, !DIExpression(), !DILocation(line: 1, scope: !900003))", "store volatile i32 1, ptr %a")) +
		last(n, "!900004 = !DILocalVariable(name: \"a\", scope: !900003, type: !#)\n!0 = !DIBasicType(name: \"int\", size: 32)\n")
	return []Input{
		{Name: "sums", Source: function(values("i32", number, "add i32 %v~, %x"))},
		{Name: "sums of constants", Source: function(values("i32", number, "add i32 %v~, 1"))},
		{Name: "bits", Source: function(values("i32", number, "or i32 %v~, %v~"))},
		{Name: "floats", Source: function(values("float", "load float, ptr %p", "fneg float %v~"))},
		{Name: "selects", Source: function(values("i32", number, "select i1 %c, i32 %v~, i32 #"))},
		{Name: "conditions", Source: function(values("i1", flag, "and i1 %v~, %c") + last(n, "\nbr i1 %v#, label %yes, label %no\nyes:\nstore i1 %v0, ptr %p\nbr label %no\nno:"))},
		{Name: "members", Source: function(values("{i32, i32}", "load {i32, i32}, ptr %p", "insertvalue {i32, i32} %v~, i32 %x, 0") + last(n, "\n%m = extractvalue {i32, i32} %v#, 1\nstore i32 %m, ptr %p"))},
		{Name: "elements", Source: function(values("<2 x i32>", "load <2 x i32>, ptr %p", "insertelement <2 x i32> %v~, i32 %x, i32 0") + last(n, "\n%m = extractelement <2 x i32> %v#, i32 1\nstore i32 %m, ptr %p"))},
		{Name: "loads", Source: function(values("ptr", "load ptr, ptr %p", "load ptr, ptr %v~"))},
		{Name: "dead values", Source: function("%v0 = add i32 %x, 1\n" + series(n, "%v# = mul i32 %v~, %x\n"))},
		{Name: "offsets", Source: function(pointers("getelementptr i8, ptr %v~, i32 %x"))},
		{Name: "offsets of nothing", Source: function(pointers("getelementptr {i32}, ptr %v~, i32 0, i32 0"))},
		{Name: "casts", Source: function(pointers("bitcast ptr %v~ to ptr"))},
		{Name: "choices of pointers", Source: function(pointers("select i1 %c, ptr %v~, ptr %v0"))},
		{Name: "offsets of a global", Source: "@g = global i8 0\n" + function(values("ptr", "getelementptr i8, ptr @g, i64 1", "getelementptr [2 x i#], ptr %v~, i64 1, i64 1"))},
		{Name: "sums of an address", Source: "@g = global i8 0\n" + function(values("i64", "ptrtoint ptr @g to i64", "sub i64 ptrtoint (ptr @g to i64), %v~"))},
		{Name: "blocks", Source: function("%v0 = alloca i32\nstore i32 %x, ptr %v0\n" + series(n, "br label %b#\nb#:\n") + "%r = load i32, ptr %v0\nstore i32 %r, ptr %p")},
		{Name: "phis", Source: function("br label %b0\nb0:\n%v0 = alloca i32\n" + series(n, "br label %b#\nb#:\n%v# = phi ptr [%v~, %b~]\n") + last(n, "store volatile i32 %x, ptr %v#"))},
		{Name: "branches", Source: function("%v = load i32, ptr %p\n" + series(n, "%c# = icmp eq i32 %x, #\nbr i1 %c#, label %out, label %b#\nb#:\n") + "%w = load i32, ptr %p\nstore i32 %w, ptr null\nbr label %out\nout:")},
		{Name: "diamonds", Source: function("%a = alloca i32\n" + series(n/2, "br i1 %c, label %t#, label %b#\nt#:\nstore i32 #, ptr %a\nbr label %b#\nb#:\n") + "%r = load i32, ptr %a\nstore i32 %r, ptr %p")},
		{Name: "loops in loops", Source: function(series(n/2, "br label %h#\nh#:\n") + "store volatile i32 %x, ptr %p\n" + last(n/2, "br label %l#\n") + series(n/2, "l#:\nbr i1 %c, label %h#, label %l~\n") + "l0:")},
		{Name: "cases", Source: function("switch i32 %x, label %out [" + series(n, "i32 #0, label %b#\n") + "]\n" + series(n, "b#:\nstore i32 #, ptr %p\nbr label %out\n") + "out:")},
		{Name: "calls", Source: function(last(n, "call void @g#()")) + "declare void @g0()\n" + series(n, "define internal void @g#() {\ncall void @g~()\nret void\n}\n")},
		{Name: "aliases", Source: "@g0 = global i32 0\n" + series(n, "@g# = alias i32, ptr @g~\n") + function(last(n, "store i32 %x, ptr @g#"))},
		{Name: "globals", Source: function(last(n, "store ptr @g#, ptr %p")) + series(n, "@g# = internal addrspace(0) constant ptr @g~\n") + "@g0 = global i32 0\n"},
		{Name: "metadata", Source: last(n, "!all = !{!#}\n!0 = !{}\n") + series(n, "!# = !{!~}\n") + function("")},
		{Name: "metadata ahead", Source: "!all = !{!0}\n" + series(n, "!~ = !{!#}\n") + last(n, "!# = !{!0}\n") + function("")},
		{Name: "scopes", Source: withDebugInfo(coroutine("", last(n, "store i32 %x, ptr %p, !dbg !DILocation(line: 1, scope: !#)"))) +
			"!0 = distinct !DILexicalBlock(scope: !900003)\n" + series(n, "!# = distinct !DILexicalBlock(scope: !~)\n")},
		{Name: "inlined locations", Source: withDebugInfo(coroutine("", last(n, "store i32 %x, ptr %p, !dbg !#"))) +
			"!0 = !DILocation(line: 1, scope: !900003)\n" + series(n, "!# = !DILocation(line: 1, scope: !900003, inlinedAt: !~)\n")},
		{Name: "source types", Source: variable + series(n, "!# = !DIDerivedType(tag: DW_TAG_const_type, baseType: !~)\n")},
		{Name: "source structs", Source: variable + series(n, "!# = !DICompositeType(tag: DW_TAG_structure_type, name: \"S\", size: 32, elements: !{!DIDerivedType(tag: DW_TAG_member, name: \"m\", size: 32, baseType: !~)})\n")},
		{Name: "values across a suspend", Source: coroutine("%v0 = load i32, ptr %p\n"+series(n, "%v# = add i32 %v~, 1\n"), last(n, "store i32 %v#, ptr %p"))},
		{Name: "offsets across a suspend", Source: coroutine(pointers("getelementptr i8, ptr %v~, i32 0"), last(n, "store i32 1, ptr %v#"))},
		{Name: "blocks across a suspend", Source: coroutine("%a = alloca i32\n"+series(n, "br label %b#\nb#:\n"), "store volatile i32 %x, ptr %a")},
	}
}
