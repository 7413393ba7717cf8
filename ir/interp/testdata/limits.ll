; A comment gives the ending of its function, and part of the problem on its line.

@elsewhere = external global i32

declare ptr @malloc(i64)
declare i32 @putchar(i32)
declare void @unknown()
declare void @abort()
declare ptr @__cxa_allocate_exception(i64)

define void @for_ever() {
  br label %loop
loop:
  br label %loop ; budget: 1000000 steps
}

define void @bottomless() {
  call void @bottomless() ; budget: bytes of memory
  ret void
}

define void @greedy() {
  call ptr @malloc(i64 -1) ; budget: bytes of memory
  ret void
}

define void @talkative() {
  br label %loop
loop:
  call i32 @putchar(i32 65) ; budget: 100 bytes of output
  br label %loop
}

define void @gives_up() {
  call void @abort() ; aborted: calls abort
  unreachable
}

define void @no_body() {
  call void @unknown() ; unsupported: error: unsupported call of @unknown
  ret void
}

define void @no_definition() {
  %x = load i32, ptr @elsewhere ; unsupported: defined in another module
  ret void
}

define void @throws() {
  call ptr @__cxa_allocate_exception(i64 4) ; unsupported: the program throws
  ret void
}

define void @assembly() {
  call void asm sideeffect "", ""()
  call void asm sideeffect "nop", ""() ; unsupported: inline assembly
  ret void
}

define void @not_lowered() {
  call void @llvm.coro.resume(ptr null) ; unsupported: coro-split
  ret void
}

define i8 @unsupported_but_not_reached() {
  br i1 true, label %fine, label %scalable
scalable:
  %x = add <vscale x 1 x i8> zeroinitializer, zeroinitializer
  br label %fine
fine:
  ret i8 1 ; returned: 1
}
