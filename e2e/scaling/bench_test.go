//go:build unix

package scaling

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// BenchmarkTenTimesTheInput prints a table of ratios, with a row for each pipeline.
func BenchmarkTenTimesTheInput(b *testing.B) {
	const pieces, tries = 200, 2
	least := func(j job, pieces int) cost {
		best := j.measure(b, pieces)
		for range tries - 1 {
			best.time = min(best.time, j.measure(b, pieces).time)
		}
		return best
	}
	fmt.Printf("\n| Ten times the input | Time: median, worst | Memory: worst | Shapes over %dx in time |\n|---|---|---|---|\n", growth)
	for _, pipeline := range pipelines {
		var times, memories []float64
		var over []string
		for _, j := range pipeline.onEachShape() {
			j.measure(b, 4) // Tables are made on first use.
			small, large := least(j, pieces), least(j, 10*pieces)
			slower := float64(large.time) / float64(small.time)
			if times, memories = append(times, slower), append(memories, float64(large.bytes)/float64(small.bytes)); slower > growth {
				over = append(over, fmt.Sprintf("%s %.1fx", j.shape.name, slower))
			}
		}
		slices.Sort(times)
		fmt.Printf("| %s | %.1fx, %.1fx | %.1fx | %s |\n", pipeline.name, times[len(times)/2], slices.Max(times), slices.Max(memories), strings.Join(over, ", "))
	}
}
