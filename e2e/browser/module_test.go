package browser

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/internal/tooltest"
)

func spirvFrom(t *testing.T, input, tool string, args ...string) []byte {
	t.Helper()
	return []byte(tooltest.Run(t, tool, input, append(args, "-", "-o", "-")...))
}

func (b *tab) openModule(name string, module []byte) {
	b.Helper()
	b.openFile(name, module)
	b.see(".input-title", name)
	b.settle()
	b.see(`.tab[aria-selected="true"]`, "Module")
}

// pickInstruction scrolls the list to the first row that has the text, and clicks its kind.
func (b *tab) pickInstruction(text string) {
	b.Helper()
	evaluate[bool](b, `find(".module-list").scrollTo(0, 0), true`)
	b.until(`find(".module-row .operation", %s) || (find(".module-list").scrollTop += 200, false)`, text)
	at := evaluate[string](b, `find(".module-row .operation", %s).parentElement.id`, text)
	b.click("#"+at+" .kind", "")
	b.see("#"+at+".lit", text)
	b.settle()
}

func TestAKernelShowsWhichLineBroughtInFloat64(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "doubles.ll"))
	b.see(`.tab[aria-selected="true"]`, "Module")
	b.see(".module-row", "OpCapability Float64 for %10 = OpTypeFloat 64 line 10")
	b.pickInstruction("OpCapability Float64")
	b.see(".why .reason", "line 10 brought it in")
	b.see(".cm-line.lit", "%wide = fpext float %x to double")

	// The other way: from a line to its instruction, and to what it brought in.
	b.click(".cm-line", "%sum = add nsw")
	b.see(".module-row.lit", "flag dropped")
	b.see(".why .reason", "loses nsw")
	b.click(".cm-line", "%wide = fpext")
	b.see(".module-row.lit", "double wide")
	b.see(".why .reason", "Float64 is needed by")
	b.click(".cm-line", "@scale = ")
	b.see(".module-row.lit", "OpVariable")

	b.pickInstruction("OpFMul %10")
	b.see(".why .reason", "became NotNaN in the FPFastMathMode")
	b.pickInstruction("OpFunctionParameter")
	b.see(".why .reason", "%out points to float")
	b.showTab("output")
	b.see(".cell.lit .t-opcode", "OpFunctionParameter")
	b.click(".why .link", "Show the module")
	b.see(".module-row.lit", "OpFunctionParameter")

	tooltest.Run(t, "spirv-val", string(b.download(".module .save", "", "output.spv")), "-")
}

func TestModuleFromLLVM(t *testing.T) {
	module := spirvFrom(t, testdata(t, "doubles.ll"), "llc", "-O0", "-filetype=obj")
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "loop.ll"))
	b.openModule("doubles.spv", module)
	b.see(".module .facts", "SPIR-V Backend")
	b.seeNo(".module .faulty, .module .message", "")
	b.see(".remarks", "that is first used by %20 = OpFConvert")

	// From the capability to the type that needs it, and from there to its uses.
	b.pickInstruction("OpCapability Float64")
	b.see(".why .words", "00020011 OpCapability 0000000a Float64")
	b.click(`.why [aria-label="Needed by"] button`, "OpTypeFloat 64")
	b.see(".module-row.lit", "OpTypeFloat 64")
	b.see(".cm-line.lit", "OpTypeFloat")
	b.click(`.why [aria-label="Used by"] button`, "OpFMul")
	b.see(".module-row.lit", "OpFMul")
	b.click(".module-row.lit .operation [data-id]", "")
	b.see(".why .subject", "OpTypeFloat 64")
	b.see(".module-row.related", "OpFMul")

	// A selection opens the section that hides it.
	b.click(".module .fold", "")
	b.seeNo(".module-row", "")
	b.see(".module-heading.part", "shrink")
	b.click(".cm-line", "OpMemoryModel")
	b.see(".module-row.lit", "OpMemoryModel Physical64 OpenCL")
	b.seeNo(".module-row", "OpCapability")
	b.click(".module .show-words", "")
	b.see(".module-row.lit", "0003000e 00000002 00000002")
	b.click(".module-heading", "Capabilities")
	b.press(kb.ArrowDown)
	b.enter()
	b.see(".module-row.lit", "OpCapability Kernel")

	if !bytes.Equal(b.download(".module .save", "", "doubles.spv"), module) {
		t.Error("the download is not the file that was opened")
	}
	link := b.share()
	b.reload()
	b.see(".module-row.lit", "OpCapability Kernel")
	b.click(".open > button", "")
	b.click(".drafts .menu-item", "@first")
	b.see(".cm-line", "@first")

	other := visit(t, link)
	other.see(".module-row.lit", "OpCapability Kernel")
	if !bytes.Equal(other.download(".module .save", "", "SPIR-V-module.spv"), module) {
		t.Error("the link does not hold the file that was opened")
	}
}

const invalidModule = `OpCapability Addresses
OpCapability Kernel
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %5 "<b>größe</b>"
%1 = OpTypeVoid
OpCapability Int8
%2 = OpTypeFloat 64
%3 = OpTypeFunction %1
%4 = OpConstant %2 1
%4 = OpConstant %2 2
%5 = OpFunction %1 None %3
%6 = OpLabel
%7 = OpFAdd %2 %4 %4
OpReturn
OpFunctionEnd
`

func TestInvalidModules(t *testing.T) {
	module := spirvFrom(t, invalidModule, "spirv-as", "--preserve-numeric-ids")
	b := visit(t, product.Serve(t))
	b.openModule("invalid.spv", module)
	b.see(".module-heading.part", "<b>größe</b>")
	b.see(".module .next-fault", "4 at fault")
	for _, fault := range []string{
		"OpCapability is misplaced: it belongs in the section “Capabilities”.",
		"needs Float64, which the module does not declare.",
		"%4 is defined again, by %4 = OpConstant %2 2.",
		"%4 is a duplicate: %4 = OpConstant %2 1 defines it already.",
	} {
		b.click(".module .next-fault", "")
		b.see(".why .fault", fault)
		b.see(".module-row.lit.faulty", fault)
		b.settle()
	}

	swapped := slices.Clone(module[:len(module)-14])
	for word := range slices.Chunk(swapped, 4) {
		slices.Reverse(word)
	}
	b.openModule("cut.spv", swapped)
	b.see(".module .facts", "big-endian")
	b.see(".module .message", "The file is cut short")
	b.pickInstruction("OpConstant %2 2")
	b.see(".why .words", "0005002b OpConstant 00000002 %2 00000004 %4 00000000 40000000 2")

	// The words can be edited, and a mistake in them is an error like any other.
	b.typeAtEnd("oops")
	b.see(".problems", "expected a word of 8 hexadecimal digits, and found 'oops'")

	b.openFile("stub.spv", module[:8])
	b.see(".message.error", "This SPIR-V module ends after 8 bytes, inside its header of 20.")
}

func TestLargeModuleDrawsOnlyWhatIsInSight(t *testing.T) {
	const additions = 20_000
	module := spirvFrom(t, invalidModule, "spirv-as", "--preserve-numeric-ids")
	var body []byte
	for id := range uint32(additions) {
		body, _ = binary.Append(body, binary.LittleEndian, []uint32{5<<16 | 129, 2, 8 + id, 7 + id, 7})
	}
	binary.LittleEndian.PutUint32(module[12:], 8+additions)
	b := visit(t, product.Serve(t))
	b.openModule("large.spv", slices.Insert(module, len(module)-8, body...))
	b.pickInstruction("OpFAdd %2 %4 %4")
	b.see(".why .related-list", "Show more (19,994 left)")
	b.press(kb.End)
	b.see(".module-row.related", fmt.Sprintf("%%%d = OpFAdd", 7+additions))
	if rows := evaluate[int](b, `all(".module-row").length`); rows > 100 {
		t.Errorf("%d rows are in the page", rows)
	}
}
