//go:build unix

package scaling

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkOneRun is for a profile of one job, and for counting its statements.
func BenchmarkOneRun(b *testing.B) {
	for _, pipeline := range pipelines {
		for _, j := range pipeline.onEachShape() {
			for _, pieces := range []int{fewPieces, 10 * fewPieces} {
				b.Run(fmt.Sprintf("%v/%d", j, pieces), func(b *testing.B) {
					for b.Loop() {
						j.measure(b, pieces)
					}
				})
			}
		}
	}
}

// statementCounter is these tests, built to count the statements that they run. Unlike time, that owes nothing to caches.
type statementCounter struct{ binary, profile string }

func buildStatementCounter(b *testing.B) statementCounter {
	// The searches and sorts of package slices are the compiler's work too.
	const counted = "slices,../../ir/...,../../mir/...,../../passes/...,../../targets/...,../../explorer/...,../../internal/..."
	folder := b.TempDir()
	c := statementCounter{filepath.Join(folder, "counter"), filepath.Join(folder, "profile")}
	runQuietly(b, "go", "test", "-c", "-covermode=count", "-coverpkg="+counted, "-o", c.binary)
	return c
}

func (c statementCounter) count(b *testing.B, j job, pieces int) (total int) {
	only := fmt.Sprintf("OneRun/^%s$/^%s$/^%d$", j.name, j.shape.name, pieces)
	runQuietly(b, c.binary, "-test.run=^$", "-test.bench="+only, "-test.benchtime=1x", "-test.coverprofile="+c.profile)
	profile, err := os.ReadFile(c.profile)
	if err != nil {
		b.Fatal(err)
	}
	_, blocks, _ := strings.Cut(string(profile), "\n")
	for line := range strings.Lines(blocks) {
		var place string
		var statements, runs int
		if _, err := fmt.Sscan(line, &place, &statements, &runs); err != nil {
			b.Fatal(err)
		}
		total += statements * runs
	}
	return total
}

func runQuietly(b *testing.B, program string, arguments ...string) {
	if output, err := exec.CommandContext(b.Context(), program, arguments...).CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", program, err, output)
	}
}
