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

	"github.com/passlens/passlens/e2e/internal/product"
)

var update = flag.Bool("update", false, "write the screenshots in docs/images")

// TestScreenshots goes to each screen that the documentation has a picture of. `make screenshots` writes them.
func TestScreenshots(t *testing.T) {
	b := visitWithClang(t)
	b.preferScheme("light")
	b.click(".welcome button", "")

	b.openFiles("testdata/big_frame.cpp")
	b.see(".frame-size", "5,440")
	b.click(".byte-map button", "scratch")
	b.see(".cm-line.lit", "char scratch[4096];")
	b.keepPicture("explorer.png")

	b.openExample("Where phis go")
	b.showTab("graph")
	b.showOverlay("Frontiers")
	b.click(".block .cell", "%n.addr.0 = phi")
	b.see(".explanation", "counts as a store")
	b.keepPicture("graph.png")

	b.openFiles("testdata/depot.ll")
	b.click(".byte-map button", "[4 x float]")
	b.see(".cm-line.lit", "%vec = alloca")
	b.keepPicture("stack.png")

	b.openFiles("testdata/coefficients.cl")
	b.click(".lane-map button", "coef")
	b.see(".why .subject", "coef")
	b.click(".wave-stepper .forward", "")
	b.see(".stepper-says", "is written to lane")
	b.keepPicture("spills.png")

	b.preferScheme("dark")
	b.openExample("Which line needs Float64?")
	b.pickInstruction("OpCapability Float64")
	b.see(".cm-line.lit", "fpext")
	b.keepPicture("spirv.png")

	b.preferScheme("light")
	evaluate[string](b, `location.hash = "#lesson/frames/under-64-bytes"`)
	b.see("#lesson-step", "Under 64 bytes")
	b.see(".frame-size", "304")
	b.keepPicture("lesson.png")
}

func (b *tab) keepPicture(name string) {
	b.Helper()
	b.click(".brand", "")
	b.settle()
	if !*update {
		return
	}
	picture, err := png.Decode(bytes.NewReader(b.screenshot()))
	b.check(err)
	var small bytes.Buffer
	b.check((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&small, withPalette(picture)))
	b.check(os.WriteFile(filepath.Join(product.Root(), "docs", "images", name), small.Bytes(), 0o644))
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
