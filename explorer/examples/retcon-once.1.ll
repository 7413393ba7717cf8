; An accessor in the style of Swift's _modify: it
; yields an address once, and writes back when it
; is continued. Its frame is too large for the
; buffer, which then holds only a pointer.
target triple = "x86_64-unknown-linux-gnu"

define { ptr, ptr } @modify(ptr %buffer, ptr %home) presplitcoroutine {
entry:
  %copy = alloca i64
  %id = call token @llvm.coro.id.retcon.once(
    i32 8, i32 8, ptr %buffer,
    ptr @prototype, ptr @malloc, ptr @free)
  %hdl = call ptr @llvm.coro.begin(token %id, ptr null)
  %old = load i64, ptr %home
  store i64 %old, ptr %copy
  %abort = call i1 (...) @llvm.coro.suspend.retcon(ptr %copy)
  br i1 %abort, label %done, label %write

write:
  %new = load i64, ptr %copy
  store i64 %new, ptr %home
  br label %done

done:
  call void @llvm.coro.end(ptr %hdl, i1 0, token none)
  unreachable
}

declare void @prototype(ptr, i1)

define i32 @main() {
  %buffer = alloca ptr
  %x = alloca i64
  store i64 1, ptr %x
  %yield = call { ptr, ptr } @modify(ptr %buffer, ptr %x)
  %address = extractvalue { ptr, ptr } %yield, 1
  store i64 42, ptr %address
  %k = extractvalue { ptr, ptr } %yield, 0
  call void %k(ptr %buffer, i1 false)
  %value = load i64, ptr %x
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret i32 0
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
