package spirv_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// evaluator runs a function of one block on integers, by the specification. A value is its scalars.
type evaluator struct {
	*words.Index
	values map[uint32][]uint64
}

// width is that of a value's scalars. A bool has one bit.
func (e evaluator) width(id uint32) int {
	t := e.TypeOf(id)
	if t.Op == grammar.OpTypeVector {
		t = e.Defining(t.Word(1))
	}
	if t.Op == grammar.OpTypeBool {
		return 1
	}
	return int(t.Word(1))
}

func (e evaluator) run(args ...uint64) uint64 {
	for _, in := range e.Instrs {
		id, _ := in.Result()
		switch in.Op {
		case grammar.OpFunctionParameter:
			e.values[id], args = args[:1], args[1:]
		case grammar.OpConstant:
			e.values[id] = []uint64{uint64(in.Word(2)) | uint64(in.Word(3))<<32}
		case grammar.OpConstantTrue:
			e.values[id] = []uint64{1}
		case grammar.OpConstantFalse, grammar.OpConstantNull, grammar.OpUndef:
			e.values[id] = make([]uint64, 4)
		case grammar.OpCompositeInsert:
			e.values[id] = slices.Clone(e.values[in.Word(3)])
			e.values[id][in.Word(4)] = e.values[in.Word(2)][0]
		case grammar.OpCompositeExtract:
			e.values[id] = e.values[in.Word(2)][in.Word(3):]
		case grammar.OpReturnValue:
			return e.values[in.Word(0)][0]
		default:
			if in.Type() != 0 && in.Op != grammar.OpFunction {
				e.values[id] = []uint64{e.scalar(in) << (64 - e.width(id)) >> (64 - e.width(id))}
			}
		}
	}
	panic("no return")
}

func (e evaluator) scalar(in words.Parsed) uint64 {
	name, operands := strings.TrimPrefix(in.Op.String(), "Op"), in.Words[2:]
	if in.Op == grammar.OpExtInst {
		name, operands = in.Operands[3].String(), operands[2:]
	}
	width, last := e.width(operands[0]), operands[len(operands)-1]
	x, y := e.values[operands[0]][0], e.values[last][0]
	sx, sy := int64(x<<(64-width))>>(64-width), int64(y<<(64-width))>>(64-width)
	high, _ := bits.Mul64(x<<(64-width), y)
	switch name {
	case "IAdd":
		return x + y
	case "ISub":
		return x - y
	case "IMul":
		return x * y
	case "UDiv":
		return x / y
	case "UMod":
		return x % y
	case "SDiv":
		return uint64(sx / sy)
	case "SRem":
		return uint64(sx % sy)
	case "ShiftLeftLogical":
		return x << y
	case "ShiftRightLogical":
		return x >> y
	case "ShiftRightArithmetic":
		return uint64(sx >> y)
	case "BitwiseAnd", "LogicalAnd":
		return x & y
	case "BitwiseOr", "LogicalOr":
		return x | y
	case "BitwiseXor", "LogicalNotEqual":
		return x ^ y
	case "UConvert", "Bitcast", "CopyObject":
		return x
	case "SConvert":
		return uint64(sx)
	case "BitCount":
		return uint64(bits.OnesCount64(x))
	case "u_mul_hi":
		return high
	case "s_mul_hi":
		return high - uint64(sx>>63)&y - uint64(sy>>63)&x
	case "s_max":
		return uint64(max(sx, sy))
	case "Select":
		return e.values[operands[2-x]][0]
	}
	holds, known := map[string]bool{
		"IEqual": x == y, "LogicalEqual": x == y, "INotEqual": x != y, "ULessThan": x < y, "UGreaterThanEqual": x >= y, "SLessThan": sx < sy,
	}[name]
	if !known {
		panic("cannot evaluate " + name)
	}
	if holds {
		return 1
	}
	return 0
}

// In these, T is the type of %x, %y and %z. Each is followed by the type of its result, and by the widths that it is tried with if not all.
const computations = `add T %x, %y|T
sub T %x, %y|T
mul T %x, %y|T
udiv T %x, %y|T
sdiv T %x, %y|T
urem T %x, %y|T
srem T %x, %y|T
shl T %x, %y|T
lshr T %x, %y|T
ashr T %x, %y|T
xor T %x, -1|T
icmp eq T %x, %y|i1
icmp slt T %x, %y|i1
icmp uge T %x, %y|i1
sext T %x to i50|i50|1 3 8 13 32 45
zext T %x to i50|i50|1 3 8 13 32 45
trunc T %x to i1|i1|3 8 64
trunc T %x to i7|i7|8 13 64
call T @llvm.fshl(T %x, T %y, T %z)|T
call T @llvm.fshr(T %x, T %y, T %z)|T
call T @llvm.bswap(T %x)|T|16 32 48 64
call T @llvm.bitreverse(T %x)|T
call T @llvm.ctpop(T %x)|T
call T @llvm.smax(T %x, T %y)|T
call i8 @llvm.scmp(T %x, T %y)|i8
call {T, i1} @llvm.uadd.with.overflow(T %x, T %y);extractvalue {T, i1} %a, 1|i1
call {T, i1} @llvm.usub.with.overflow(T %x, T %y);extractvalue {T, i1} %a, 1|i1
call {T, i1} @llvm.sadd.with.overflow(T %x, T %y);extractvalue {T, i1} %a, 1|i1
call {T, i1} @llvm.ssub.with.overflow(T %x, T %y);extractvalue {T, i1} %a, 1|i1
call {T, i1} @llvm.umul.with.overflow(T %x, T %y);extractvalue {T, i1} %a, 1|i1|8 32 64
call {T, i1} @llvm.smul.with.overflow(T %x, T %y);extractvalue {T, i1} %a, 1|i1|8 32 64
bitcast T %x to <4 x i1>;insertelement <4 x i1> %a, i1 1, i32 2;bitcast <4 x i1> %b to T|T|4
insertelement <2 x T> zeroinitializer, T %x, i32 0;insertelement <2 x T> %a, T %y, i32 1;call T @llvm.vector.reduce.smin(<2 x T> %b)|T|3 32
insertelement <2 x T> zeroinitializer, T %x, i32 0;insertelement <2 x T> %a, T %y, i32 1;call T @llvm.vector.reduce.mul(<2 x T> %b)|T|3 32
bitcast T %x to half;call i1 @llvm.is.fpclass(half %a, i32 341)|i1|16
bitcast T %x to float;call i1 @llvm.is.fpclass(float %a, i32 682)|i1|32
bitcast T %x to double;call i1 @llvm.is.fpclass(double %a, i32 455)|i1|64`

// interesting are small numbers, the ends of the signed and unsigned ranges, and anything.
func interesting(random *rand.Rand, width int) uint64 {
	n := []uint64{random.Uint64N(4), random.Uint64N(uint64(width)), -random.Uint64N(4), 1<<(width-1) - random.Uint64N(2), random.Uint64()}
	return n[random.IntN(len(n))] << (64 - width) >> (64 - width)
}

// Bools, integers of odd widths and expanded intrinsics take several instructions. These must give what LLVM folds the IR to.
func TestIntegersComputeWhatLLVMFolds(t *testing.T) {
	type trial struct {
		text string
		run  func() uint64
	}
	var trials []trial
	var folded strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for line := range strings.SplitSeq(computations, "\n") {
		parts := strings.Split(line+"|1 3 8 13 32 45 64", "|")
		for bitsText := range strings.FieldsSeq(parts[2]) {
			width, _ := strconv.Atoi(bitsText)
			body, last := "", ""
			for i, instruction := range strings.Split(parts[0], ";") {
				last = "%" + string(rune('a'+i))
				body += last + " = " + instruction + "\n"
			}
			body = strings.ReplaceAll(body+"%r = zext "+parts[1]+" "+last+" to i64\nret i64 %r\n}\n", "T", "i"+bitsText)
			body = strings.Replace(body, "zext i64 "+last+" to i64", "freeze i64 "+last, 1)
			module, err := words.Decode(compile(t, fmt.Sprintf("define i64 @f(i%d %%x, i%[1]d %%y, i%[1]d %%z) {\n%s", width, body), passes.Target{Triple: triple}))
			if err != nil {
				t.Fatal(err)
			}
			e := evaluator{module.Parse(), map[uint32][]uint64{}}
			for range 24 {
				x, y, z := interesting(random, width), interesting(random, width), interesting(random, width)
				text := strings.NewReplacer("%x", fmt.Sprint(x), "%y", fmt.Sprint(y), "%z", fmt.Sprint(z), "freeze i64", "or i64 0,").Replace(body)
				fmt.Fprintf(&folded, "define i64 @f%d() {\n%s", len(trials), text)
				trials = append(trials, trial{text, func() uint64 { return e.run(x, y, z) }})
			}
		}
	}
	answers := regexp.MustCompile(`ret i64 (\S+)`).FindAllSubmatch(tool(t, []byte(folded.String()), "opt-22", "-passes=instcombine", "-S"), -1)
	compared := 0
	for i, trial := range trials {
		// What is poison or undefined, such as a division by zero, has no number.
		if want, err := strconv.ParseInt(string(answers[i][1]), 10, 64); err == nil && !isUndefined(trial.text) {
			if compared++; int64(trial.run()) != want {
				t.Errorf("%sgives %d, want %d", trial.text, int64(trial.run()), want)
			}
		}
	}
	if compared < len(trials)*3/4 {
		t.Errorf("only %d of %d were compared", compared, len(trials))
	}
}

// isUndefined finds what LLVM may fold to 0 once it is extended: a division by zero or one that overflows, and a shift by the width or more.
func isUndefined(text string) bool {
	var op string
	var width int
	var x, y uint64
	_, _ = fmt.Sscanf(text, "%%a = %s i%d %d, %d", &op, &width, &x, &y)
	switch op {
	case "udiv", "urem":
		return y == 0
	case "sdiv", "srem":
		return y == 0 || x == 1<<(width-1) && y == x|(x-1)
	case "shl", "lshr", "ashr":
		return y >= uint64(width)
	}
	return false
}
