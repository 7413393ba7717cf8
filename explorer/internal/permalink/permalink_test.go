package permalink

import (
	"errors"
	"runtime"
	"testing"
)

func TestInflatingStopsAtTheLimit(t *testing.T) {
	const size, limit = 32 << 20, 1 << 10
	fragment := Pack("22.1", make([]byte, size))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _, err := Unpack(fragment, limit)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrTooLarge) || allocated > size/32 {
		t.Errorf("got %v, after allocating %d bytes", err, allocated)
	}
}
