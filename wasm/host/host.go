// Package host runs the WebAssembly engine under wazero, as the browser's worker does in a tab.
package host

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/passlens/passlens/internal/limits"
)

// Options are the choices for New.
type Options struct {
	// CacheDir keeps the compiled engine between processes, which saves seconds. Empty keeps nothing.
	CacheDir string
	// Progress, if set, is told how far a run has come.
	Progress func(done, total int)
}

// Engine is a compiled engine with at most one instance. It is not safe for concurrent use.
type Engine struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	instance api.Module
	// stderr holds what Go's runtime says before it traps.
	stderr bytes.Buffer
}

// New compiles the bytes of engine.wasm.
func New(ctx context.Context, binary []byte, options Options) (*Engine, error) {
	config := wazero.NewRuntimeConfig()
	if options.CacheDir != "" {
		cache, err := wazero.NewCompilationCacheWithDir(options.CacheDir)
		if err != nil {
			return nil, fmt.Errorf("opening the engine's cache: %w", err)
		}
		config = config.WithCompilationCache(cache)
	}
	e := &Engine{runtime: wazero.NewRuntimeWithConfig(ctx, config)}
	if err := e.link(ctx, binary, options.Progress); err != nil {
		return nil, errors.Join(fmt.Errorf("loading the engine: %w", err), e.Close(ctx))
	}
	return e, nil
}

func (e *Engine) link(ctx context.Context, binary []byte, report func(done, total int)) (err error) {
	if _, err = wasi_snapshot_preview1.Instantiate(ctx, e.runtime); err != nil {
		return err
	}
	progress := func(done, total int32) {
		if report != nil {
			report(int(done), int(total))
		}
	}
	imports := e.runtime.NewHostModuleBuilder("passlens").NewFunctionBuilder().WithFunc(progress).Export("progress")
	if _, err = imports.Instantiate(ctx); err != nil {
		return err
	}
	e.compiled, err = e.runtime.CompileModule(ctx, binary)
	return err
}

// Handle sends one message and returns the reply, as explorer.Engine.Handle does. An error means
// that the engine trapped: the run that it kept is gone, and the next message gets a new instance.
func (e *Engine) Handle(ctx context.Context, message []byte) ([]byte, error) {
	e.stderr.Reset()
	if e.instance == nil {
		// With wazero's own random source, maps are always walked in one order, which hides bugs.
		config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").
			WithRandSource(rand.Reader).WithSysNanotime().WithStderr(&e.stderr)
		instance, err := e.runtime.InstantiateModule(ctx, e.compiled, config)
		if err != nil {
			return nil, fmt.Errorf("starting the engine: %w", err)
		}
		e.instance = instance
	}
	reply, err := e.exchange(ctx, message)
	if err != nil {
		if bytes.Contains(e.stderr.Bytes(), []byte("out of memory")) {
			err = fmt.Errorf("the engine ran out of memory: the limit is %d GiB", limits.EngineMemoryBytes>>30)
		} else {
			lastWords, _, _ := bytes.Cut(e.stderr.Bytes(), []byte("\n"))
			err = fmt.Errorf("the engine stopped: %s: %w", lastWords, err)
		}
		err = errors.Join(err, e.instance.Close(ctx))
		e.instance = nil
	}
	return reply, err
}

func (e *Engine) exchange(ctx context.Context, message []byte) ([]byte, error) {
	buffer, err := e.call(ctx, "passlens_buffer", uint64(len(message)))
	if err != nil {
		return nil, err
	}
	if !e.instance.Memory().Write(buffer, message) {
		return nil, errors.New("its buffer lies outside its memory")
	}
	length, err := e.call(ctx, "passlens_call")
	if err != nil {
		return nil, err
	}
	address, err := e.call(ctx, "passlens_reply")
	if err != nil {
		return nil, err
	}
	reply, ok := e.instance.Memory().Read(address, length)
	if !ok {
		return nil, errors.New("its reply lies outside its memory")
	}
	return bytes.Clone(reply), nil
}

func (e *Engine) call(ctx context.Context, export string, args ...uint64) (uint32, error) {
	function := e.instance.ExportedFunction(export)
	if function == nil {
		return 0, fmt.Errorf("it does not export %s", export)
	}
	results, err := function.Call(ctx, args...)
	if err != nil {
		return 0, err
	}
	return api.DecodeU32(results[0]), nil
}

// Close frees the instance and the compiled code.
func (e *Engine) Close(ctx context.Context) error { return e.runtime.Close(ctx) }
