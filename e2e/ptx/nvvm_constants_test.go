package ptx

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/passlens/passlens/passes"
)

var (
	integerArgument = regexp.MustCompile(`(i\d\d) %a\d`)
	anyArgument     = regexp.MustCompile(`%a\d`)
)

func TestNoIntrinsicIsSelectedWithAConstantThatPtxasRefuses(t *testing.T) {
	target := passes.Target{Triple: triple, CPU: "sm_90", Features: "+ptx88", Level: passes.O0}
	calls, _ := selectable(nvvmCalls(t), target)
	for name, signature := range formerIntrinsics {
		types := strings.Split(signature, " ")
		calls = append(calls, callOf(name, types[0], types[1:]...))
	}
	var variants []nvvmCall
	seen := map[string]bool{}
	for _, c := range calls {
		head, body, _ := strings.Cut(c.source, "\n")
		bodies := []string{anyArgument.ReplaceAllString(body, "zeroinitializer")}
		for _, constant := range []string{"-1", "1", "16", "33", "1056", "1048576"} {
			bodies = append(bodies, integerArgument.ReplaceAllString(body, "$1 "+constant))
		}
		for i, changed := range bodies {
			if changed != body && !seen[changed] {
				seen[changed] = true
				variants = append(variants, nvvmCall{source: strings.Replace(head, "@f_", fmt.Sprint("@f", i, "_"), 1) + "\n" + changed})
			}
		}
	}
	kept, source := selectable(variants, target)
	if len(kept) < 1000 {
		t.Errorf("only %d of %d calls are selected", len(kept), len(variants))
	}
	assemble(t, compile(t, source, target))
}
