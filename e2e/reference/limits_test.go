package reference

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/passlens/passlens/internal/limits"
)

// The command line makes links and reports for the page, so the two must agree on these sizes.
func TestTheViewerHasTheSameLimits(t *testing.T) {
	for _, limit := range []struct {
		file, name string
		want       int
	}{
		{"log/sniff.ts", "largestEdited", limits.EditedLogBytes},
		{"lesson/read.ts", "largestLesson", limits.LessonBytes},
	} {
		found := regexp.MustCompile(`const ` + limit.name + ` = (\d+) << (\d+);`).FindSubmatch(read(t, "web/client/src/"+limit.file))
		if found == nil {
			t.Fatalf("%s does not define %s", limit.file, limit.name)
		}
		units, _ := strconv.Atoi(string(found[1]))
		shift, _ := strconv.Atoi(string(found[2]))
		if got := units << shift; got != limit.want {
			t.Errorf("%s is %d in the viewer, and %d in package limits", limit.name, got, limit.want)
		}
	}
}
