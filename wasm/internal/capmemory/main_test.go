package main

import (
	"testing"

	"github.com/tetratelabs/wazero"
)

// module has one page of memory, which it exports as "m".
const module = header + "\x05\x03\x01\x00\x01" + "\x07\x05\x01\x01m\x02\x00"

func TestMemoryStopsAtTheCap(t *testing.T) {
	capped, err := capMemory([]byte(module), 200)
	if err != nil {
		t.Fatal(err)
	}
	runtime := wazero.NewRuntime(t.Context())
	defer runtime.Close(t.Context())
	instance, err := runtime.Instantiate(t.Context(), capped)
	if err != nil {
		t.Fatal(err)
	}
	if _, ok := instance.Memory().Grow(199); !ok {
		t.Error("the memory does not grow to the cap")
	}
	if _, ok := instance.Memory().Grow(1); ok {
		t.Error("the memory grows past the cap")
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for _, file := range []string{"", "#!/bin/sh\n", header, module[:len(header)+3], header + "\x05\x04\x01\x01\x01\x02"} {
		if _, err := capMemory([]byte(file), 200); err == nil {
			t.Errorf("%q is accepted", file)
		}
	}
}
