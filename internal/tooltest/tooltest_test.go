package tooltest

import "testing"

func TestOnlyLLVM22Counts(t *testing.T) {
	for banner, other := range map[string]bool{
		"Debian LLVM version 22.1.8\n  Optimized build.":   false,
		"LLVM (http://llvm.org/):\n  LLVM version 14.0.6":  true,
		"Apple clang version 17.0.0 (clang-1700.0.13.5)":   true,
		"Debian LLD 22.1.8 (compatible with GNU linkers)":  false,
		"Chromium 156.0.8078.73 built on Debian GNU/Linux": false,
	} {
		if got := isOtherLLVM([]byte(banner)); got != other {
			t.Errorf("isOtherLLVM(%q) = %v", banner, got)
		}
	}
}
