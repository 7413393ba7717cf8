package ptx

import (
	"fmt"
	"slices"
	"strings"
)

// rule is a piece of IR that makes %r of %a, %b and %c.
type rule struct {
	name, code string
	result     string
	args       []string
	// bitwise says that a NaN must come out as the very NaN that is expected.
	bitwise bool
	// meaning is the code for the interpreter, if that is other code.
	meaning string
	// attributes are those of its function.
	attributes string
}

var (
	integers = strings.Fields("i1 i7 i8 i16 i24 i32 i48 i64 i65 i128 i130")
	floats   = strings.Fields("half bfloat float double")
)

// each makes a rule for each type, which stands for T. The signature is a result and arguments, as in "i1 T T".
func each(types []string, signature, code string) (rules []rule) {
	for _, t := range types {
		fill := strings.NewReplacer("T", t).Replace
		r := rule{code: fill(code)}
		for i, part := range strings.Split(strings.ReplaceAll(signature, " x ", "~"), " ") {
			if part = fill(strings.ReplaceAll(part, "~", " x ")); i == 0 {
				r.result = part
			} else {
				r.args = append(r.args, part)
			}
		}
		if !strings.Contains(r.code, "%r =") {
			r.code = "%r = " + r.code
		}
		r.name = strings.Join(strings.Fields(r.code), " ")
		rules = append(rules, r)
	}
	return rules
}

// intrinsics makes the rules for calls of some intrinsics. Any further arguments follow the operands.
func intrinsics(names string, types []string, signature, further string) (rules []rule) {
	parts := strings.Fields(signature)
	var args []string
	for i, t := range parts[1:] {
		args = append(args, t+" %"+"abc"[i:i+1])
	}
	for name := range strings.FieldsSeq(names) {
		rules = append(rules, each(types, signature, fmt.Sprintf("call %s @llvm.%s(%s%s)", parts[0], name, strings.Join(args, ", "), further))...)
	}
	return rules
}

func instructions(names string, types []string, signature, operands string) (rules []rule) {
	for name := range strings.FieldsSeq(names) {
		rules = append(rules, each(types, signature, strings.ReplaceAll(name, "_", " ")+" "+operands)...)
	}
	return rules
}

func prefixed(prefix, words string) string {
	return prefix + strings.ReplaceAll(words, " ", " "+prefix)
}

func bitwise(rules []rule) []rule {
	for i := range rules {
		rules[i].bitwise = true
	}
	return rules
}

const (
	integerOperations  = "add sub mul udiv sdiv urem srem shl lshr ashr and or xor"
	integerComparisons = "eq ne ugt uge ult ule sgt sge slt sle"
	floatComparisons   = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true"
)

func integerRules() (rules []rule) {
	add := func(more []rule) { rules = append(rules, more...) }
	add(instructions(integerOperations, integers, "T T T", "T %a, %b"))
	add(instructions(prefixed("icmp_", integerComparisons), integers, "i1 T T", "T %a, %b"))
	add(each(integers, "T i1 T T", "select i1 %a, T %b, T %c"))
	add(each(integers, "T T", "freeze T %a"))
	for i, narrow := range integers {
		add(each(integers[i+1:], narrow+" T", "trunc T %a to "+narrow))
		add(instructions("zext sext", integers[i+1:], "T "+narrow, narrow+" %a to T"))
	}
	add(each(integers[1:], "i32 T", `switch T %a, label %other [ T 0, label %zero  T -1, label %ones  T 1, label %ones ]
		zero: br label %other
		ones: br label %other
		other: %r = phi i32 [ 5, %entry ], [ 6, %zero ], [ 7, %ones ]`))
	add(intrinsics("expect", []string{"i32"}, "T T", ", i32 1"))
	add(each([]string{"i64"}, "T T T", `%p = inttoptr T %a to ptr
		%q = call ptr @llvm.ptrmask(ptr %p, T %b)
		%r = ptrtoint ptr %q to T`))
	add(each([]string{"i1 true", "i1 false"}, "i64 i1", `call void @llvm.assume(i1 true)
		%r = call i64 @llvm.objectsize(ptr inttoptr (i64 8 to ptr), T, i1 true, i1 false)`))
	add(each([]string{"i1 true", "i1 false"}, "i8 i1", `%sizes = call <3 x i8> @llvm.objectsize(ptr inttoptr (i64 8 to ptr), T, i1 true, i1 false)
		%r = extractelement <3 x i8> %sizes, i32 2`))
	add(each(integers, "i64 i64 T", `%p = inttoptr i64 %a to ptr
		%q = getelementptr { i8, [5 x i16] }, ptr %p, T %b, i32 1, T %b
		%r = ptrtoint ptr %q to i64`))
	return rules
}

func integerIntrinsicRules() (rules []rule) {
	add := func(more []rule) { rules = append(rules, more...) }
	add(intrinsics("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat", integers, "T T T", ""))
	add(intrinsics("scmp ucmp", integers, "i8 T T", ""))
	add(intrinsics("ctpop bitreverse", integers, "T T", ""))
	add(intrinsics("ctlz cttz abs", integers, "T T", ", i1 false"))
	add(intrinsics("bswap", strings.Fields("i16 i32 i48 i64 i80 i128"), "T T", ""))
	add(intrinsics("fshl fshr", integers, "T T T T", ""))
	for name := range strings.FieldsSeq("sadd uadd ssub usub smul umul") {
		add(each(integers, "i256 T T", `%both = call { T, i1 } @llvm.`+name+`.with.overflow(T %a, T %b)
			%value = extractvalue { T, i1 } %both, 0
			%flag = extractvalue { T, i1 } %both, 1
			%low = zext T %value to i256
			%high = select i1 %flag, i256 -1, i256 0
			%r = xor i256 %low, %high`))
	}
	return rules
}

func floatRules() (rules []rule) {
	add := func(more []rule) { rules = append(rules, more...) }
	add(instructions("fadd fsub fmul fdiv frem", floats, "T T T", "T %a, %b"))
	add(instructions(prefixed("fcmp_", floatComparisons), floats, "i1 T T", "T %a, %b"))
	add(bitwise(each(append(floats, "fp128"), "T T", "fneg T %a")))
	add(bitwise(each(floats, "T i1 T T", "select i1 %a, T %b, T %c")))
	add(bitwise(intrinsics("fabs", append(floats, "fp128"), "T T", "")))
	add(bitwise(intrinsics("copysign", floats, "T T T", "")))
	add(intrinsics("sqrt floor ceil trunc round roundeven rint nearbyint canonicalize", floats, "T T", ""))
	add(intrinsics("minnum maxnum minimum maximum minimumnum maximumnum", floats, "T T T", ""))
	// What does not fit is unspecified, and so left out as poison.
	for _, r := range intrinsics("lround llrint", floats, "i64 T", "") {
		r.meaning = strings.NewReplacer("%r = call i64 @llvm.lround", "%whole = call "+r.args[0]+" @llvm.round",
			"%r = call i64 @llvm.llrint", "%whole = call "+r.args[0]+" @llvm.rint").Replace(r.code) + "\n%r = fptosi " + r.args[0] + " %whole to i64"
		rules = append(rules, r)
	}
	for class := range 10 {
		add(intrinsics("is.fpclass", floats, "i1 T", fmt.Sprintf(", i32 %d", 1<<class)))
	}
	add(intrinsics("is.fpclass", floats, "i1 T", ", i32 615"))
	add(intrinsics("fma", floats, "T T T T", ""))
	// The interpreter takes the other choice that fmuladd allows, and has no powi.
	for _, r := range intrinsics("fmuladd", []string{"half", "float", "double"}, "T T T T", "") {
		r.meaning = strings.Replace(r.code, "fmuladd", "fma", 1)
		rules = append(rules, r)
	}
	rules = append(rules, rule{
		name: "half by its bits", result: "float", args: []string{"double"},
		code:    "%h = call i16 @llvm.convert.to.fp16(double %a)\n%r = call float @llvm.convert.from.fp16(i16 %h)",
		meaning: "%h = fptrunc double %a to half\n%r = fpext half %h to float",
	})
	for _, r := range intrinsics("powi", floats, "T T", ", i32 -5") {
		r.meaning = strings.ReplaceAll("%square = fmul T %a, %a\n%fourth = fmul T %square, %square\n%fifth = fmul T %a, %fourth\n%r = fdiv T 1.0, %fifth", "T", r.result)
		rules = append(rules, r)
	}
	return rules
}

func conversionRules() (rules []rule) {
	add := func(more []rule) { rules = append(rules, more...) }
	for i, float := range floats {
		wider, convertible := floats[max(i+1, 2):], integers[:len(integers)-1]
		add(each(wider, "T "+float, "fpext "+float+" %a to T"))
		add(each(wider, float+" T", "fptrunc T %a to "+float))
		add(instructions("uitofp sitofp", convertible, float+" T", "T %a to "+float))
		add(instructions("fptoui fptosi", convertible, "T "+float, float+" %a to T"))
		add(intrinsics("fptoui.sat fptosi.sat", convertible, "T "+float, ""))
	}
	return rules
}

func vectorRules() (rules []rule) {
	add := func(more []rule) { rules = append(rules, more...) }
	elements := strings.Fields("i1 i4 i8 i16 i24 i32 i64")
	add(instructions("sub ashr", elements, "<3 x T> <3 x T> <3 x T>", "<3 x T> %a, %b"))
	add(each(elements, "<4 x T> <4 x i1> <4 x T> <4 x T>", "select <4 x i1> %a, <4 x T> %b, <4 x T> %c"))
	add(each(elements, "<4 x T> <2 x T> <2 x T>", "shufflevector <2 x T> %a, <2 x T> %b, <4 x i32> <i32 3, i32 0, i32 0, i32 2>"))
	add(each(elements, "<3 x i1> <3 x T> <3 x T>", "icmp sgt <3 x T> %a, %b"))
	for _, lanes := range []string{"2", "3", "4"} {
		vector := "<" + lanes + " x T>"
		add(each(elements, "T "+vector+" i2", "extractelement "+vector+" %a, i2 %b"))
		add(each(elements, vector+" "+vector+" T i2", "insertelement "+vector+" %a, T %b, i2 %c"))
	}
	rules = append(rules, rule{
		name: "reverse", result: "<3 x i8>", args: []string{"<3 x i8>"}, code: "%r = call <3 x i8> @llvm.vector.reverse(<3 x i8> %a)",
		meaning: "%r = shufflevector <3 x i8> %a, <3 x i8> poison, <3 x i32> <i32 2, i32 1, i32 0>",
	})
	add(each([]string{"<12 x i4>", "<2 x i24>", "<48 x i1>", "<3 x half>"}, "<6 x i8> T", "bitcast T %a to <6 x i8>"))
	for step := range strings.FieldsSeq("add mul and or xor smin smax umin umax") {
		add(each([]string{"i1", "i8", "i32"}, "T <3 x T>", "call T @llvm.vector.reduce."+step+"(<3 x T> %a)"))
	}
	for step := range strings.FieldsSeq("fadd fmul fmin fmax fminimum fmaximum") {
		start := ""
		if step == "fadd" || step == "fmul" {
			start = "T %c, "
		}
		add(each([]string{"float"}, "T T T T", `%one = insertelement <2 x T> poison, T %a, i32 0
			%two = insertelement <2 x T> %one, T %b, i32 1
			%r = call T @llvm.vector.reduce.`+step+"("+start+"<2 x T> %two)"))
	}
	return rules
}

// memoryRules work on the bytes around %at, which is 8 bytes into 64 that are aligned to 32.
func memoryRules() (rules []rule) {
	add := func(more []rule) { rules = append(rules, more...) }
	const fill = "store i256 %a, ptr %memory, align 32\n"
	types := append(strings.Fields("i8 i16 i24 i32 i48 i64 i128 half double"), "<3 x i16>", "<4 x i32>", "<2 x i24>", "<16 x i1>", "<4 x i8>")
	for _, offset := range []int{0, 1, 2, 4} {
		at := fmt.Sprintf("%%odd = getelementptr i8, ptr %%memory, i32 %d\n", offset)
		align := fmt.Sprintf("ptr %%odd, align %d\n", (offset|32)&-(offset|32))
		add(bitwise(each(types, "T i256", fill+at+"%r = load T, "+align)))
		add(each(types, "i256 i256 T", fill+at+"store T %b, "+align+"%r = load i256, ptr %memory"))
		for _, length := range []int{0, 1, 7, 16, 23} {
			to := fmt.Sprintf("ptr align %d %%odd", (offset|32)&-(offset|32))
			add(each([]string{"i8"}, "i256 i256 T", fmt.Sprintf("%s%scall void @llvm.memset(%s, T %%b, i32 %d, i1 false)\n%%r = load i256, ptr %%memory", fill, at, to, length)))
			add(each([]string{"i8"}, "i256 i256", fmt.Sprintf("%s%scall void @llvm.memmove(%s, ptr align 8 %%at, i32 %d, i1 false)\n%%r = load i256, ptr %%memory", fill, at, to, length)))
		}
	}
	const spread = "%pointers = getelementptr T, ptr %memory, <3 x i32> <i32 3, i32 0, i32 1>\n"
	for _, masked := range []struct{ call, meaning string }{
		{"%r = call <3 x T> @llvm.masked.load(ptr align 8 %at, <3 x i1> %b, <3 x T> %c)", "%lanes = load <3 x T>, ptr %at, align 8\n%r = select <3 x i1> %b, <3 x T> %lanes, <3 x T> %c"},
		{"%r = call <3 x T> @llvm.masked.gather(<3 x ptr> %pointers, <3 x i1> %b, <3 x T> %c)",
			"%all = load <4 x T>, ptr %memory\n%lanes = shufflevector <4 x T> %all, <4 x T> poison, <3 x i32> <i32 3, i32 0, i32 1>\n" +
				"%r = select <3 x i1> %b, <3 x T> %lanes, <3 x T> %c"},
		{"call void @llvm.masked.store(<3 x T> %c, ptr align 8 %at, <3 x i1> %b)\n%r = load <3 x T>, ptr %at, align 8",
			"%lanes = load <3 x T>, ptr %at, align 8\n%r = select <3 x i1> %b, <3 x T> %c, <3 x T> %lanes"},
	} {
		for _, t := range []string{"i8", "i64"} {
			r := each([]string{t}, "<3 x T> i256 <3 x i1> <3 x T>", fill+spread+masked.call)[0]
			r.meaning = strings.ReplaceAll(fill+masked.meaning, "T", t)
			rules = append(rules, r)
		}
	}
	add(each(strings.Fields("i1 i7 i20 i65"), "T T", "store T %a, ptr %at, align 8\n%r = load T, ptr %at, align 8"))
	return rules
}

func atomicRules() (rules []rule) {
	add := func(more []rule) { rules = append(rules, more...) }
	// The value lies among others, at an address that is aligned to no more than its size.
	const before = "store i256 -6148914691236517206, ptr %memory\n%cell = getelementptr T, ptr %at, i32 1\nstore T %a, ptr %cell\n"
	sized := strings.Fields("i8 i16 i32 i64")
	for operation := range strings.FieldsSeq("xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat") {
		modify := "atomicrmw " + operation + " ptr %cell, T %b seq_cst\n"
		add(each(sized, "i256 T T", before+modify+"%r = load i256, ptr %memory"))
		add(each(sized, "T T T", before+"%r = "+modify))
	}
	for operation := range strings.FieldsSeq("xchg fadd fsub fmax fmin fmaximum fminimum") {
		add(each(floats, "T T T", before+"atomicrmw "+operation+" ptr %cell, T %b monotonic\n%r = load T, ptr %cell"))
	}
	for i, r := range rules {
		if strings.Contains(r.code, "fadd ptr %cell, float") {
			rules[i].meaning = flushed("fadd float %x, %y")
		}
	}
	const exchange = before + "%both = cmpxchg ptr %cell, T %b, T %c acq_rel acquire\n"
	add(each(sized, "i256 T T T", exchange+"%r = load i256, ptr %memory"))
	add(each(sized, "T T T T", exchange+"%r = extractvalue { T, i1 } %both, 0"))
	add(each(sized, "i1 T T T", exchange+"%r = extractvalue { T, i1 } %both, 1"))
	add(each(sized, "T T", "store atomic T %a, ptr %at release, align 8\n%r = load atomic T, ptr %at seq_cst, align 8"))
	return rules
}

// flushed is an operation on the floats %x and %y, for which subnormal operands and results count as zeros.
func flushed(operation string) string {
	flush := func(from, to string) string {
		return strings.NewReplacer("FROM", from, "TO", to).Replace(`TO.tiny = call i1 @llvm.is.fpclass(float FROM, i32 144)
			TO.zero = call float @llvm.copysign(float 0.0, float FROM)
			TO = select i1 TO.tiny, float TO.zero, float FROM
		`)
	}
	if strings.HasPrefix(operation, "fcmp") {
		return flush("%a", "%x") + flush("%b", "%y") + "%r = " + operation
	}
	return flush("%a", "%x") + flush("%b", "%y") + "%exact = " + operation + "\n" + flush("%exact", "%r")
}

func flushingRules() (rules []rule) {
	single := []string{"float"}
	for _, r := range slices.Concat(
		instructions("fadd fsub fmul fdiv", single, "T T T", "T %a, %b"),
		instructions("fcmp_oeq fcmp_ult", single, "i1 T T", "T %a, %b"),
		each(single, "T T T", "call T @llvm.sqrt(T %a)"), each(single, "T T T", "call T @llvm.ceil(T %a)"),
	) {
		r.meaning = flushed(strings.NewReplacer("%r = ", "", "%a", "%x", "%b", "%y").Replace(r.code))
		rules = append(rules, r)
	}
	// The mode is for floats alone, also where a narrower type is computed as a float.
	rules = append(rules, instructions("fmul fdiv", []string{"half", "bfloat", "double"}, "T T T", "T %a, %b")...)
	for i := range rules {
		rules[i].attributes = `"denormal-fp-math-f32"="preserve-sign,preserve-sign"`
	}
	return rules
}

// families are all the rules that compute, by the names of their tests.
var families = []struct {
	name  string
	rules func() []rule
}{
	{"integers", integerRules}, {"integer-intrinsics", integerIntrinsicRules}, {"floats", floatRules}, {"conversions", conversionRules},
	{"vectors", vectorRules}, {"memory", memoryRules}, {"atomics", atomicRules}, {"flushing", flushingRules},
}
