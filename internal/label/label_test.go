package label

import (
	"strconv"
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	for name, want := range map[string]string{
		"main":              "main",
		"f.resume":          "f.resume",
		"_Z3fibi":           "fib(int)",
		"_Z3fibi.resume":    "fib(int) (.resume)",
		"_Z3fibi.destroy.1": "fib(int) (.destroy.1)",
		"\x01_Z3fibi":       "fib(int)",
		"_ZNKSt3__16vectorIiNS_9allocatorIiEEE4sizeB8ne190107Ev":                              "std::__1::vector<int, std::__1::allocator<int>>::size() const",
		"_ZN4core3ptr42drop_in_place$LT$alloc..string..String$GT$17h0123456789abcdefE.llvm.7": "core::ptr::drop_in_place<alloc::string::String> (.llvm.7)",
		"_RNvCs1234_7mycrate3foo": "mycrate::foo",
		"_Znot mangled":           "_Znot mangled",
		"größe":                   "größe",
		"a\x1b[2J\xff\u202e":      `a\1B[2J\FF\E2\80\AE`,
	} {
		if got := Of(name); got != want {
			t.Errorf("Of(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestHugeNamesStaySmall(t *testing.T) {
	// Each parameter is a pair of the one before, so the text doubles forty times.
	doubling := "_Z1f1PIiiE"
	for i := range int64(40) {
		previous := "S" + strings.ToUpper(strconv.FormatInt(i, 36)) + "_"
		doubling += "S_I" + previous + previous + "E"
	}
	if got := Of(doubling); !strings.HasPrefix(got, "f(P<int, int>, P<P<") || len(got) > 1<<maxLengthLog+len("…") {
		t.Errorf("got %d bytes: %.60s", len(got), got)
	}
	if deep := "_Z1f" + strings.Repeat("P", maxMangled) + "i"; Of(deep) != deep {
		t.Error("a name past the bound was demangled")
	}
}
