package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/collector"
	"github.com/passlens/passlens/static"
	"github.com/passlens/passlens/wasm/host"
)

// backend compiles natively, or in the browser's engine under wazero.
type backend interface {
	opt(request explorer.OptRequest, source []byte, dumps io.Writer) (*explorer.OptResult, error)
	llc(request explorer.LlcRequest, source []byte, dumps io.Writer) (*explorer.LlcResult, error)
	explain(request explorer.RunRequest, source []byte) (*explorer.Explanation, error)
	execute(request explorer.ExecuteRequest, source []byte) (*explorer.ExecuteResult, error)
}

func chooseBackend(ctx context.Context) (backend, error) {
	switch choice := os.Getenv("PASSLENS_ENGINE"); choice {
	case "", "native":
		collector.Relax()
		return nativeBackend{explorer.NewEngine()}, nil
	case "wasm":
		return wasmBackend{ctx}, nil
	default:
		return nil, usagef("PASSLENS_ENGINE is '%s'; it must be 'native' or 'wasm'", choice)
	}
}

type nativeBackend struct{ engine *explorer.Engine }

func (b nativeBackend) opt(request explorer.OptRequest, source []byte, dumps io.Writer) (*explorer.OptResult, error) {
	return b.engine.Opt(request, source, dumps), nil
}

func (b nativeBackend) llc(request explorer.LlcRequest, source []byte, dumps io.Writer) (*explorer.LlcResult, error) {
	return b.engine.Llc(request, source, dumps), nil
}

func (b nativeBackend) explain(request explorer.RunRequest, source []byte) (*explorer.Explanation, error) {
	return b.engine.Explain(request, source), nil
}

func (b nativeBackend) execute(request explorer.ExecuteRequest, source []byte) (*explorer.ExecuteResult, error) {
	return b.engine.Execute(request, source), nil
}

type wasmBackend struct{ ctx context.Context }

func (b wasmBackend) opt(request explorer.OptRequest, source []byte, dumps io.Writer) (*explorer.OptResult, error) {
	result := new(explorer.OptResult)
	if err := b.ask("opt", request, source, result); err != nil {
		return nil, err
	}
	_, err := io.WriteString(dumps, result.Dumps)
	return result, err
}

func (b wasmBackend) llc(request explorer.LlcRequest, source []byte, dumps io.Writer) (*explorer.LlcResult, error) {
	result := new(explorer.LlcResult)
	if err := b.ask("llc", request, source, result); err != nil {
		return nil, err
	}
	_, err := io.WriteString(dumps, result.Dumps)
	return result, err
}

func (b wasmBackend) explain(request explorer.RunRequest, source []byte) (*explorer.Explanation, error) {
	result := new(explorer.Explanation)
	return result, b.ask("explain", request, source, result)
}

func (b wasmBackend) execute(request explorer.ExecuteRequest, source []byte) (*explorer.ExecuteResult, error) {
	result := new(explorer.ExecuteResult)
	return result, b.ask("execute", request, source, result)
}

func (b wasmBackend) ask(method string, params any, input []byte, result any) (err error) {
	binary, err := static.Engine()
	if err != nil {
		return err
	}
	var options host.Options
	if cache, err := os.UserCacheDir(); err == nil {
		options.CacheDir = filepath.Join(cache, "passlens")
	}
	engine, err := host.New(b.ctx, binary, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close(b.ctx)) }()
	message, err := explorer.Message(method, params, input)
	if err != nil {
		return err
	}
	reply, err := engine.Handle(b.ctx, message)
	if err != nil {
		return err
	}
	return explorer.ReadReply(reply, result)
}
