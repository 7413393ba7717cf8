//go:build gpu

// Package cuda runs PTX on a GPU, for `make test-gpu`. It loads NVIDIA's driver at run time, so it builds without CUDA.
package cuda

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

// Every function of the driver that is used here takes only integers and pointers, and ignores further arguments.
typedef uintptr_t word;
static int call(void *function, word *a) {
	return ((int (*)(word, word, word, word, word))function)(a[0], a[1], a[2], a[3], a[4]);
}

// This one has more than fit in registers, so their types matter.
static int launch(void *function, word kernel, unsigned blocks, unsigned threads, word params) {
	typedef int launcher(word, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, word, word, word);
	return ((launcher *)function)(kernel, blocks, 1, 1, threads, 1, 1, 0, 0, params, 0);
}
*/
import "C"

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/passlens/passlens/e2e/internal/ptxrun"
)

// Driver is the name under which the system has NVIDIA's driver.
const Driver = "libcuda.so.1"

// ErrNoGPU is wrapped by the error of Open if there is no driver, or the driver finds no device.
var ErrNoGPU = errors.New("no NVIDIA GPU")

// GPU is the first device.
type GPU struct {
	Name string
	// SM is its compute capability, as in sm_90.
	SM      int
	library unsafe.Pointer
	context uintptr
}

// session is a run of calls on one thread. After the first error it makes no more, and close undoes what it did.
type session struct {
	*GPU
	err  error
	undo []func()
}

func (g *GPU) open() *session {
	runtime.LockOSThread()
	s := &session{GPU: g}
	if g.context != 0 {
		s.call("cuCtxSetCurrent", g.context)
	}
	return s
}

func (s *session) close() {
	s.err = nil
	for i := len(s.undo) - 1; i >= 0; i-- {
		s.undo[i]()
	}
	runtime.UnlockOSThread()
}

// buffer is a copy of some bytes, with a 0 after them, in memory that the driver may be given.
func (s *session) buffer(data []byte) (address uintptr, copied []byte) {
	p := C.calloc(C.size_t(len(data)+1), 1)
	s.undo = append(s.undo, func() { C.free(p) })
	copied = unsafe.Slice((*byte)(p), len(data))
	copy(copied, data)
	return uintptr(p), copied
}

func (s *session) text(text string) uintptr {
	address, _ := s.buffer([]byte(text))
	return address
}

func (s *session) function(name string) unsafe.Pointer {
	if s.err != nil {
		return nil
	}
	cName := C.CString(name)
	defer C.free(unsafe.Pointer(cName))
	f := C.dlsym(s.library, cName)
	if f == nil {
		s.err = fmt.Errorf("the driver has no %s", name)
	}
	return f
}

// driverError is a CUresult.
type driverError int

const noDevice driverError = 100

func (e driverError) Error() string { return fmt.Sprintf("CUDA error %d", int(e)) }

func (s *session) check(name string, status C.int) {
	if status != 0 {
		s.err = fmt.Errorf("%s: %w", name, driverError(status))
	}
}

func (s *session) call(name string, args ...uintptr) {
	if f := s.function(name); f != nil {
		var words [5]C.word
		for i, arg := range args {
			words[i] = C.word(arg)
		}
		s.check(name, C.call(f, &words[0]))
	}
}

// ask calls a function whose first argument is the place for its result.
func (s *session) ask(name string, args ...uintptr) uintptr {
	address, result := s.buffer(make([]byte, 8))
	s.call(name, append([]uintptr{address}, args...)...)
	return uintptr(binary.LittleEndian.Uint64(result))
}

func cString(data []byte) string { return C.GoString((*C.char)(unsafe.Pointer(&data[0]))) }

// Open loads a driver, such as Driver, and takes its first device.
func Open(driver string) (*GPU, error) {
	g := &GPU{}
	s := g.open()
	defer s.close()
	path := C.CString(driver)
	defer C.free(unsafe.Pointer(path))
	if g.library = C.dlopen(path, C.RTLD_NOW); g.library == nil {
		return nil, fmt.Errorf("%w: %s", ErrNoGPU, C.GoString(C.dlerror()))
	}
	if s.call("cuInit", 0); errors.Is(s.err, noDevice) {
		return nil, fmt.Errorf("%w: the driver finds no device", ErrNoGPU)
	}
	const major, minor = 75, 76 // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_*
	device := s.ask("cuDeviceGet", 0)
	g.SM = int(10*s.ask("cuDeviceGetAttribute", major, device) + s.ask("cuDeviceGetAttribute", minor, device))
	address, name := s.buffer(make([]byte, 256))
	s.call("cuDeviceGetName", address, uintptr(len(name)), device)
	g.Name, g.context = cString(name), s.ask("cuDevicePrimaryCtxRetain", device)
	return g, s.err
}

// Module is PTX that the driver has compiled.
type Module struct {
	gpu    *GPU
	handle uintptr
}

// Load compiles PTX. An error has the compiler's messages.
func (g *GPU) Load(ptx string) (*Module, error) {
	s := g.open()
	defer s.close()
	const logBuffer, logSize = 5, 6 // CU_JIT_ERROR_LOG_BUFFER and its _SIZE_BYTES
	le := binary.LittleEndian
	address, log := s.buffer(make([]byte, 4096))
	options, _ := s.buffer(le.AppendUint32(le.AppendUint32(nil, logBuffer), logSize))
	values, _ := s.buffer(le.AppendUint64(le.AppendUint64(nil, uint64(address)), uint64(len(log))))
	m := &Module{g, s.ask("cuModuleLoadDataEx", s.text(ptx), 2, options, values)}
	if s.err != nil {
		return nil, fmt.Errorf("%w\n%s", s.err, cString(log))
	}
	return m, nil
}

// Unload frees the module.
func (m *Module) Unload() error {
	s := m.gpu.open()
	defer s.close()
	s.call("cuModuleUnload", m.handle)
	return s.err
}

// Launch runs a kernel on a grid of one dimension, and waits for it.
func (m *Module) Launch(kernel string, blocks, threads int, args []ptxrun.Arg) error {
	s := m.gpu.open()
	defer s.close()
	var params []byte
	var fetch []func()
	for _, arg := range args {
		host, copied := s.buffer(arg.Bytes)
		value := host
		if size := uintptr(len(copied)); arg.Buffer {
			device := s.ask("cuMemAlloc_v2", size)
			s.undo = append(s.undo, func() { s.call("cuMemFree_v2", device) })
			s.call("cuMemcpyHtoD_v2", device, host, size)
			value, _ = s.buffer(binary.LittleEndian.AppendUint64(nil, uint64(device)))
			fetch = append(fetch, func() {
				s.call("cuMemcpyDtoH_v2", host, device, size)
				copy(arg.Bytes, copied)
			})
		}
		params = binary.LittleEndian.AppendUint64(params, uint64(value))
	}
	list, _ := s.buffer(params)
	handle := s.ask("cuModuleGetFunction", m.handle, s.text(kernel))
	if f := s.function("cuLaunchKernel"); f != nil {
		s.check("cuLaunchKernel", C.launch(f, C.word(handle), C.unsigned(blocks), C.unsigned(threads), C.word(list)))
	}
	s.call("cuCtxSynchronize")
	for _, copyBack := range fetch {
		copyBack()
	}
	return s.err
}
