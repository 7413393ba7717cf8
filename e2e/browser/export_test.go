package browser

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

var exports = flag.String("exports", "", "keep the exported pictures in this folder")

// plainShapes is all that an exported picture may be made of.
var plainShapes = strings.Fields("svg title g rect line path circle marker text tspan")

// export saves a picture in both formats, checks them, and looks for texts in the SVG.
func (b *tab) export(subject, stem string, texts ...string) {
	b.Helper()
	b.settle()
	b.click(".export > button", "")
	files := map[string][]byte{}
	for _, format := range []string{"svg", "png"} {
		name := stem + "." + format
		files[format] = b.download(`.export [aria-label="`+subject+" as "+strings.ToUpper(format)+`"]`, "", name)
		if *exports != "" {
			b.check(os.WriteFile(filepath.Join(*exports, name), files[format], 0o600))
		}
	}
	b.press(kb.Escape)

	written, width := b.readSVG(files["svg"])
	for _, text := range texts {
		if !strings.Contains(written, text) {
			b.Errorf("%s.svg lacks %q; it has:\n%.3000s", stem, text, written)
		}
	}
	picture, err := png.Decode(bytes.NewReader(files["png"]))
	b.check(err)
	colours := map[color.Color]bool{}
	for y := 0; y < picture.Bounds().Dy(); y += 3 {
		for x := 0; x < picture.Bounds().Dx(); x += 3 {
			colours[picture.At(x, y)] = true
		}
	}
	if picture.Bounds().Dx() != 2*width || len(colours) < 50 {
		b.Errorf("%s.png is %v in %d colours, and the SVG is %d wide", stem, picture.Bounds().Size(), len(colours), width)
	}
}

// readSVG gives a picture's lines of text and its width. It fails the test for whatever only a browser could draw.
func (b *tab) readSVG(svg []byte) (written string, width int) {
	b.Helper()
	var text strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String(), width
		}
		b.check(err)
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			if !slices.Contains(plainShapes, token.Name.Local) {
				b.Fatalf("the picture has a <%s>", token.Name.Local)
			}
			if token.Name.Local == "text" {
				text.WriteByte('\n')
			}
			for _, attribute := range token.Attr {
				name, value := attribute.Name.Local, attribute.Value
				isPaint := name == "fill" || name == "stroke"
				if name == "class" || name == "style" || strings.Contains(value, "NaN") || isPaint && value != "none" && value[0] != '#' {
					b.Fatalf("the picture has %s=%q", name, value)
				}
				if token.Name.Local == "svg" && name == "width" {
					width, _ = strconv.Atoi(value)
				}
			}
		}
	}
}

func TestEveryPictureIsExportedWhole(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.preferScheme("light")
	// In a low window, most of each picture is out of sight.
	b.do(chromedp.EmulateViewport(1440, 500))
	b.openFile("big_frame.ll", []byte(compile(t, "big_frame.cpp", beforeAnyPass...)))
	b.see(".frame-size", "5,440")
	b.click(".byte-map button", "scratch")
	b.export("Frame", "handler-int-Req-frame", "5,440 bytes", "scratch", "4,096 B", "rows left out")
	b.export("State machine", "handler-int-Req-state-machine", "S0", "final")
	b.export("Whole view", "handler-int-Req-whole-view", "Fields", "Kept out of the frame")

	b.do(chromedp.EmulateViewport(1440, 900))
	b.click(".compare-button", "")
	b.see(".layout-pair", "Both are 5,440 bytes")
	b.export("Layouts", "Comparison-layouts", "A is big_frame.ll", "handler(int, Req): frame", "Bytes of B")
	b.click(".compare-bar .end", "")
	b.do(chromedp.EmulateViewport(1440, 500))

	b.openFile("depot.ll", []byte(testdata(t, "depot.ll")))
	b.see(".frame-size", "464")
	b.export("Stack", "k-stack", "464 bytes", "tmpB")
	b.export("Lifetimes", "k-lifetimes", "tmpA")

	b.openExample("SGPRs in lanes")
	b.export("Lanes", "horner-lanes", "lanes")
	b.export("Pressure", "horner-pressure", "SGPRs", "live at the peak")
	b.openExample("To memory, with EXEC inverted")
	b.see(".wave", "")
	b.click(".wave-stepper .forward", "")
	b.export("Wave", "inverted_exec-wave", "EXEC", "just changed", "inverted")

	b.openFile("doubles.ll", []byte(testdata(t, "doubles.ll")))
	b.see(".module-row", "OpCapability")
	b.export("Module", "doubles-module", "OpCapability", "OpFunctionEnd")

	b.preferScheme("dark")
	b.openExample("Where phis go")
	b.showTab("graph")
	b.showOverlay("Loops")
	b.export("Graph", "steps-graph", "%n.addr.0 = phi i32", "ret i32")
}
