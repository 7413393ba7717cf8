; passes: inline<threshold=2>

declare void @work(i32)
declare void @llvm.va_start.p0(ptr)

define void @unwanted() noinline {
  ret void
}

define void @unoptimised() noinline optnone {
  ; CHECK: call void @small()
  ; CHECK-REMARK: `inline` left this function alone
  call void @small()
  ret void
}

define void @small() {
  ret void
}

define weak void @replaceable() {
  ret void
}

define void @coroutine() presplitcoroutine {
  ret void
}

define void @wide() "target-features"="+avx2" {
  ret void
}

define void @variadic(...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  ret void
}

define void @large() {
  call void @work(i32 1)
  call void @work(i32 2)
  ret void
}

define internal void @large_and_used_once() {
  call void @work(i32 3)
  call void @work(i32 4)
  ret void
}

define void @caller() {
  ; CHECK: call void @unwanted()
  ; CHECK-NEXT: call void @unoptimised()
  ; CHECK-NEXT: call void @replaceable()
  ; CHECK-NEXT: call void @coroutine()
  ; CHECK-NEXT: call void @wide()
  ; CHECK-NEXT: @variadic(i32 1)
  ; CHECK-NEXT: call void @large()
  ; CHECK-NEXT: call void @work(i32 3)
  ; CHECK-REMARK: its cost there is 6, and the limit is 2
  ; CHECK-REMARK: this is its only use
  call void @unwanted()
  call void @unoptimised()
  call void @replaceable()
  call void @coroutine()
  call void @wide()
  call void (...) @variadic(i32 1)
  call void @large()
  call void @large_and_used_once()
  ret void
}
