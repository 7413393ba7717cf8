; Returned continuations: at each suspend the
; coroutine returns the function that goes on, and
; a value. The caller lends a buffer of 16 bytes.
; Make that 8, and the frame no longer fits.
target triple = "x86_64-unknown-linux-gnu"

define { ptr, i64 } @count(ptr %buffer, i64 %step) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id.retcon(
    i32 16, i32 8, ptr %buffer,
    ptr @prototype, ptr @malloc, ptr @free)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  br label %loop

loop:
  %n = phi i64 [ 0, %entry ], [ %next, %resume ]
  %stop = call i1 (...) @llvm.coro.suspend.retcon(i64 %n)
  br i1 %stop, label %done, label %resume

resume:
  %next = add i64 %n, %step
  br label %loop

done:
  call void @llvm.coro.end(ptr %hdl, i1 0, token none)
  unreachable
}

declare { ptr, i64 } @prototype(ptr, i1)

define i32 @main() {
  %buffer = alloca [16 x i8], align 8
  %first = call { ptr, i64 } @count(ptr %buffer, i64 5)
  %k1 = extractvalue { ptr, i64 } %first, 0
  %second = call { ptr, i64 } %k1(ptr %buffer, i1 false)
  %value = extractvalue { ptr, i64 } %second, 1
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  %k2 = extractvalue { ptr, i64 } %second, 0
  call { ptr, i64 } %k2(ptr %buffer, i1 true)
  ret i32 0
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
