package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/passlens/passlens/e2e/internal/product"
)

// audit has axe-core check what is on screen, by all of its default rules, in both colour schemes.
func (b *tab) audit(scene string) {
	b.Helper()
	if !evaluate[bool](b, `"axe" in window`) {
		axe, err := os.ReadFile(filepath.Join(product.Root(), "web", "client", "node_modules", "axe-core", "axe.min.js"))
		b.check(err)
		_, err = chromedp.Run(b.ctx, chromedp.Evaluate[bool](string(axe)+";true"))
		b.check(err)
	}
	for _, scheme := range []string{"light", "dark"} {
		b.preferScheme(scheme)
		faults := evaluate[[]string](b, `(await axe.run({resultTypes: ["violations"]})).violations
			.filter(({impact}) => impact === "serious" || impact === "critical")
			.map(({id, nodes}) => [id, ...nodes.slice(0, 4).map((node) => node.target + ": " + node.failureSummary)].join("\n"))`)
		for _, fault := range faults {
			b.Errorf("%s, %s: %s", scene, scheme, fault)
		}
	}
}

func TestAxeFindsNoSeriousFault(t *testing.T) {
	for name, walk := range tours {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := visit(t, product.Serve(t))
			walk(b, func(b *tab, scene string) {
				b.seeNo(`main[aria-busy="true"]`, "")
				b.audit(scene)
			})
		})
	}
}
