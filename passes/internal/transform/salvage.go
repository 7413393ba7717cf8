package transform

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
)

// longestExpression stops a long chain of dead arithmetic from growing a record without end.
const longestExpression = 128

var dwarfOperators = map[ir.Opcode]string{
	ir.Mul: "DW_OP_mul", ir.SDiv: "DW_OP_div", ir.SRem: "DW_OP_mod", ir.Or: "DW_OP_or", ir.And: "DW_OP_and",
	ir.Xor: "DW_OP_xor", ir.Shl: "DW_OP_shl", ir.LShr: "DW_OP_shr", ir.AShr: "DW_OP_shra",
}

var dwarfComparisons = map[ir.Predicate]string{
	ir.EQ: "DW_OP_eq", ir.NE: "DW_OP_ne", ir.UGT: "DW_OP_gt", ir.SGT: "DW_OP_gt", ir.UGE: "DW_OP_ge", ir.SGE: "DW_OP_ge",
	ir.ULT: "DW_OP_lt", ir.SLT: "DW_OP_lt", ir.ULE: "DW_OP_le", ir.SLE: "DW_OP_le",
}

// Salvage gives the DIExpression operations that compute in from base, its one operand that is not constant.
func Salvage(in *ir.Instr) (base ir.Value, words []string, ok bool) {
	layout := in.Module().DataLayout
	switch {
	case in.Op == ir.BitCast:
		return in.Operand(0), nil, true
	case in.Type().IsVector():
		return nil, nil, false
	case in.Op == ir.GetElementPtr:
		offset, known := layout.Offset(in.ElemType(), in.Operands()[1:])
		return in.Operand(0), OffsetWords(offset), known
	case in.Op == ir.Trunc, in.Op == ir.ZExt, in.Op == ir.SExt, in.Op == ir.PtrToInt, in.Op == ir.IntToPtr:
		from, to, encoding := layout.Bits(in.Operand(0).Type()), layout.Bits(in.Type()), "DW_ATE_unsigned"
		if in.Op == ir.SExt {
			encoding = "DW_ATE_signed"
		}
		if from != to {
			words = []string{"DW_OP_LLVM_convert", decimal(from), encoding, "DW_OP_LLVM_convert", decimal(to), encoding}
		}
		return in.Operand(0), words, true
	case !in.Op.IsBinary() && in.Op != ir.ICmp:
		return nil, nil, false
	}
	c := ir.IntOf(in.Operand(1))
	if c == nil || c.Type().Bits > 64 {
		return nil, nil, false
	}
	push, operator := "DW_OP_constu", dwarfOperators[in.Op]
	switch in.Op {
	case ir.Add:
		return in.Operand(0), OffsetWords(c.Int64()), true
	case ir.Sub:
		return in.Operand(0), OffsetWords(-c.Int64()), true
	case ir.ICmp:
		if operator = dwarfComparisons[in.Predicate()]; in.Predicate().IsSigned() {
			push = "DW_OP_consts"
		}
	}
	return in.Operand(0), []string{push, decimal(uint64(c.Int64())), operator}, operator != ""
}

func decimal(n uint64) string { return strconv.FormatUint(n, 10) }

// OffsetWords are the DIExpression operations that add an offset.
func OffsetWords(offset int64) []string {
	switch {
	case offset > 0:
		return []string{"DW_OP_plus_uconst", decimal(uint64(offset))}
	case offset < 0:
		return []string{"DW_OP_constu", decimal(uint64(-offset)), "DW_OP_minus"}
	}
	return nil
}

// SplitFragment parts an expression from the DW_OP_LLVM_fragment, with its offset and size, that may end it.
func SplitFragment(words []string) (operations, fragment []string) {
	if n := len(words); n >= 3 && words[n-3] == "DW_OP_LLVM_fragment" {
		return words[:n-3], words[n-3:]
	}
	return words, nil
}

// SalvageRecords rewrites the debug records that name in, which is about to go, in terms of its operand.
func SalvageRecords(in *ir.Instr) {
	records := in.DebugUsers()
	if len(records) == 0 {
		return
	}
	base, words, ok := Salvage(in)
	if !ok {
		return
	}
	m := in.Module()
	for _, record := range records {
		data := record.Data()
		if data.Expression == nil || len(data.Expression.Words)+len(words) > longestExpression {
			continue
		}
		if address, ok := data.Address.(*ir.ValueMD); ok && address.Value() == in {
			data.AddressExpression = m.NewExpression(slices.Concat(words, data.AddressExpression.Words)...)
		}
		if values := record.Values(); len(words) > 0 && slices.Contains(values, ir.Value(in)) {
			operations, fragment := SplitFragment(data.Expression.Words)
			operations = applyFirst(operations, words, values, in)
			if data.Kind != ir.DbgDeclare && !slices.Contains(operations, "DW_OP_stack_value") {
				operations = append(operations, "DW_OP_stack_value")
			}
			data.Expression = m.NewExpression(append(operations, fragment...)...)
		}
		record.SetData(data)
		record.ReplaceValue(in, base)
	}
}

// applyFirst is a new expression over values that runs words on v before anything else uses it.
func applyFirst(operations, words []string, values []ir.Value, v ir.Value) []string {
	if !slices.Contains(operations, "DW_OP_LLVM_arg") {
		return slices.Concat(words, operations)
	}
	var result []string
	for i, word := range operations {
		result = append(result, word)
		if i > 0 && operations[i-1] == "DW_OP_LLVM_arg" {
			if n, err := strconv.Atoi(word); err == nil && n >= 0 && n < len(values) && values[n] == v {
				result = append(result, words...)
			}
		}
	}
	return result
}
