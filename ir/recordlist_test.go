package ir_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/irtest"
)

func TestRecordsKeepTheirPlacesWhileInstructionsGo(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	f := irtest.Read(t, "define void @f() {\n"+strings.Repeat("fence acquire\n", 200)+"ret void\n}").Funcs()[0]
	instrs := slices.Collect(f.Instrs())
	want := map[*ir.Instr][]*ir.DebugRecord{}
	for len(instrs) > 1 {
		i := random.IntN(len(instrs) - 1)
		in, next := instrs[i], instrs[i+1]
		record := f.NewRecord(ir.RecordData{Kind: ir.DbgLabel}, in.Origin())
		choice := random.IntN(10)
		if choice%3 == 0 && len(want[next]) > 0 {
			at := random.IntN(len(want[next]))
			record = want[next][at]
			want[next] = slices.Delete(want[next], at, at+1)
		}
		switch {
		case choice < 4:
			record.InsertBefore(in)
			want[in] = append(want[in], record)
		case choice < 8:
			record.InsertAtHead(in)
			want[in] = slices.Insert(want[in], 0, record)
		case choice < 9:
			in.Erase()
			instrs, want[next] = slices.Delete(instrs, i, i+1), slices.Concat(want[in], want[next])
		default:
			if record.Erase(); record.Before() != nil {
				t.Fatal("an erased record still has a place")
			}
		}
		for _, in := range instrs {
			if !slices.Equal(in.Records(), want[in]) || slices.ContainsFunc(want[in], func(r *ir.DebugRecord) bool { return r.Before() != in }) {
				t.Fatalf("with %d instructions left, one has %d records in place of %d, or in another order", len(instrs), len(in.Records()), len(want[in]))
			}
		}
	}
}
