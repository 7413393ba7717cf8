package main

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// language is one that the clang in the page compiles.
type language struct {
	title      string
	extensions []string
	// command makes IR for passlens with a native clang.
	command string
}

const beforePasses = " -Xclang -disable-llvm-passes"

var languages = map[string]language{
	"c":      {"C", []string{".c"}, "clang-22" + beforePasses},
	"c++":    {"C++", []string{".cpp", ".cc", ".cxx", ".c++", ".cp", ".C"}, "clang++-22 -std=c++20" + beforePasses},
	"cuda":   {"CUDA", []string{".cu"}, "clang++-22 --cuda-device-only --cuda-gpu-arch=sm_80"},
	"hip":    {"HIP", []string{".hip"}, "clang++-22 --cuda-device-only --offload-arch=gfx90a"},
	"opencl": {"OpenCL", []string{".cl"}, "clang-22 --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -cl-std=CL2.0"},
}

var lineOfIR = regexp.MustCompile(`(?m)^(define [^\n]*@|target triple = ")`)

// languageOf goes by the file's extension, unless the file holds IR in spite of that. It is empty for what is no source.
func languageOf(in input) string {
	extension := filepath.Ext(in.name)
	found := cmp.Or(languageWith(extension), languageWith(strings.ToLower(extension)))
	if found != "" && lineOfIR.Match(in.source) {
		return ""
	}
	return found
}

func languageWith(extension string) string {
	for name, language := range languages {
		if slices.Contains(language.extensions, extension) {
			return name
		}
	}
	return ""
}
