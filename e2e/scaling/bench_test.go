//go:build unix

package scaling

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const fewPieces = 200

// BenchmarkTenTimesTheInput prints a table of ratios, with a row for each pipeline.
func BenchmarkTenTimesTheInput(b *testing.B) {
	const tries = 2
	counter := buildStatementCounter(b)
	least := func(j job, pieces int) cost {
		best := j.measure(b, pieces)
		for range tries - 1 {
			best.time = min(best.time, j.measure(b, pieces).time)
		}
		return best
	}
	fmt.Printf("\n| Ten times the input | Time: median, worst | Memory: worst | Statements: median, worst | Shapes over %dx in time |\n|---|---|---|---|---|\n", growth)
	for _, pipeline := range pipelines {
		var times, memories, work []float64
		var over []string
		for _, j := range pipeline.onEachShape() {
			j.measure(b, 4) // Tables are made on first use.
			small, large := least(j, fewPieces), least(j, 10*fewPieces)
			work = append(work, float64(counter.count(b, j, 10*fewPieces))/float64(counter.count(b, j, fewPieces)))
			slower := float64(large.time) / float64(small.time)
			if times, memories = append(times, slower), append(memories, float64(large.bytes)/float64(small.bytes)); slower > growth {
				over = append(over, fmt.Sprintf("%s %.1fx", j.shape.name, slower))
			}
		}
		fmt.Printf("| %s | %s | %.1fx | %s | %s |\n", pipeline.name, medianAndWorst(times), slices.Max(memories), medianAndWorst(work), strings.Join(over, ", "))
	}
}

func medianAndWorst(ratios []float64) string {
	slices.Sort(ratios)
	return fmt.Sprintf("%.1fx, %.1fx", ratios[len(ratios)/2], slices.Max(ratios))
}
