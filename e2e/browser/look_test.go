package browser

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/passlens/passlens/e2e/internal/product"
)

var update = flag.Bool("update", false, "write the screenshots in docs/images")

func (b *tab) preferScheme(scheme string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	b.check(err)
}

func TestThemeFollowsTheSystemUntilItIsPicked(t *testing.T) {
	const isDark = `getComputedStyle(find(".cm-editor")).backgroundColor.match(/\d+/)[0] < 128`
	b := visit(t, product.Serve(t))
	b.preferScheme("light")
	b.until("!(" + isDark + ")")
	b.preferScheme("dark")
	b.until(isDark)
	b.click(".theme", "")
	b.reload()
	b.until("!(" + isDark + ")")
}

func TestPageFitsEveryWidth(t *testing.T) {
	b := visit(t, product.Serve(t))
	for _, width := range []int64{1920, 1440, 1024, 800, 360} {
		b.do(chromedp.EmulateViewport(width, 760))
		b.until("innerWidth === %s", width)
		b.until(`all(".top-bar button, .frame-size, .byte-map, .why, .fidelity, .unit-picker").every((element) => {
			const {left, right, bottom} = element.getBoundingClientRect();
			return left >= 0 && right <= innerWidth && (element.closest(".frame") || bottom <= innerHeight);
		})`)
	}

	for _, view := range []string{"graph", "run", "frame"} {
		b.showTab(view)
		b.until(`all(".tab, .toolbar > *, .zoom, .arguments > *").every((element) => element.getBoundingClientRect().right <= innerWidth)`)
	}

	// On a phone the input is behind a tab, and a link to a line brings it up.
	b.seeNo(".cm-line", "")
	b.click(".byte-map .role-variable button, .byte-map .role-spill button", "")
	b.click(".why .reason .line", "")
	b.see(".cm-line.pointed", "")
}

// TestScreenshot makes the README's picture; -update writes it.
func TestScreenshot(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.preferScheme("light")
	b.openFile("big_frame.ll", []byte(compile(t, "big_frame.cpp", beforeAnyPass...)))
	b.see(".frame-size", "5,440")
	b.click(".byte-map button", "scratch")
	b.see(".cm-line.lit", "%scratch = alloca")
	b.keepPicture("explorer.png")
}

func TestScreenshotOfTheGraph(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.preferScheme("light")
	b.openExample("Where phis go")
	b.showTab("graph")
	b.showOverlay("Frontiers")
	b.click(".block .cell", "%n.addr.0 = phi")
	b.see(".explanation", "counts as a store")
	b.keepPicture("graph.png")
}

func (b *tab) keepPicture(name string) {
	b.Helper()
	b.click(".brand", "")
	b.settle()

	picture, err := png.Decode(bytes.NewReader(b.screenshot()))
	b.check(err)
	if size := picture.Bounds().Size(); size.X != 1440 || size.Y != 900 {
		b.Fatalf("the screenshot is %v", size)
	}
	if *update {
		var small bytes.Buffer
		b.check((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&small, withPalette(picture)))
		b.check(os.WriteFile(filepath.Join(product.Root(), "docs", "images", name), small.Bytes(), 0o644))
	}
}

// withPalette keeps a picture's commonest colours, less those that are hard to tell from a commoner one.
func withPalette(picture image.Image) image.Image {
	bounds := picture.Bounds()
	counts := map[color.RGBA]int{}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			counts[color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)]++
		}
	}
	var palette color.Palette
	taken := map[color.RGBA]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Compare(counts[b], counts[a]) }) {
		const flatArea = 1000 // Pixels; such a colour is kept exactly.
		rough := color.RGBA{R: c.R >> 4, G: c.G >> 4, B: c.B >> 4}
		if len(palette) < 256 && (!taken[rough] || counts[c] > flatArea) {
			palette, taken[rough] = append(palette, c), true
		}
	}
	paletted := image.NewPaletted(bounds, palette)
	draw.Draw(paletted, bounds, picture, bounds.Min, draw.Src)
	return paletted
}
