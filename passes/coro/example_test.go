package coro_test

import (
	"fmt"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/coro"
)

// gpuABI is the switch ABI for a language in which a thread's index is cheaper to ask for than to keep.
type gpuABI struct{ coro.ABI }

func (gpuABI) Name() string { return "gpu" }

func (a gpuABI) Rematerialisable(in *ir.Instr) bool {
	callee := in.CalledFunc()
	return callee != nil && callee.Name() == "thread.index" || a.ABI.Rematerialisable(in)
}

// The coroutine asks for custom ABI 0, the first that SplitPass is given.
func ExampleSplitPass_customABI() {
	m, err := reader.Read([]byte(`
		define void @f(ptr %memory) presplitcoroutine {
		  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @f, ptr null)
		  %hdl = call ptr @llvm.coro.begin.custom.abi(token %id, ptr %memory, i32 0)
		  %index = call i64 @thread.index()
		  %time = call i64 @clock()
		  %s = call i8 @llvm.coro.suspend(token none, i1 false)
		  switch i8 %s, label %end [ i8 0, label %resume ]
		resume:
		  call void @report(i64 %index, i64 %time)
		  br label %end
		end:
		  call void @llvm.coro.end(ptr %hdl, i1 false, token none)
		  ret void
		}
		declare i64 @thread.index()
		declare i64 @clock()
		declare void @report(i64, i64)`))
	if err != nil {
		panic(err)
	}
	split := coro.SplitPass(func(_ *coro.Coroutine, standard coro.ABI) coro.ABI { return gpuABI{standard} })
	run := &passes.Run{Module: m, Report: &passes.Report{}}
	if err := run.Apply(split); err != nil {
		panic(err)
	}
	frame := run.Report.Layouts[0]
	fmt.Println(frame.Coroutine.ABI, frame.Size)
	for _, field := range frame.Fields {
		for _, item := range field.Items {
			fmt.Println(field.Offset, item.Name)
		}
	}
	fmt.Println(frame.Outside[0].Name, "is", frame.Outside[0].Role)
	// Output:
	// gpu 32
	// 0 __resume_fn
	// 8 __destroy_fn
	// 16 time
	// 24 __coro_index
	// index is recomputed
}
