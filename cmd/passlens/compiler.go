package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/collector"
	"github.com/passlens/passlens/static"
	"github.com/passlens/passlens/wasm/host"
)

// compiler compiles natively, or in the browser's engine under wazero.
type compiler interface {
	opt(request explorer.OptRequest, source []byte, dumps io.Writer) (*explorer.OptResult, error)
	llc(request explorer.LlcRequest, source []byte, dumps io.Writer) (*explorer.LlcResult, error)
	explain(request explorer.RunRequest, source []byte) (*explorer.Explanation, error)
	execute(request explorer.ExecuteRequest, source []byte) (*explorer.ExecuteResult, error)
}

func chooseCompiler(ctx context.Context) (compiler, error) {
	switch choice := os.Getenv("PASSLENS_ENGINE"); choice {
	case "", "native":
		collector.Relax()
		return nativeCompiler{explorer.NewEngine()}, nil
	case "wasm":
		return wasmCompiler{ctx}, nil
	default:
		return nil, usagef("PASSLENS_ENGINE is '%s'; it must be 'native' or 'wasm'", choice)
	}
}

type nativeCompiler struct{ engine *explorer.Engine }

func (c nativeCompiler) opt(request explorer.OptRequest, source []byte, dumps io.Writer) (*explorer.OptResult, error) {
	return c.engine.Opt(request, source, dumps), nil
}

func (c nativeCompiler) llc(request explorer.LlcRequest, source []byte, dumps io.Writer) (*explorer.LlcResult, error) {
	return c.engine.Llc(request, source, dumps), nil
}

func (c nativeCompiler) explain(request explorer.RunRequest, source []byte) (*explorer.Explanation, error) {
	return c.engine.Explain(request, source), nil
}

func (c nativeCompiler) execute(request explorer.ExecuteRequest, source []byte) (*explorer.ExecuteResult, error) {
	return c.engine.Execute(request, source), nil
}

type wasmCompiler struct{ ctx context.Context }

func (c wasmCompiler) opt(request explorer.OptRequest, source []byte, dumps io.Writer) (*explorer.OptResult, error) {
	result := new(explorer.OptResult)
	if err := c.ask("opt", request, source, result); err != nil {
		return nil, err
	}
	_, err := io.WriteString(dumps, result.Dumps)
	return result, err
}

func (c wasmCompiler) llc(request explorer.LlcRequest, source []byte, dumps io.Writer) (*explorer.LlcResult, error) {
	result := new(explorer.LlcResult)
	if err := c.ask("llc", request, source, result); err != nil {
		return nil, err
	}
	_, err := io.WriteString(dumps, result.Dumps)
	return result, err
}

func (c wasmCompiler) explain(request explorer.RunRequest, source []byte) (*explorer.Explanation, error) {
	result := new(explorer.Explanation)
	return result, c.ask("explain", request, source, result)
}

func (c wasmCompiler) execute(request explorer.ExecuteRequest, source []byte) (*explorer.ExecuteResult, error) {
	result := new(explorer.ExecuteResult)
	return result, c.ask("execute", request, source, result)
}

func (c wasmCompiler) ask(method string, params any, input []byte, result any) (err error) {
	binary, err := static.Engine()
	if err != nil {
		return err
	}
	var options host.Options
	if cache, err := os.UserCacheDir(); err == nil {
		options.CacheDir = filepath.Join(cache, "passlens")
	}
	engine, err := host.New(c.ctx, binary, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close(c.ctx)) }()
	message, err := explorer.Message(method, params, input)
	if err != nil {
		return err
	}
	reply, err := engine.Handle(c.ctx, message)
	if err != nil {
		return err
	}
	return explorer.ReadReply(reply, result)
}

// prepare chooses the compiler first, so that a wrong choice does not wait for standard input.
func prepare(command *cobra.Command, args []string) (compiler, input, error) {
	chosen, err := chooseCompiler(command.Context())
	if err != nil {
		return nil, input{}, err
	}
	in, err := readInput(command, args)
	return chosen, in, err
}
