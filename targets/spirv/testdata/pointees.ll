; llc: -mtriple=spirv64 -stop-after=spirv-isel
; CHECK-REMARK: `%out` points to `float`: its first use that names a type is the `store`
; CHECK-REMARK: `%slot` points to `i16 addrspace(1)*`
; CHECK-REMARK: `%kept` points to `i16`. No use of it names a type
; CHECK-REMARK: `%record` points to `%pair`, as its attribute says
; CHECK-REMARK: Nothing says what `%unused` points to
; CHECK-REMARK: needs the type `i32 addrspace(1)*`, so a pointer of the type `float addrspace(1)*` goes
; CHECK-REMARK: `%passed` points to `i64`
; CHECK-REMARK: `%idle` has no effect

%pair = type { i32, i32 }

define void @uses(ptr addrspace(1) %out, ptr addrspace(1) %kept, ptr byval(%pair) %record, ptr %unused) {
  %slot = alloca ptr addrspace(1)
  store float 1.0, ptr addrspace(1) %out
; CHECK: OpBitcast
; CHECK-NEXT: OpStore
  store i32 2, ptr addrspace(1) %out
  store ptr addrspace(1) %kept, ptr %slot
  %again = load ptr addrspace(1), ptr %slot
  store i16 3, ptr addrspace(1) %again
; CHECK-NOT: OpBitcast
  %idle = load i32, ptr addrspace(1) %out
  ret void
}

; The pointer to the next node is in the node, so its type would have no end.
define void @list(ptr %head) {
entry:
  br label %loop
loop:
  %node = phi ptr [ %head, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %node
  %end = icmp eq ptr %next, null
  br i1 %end, label %done, label %loop
done:
  ret void
}

define i64 @caller(ptr %passed) {
; CHECK-NOT: OpBitcast
  %x = call i64 @callee(ptr %passed)
  ret i64 %x
}

define internal i64 @callee(ptr %p) {
  %x = load i64, ptr %p
  ret i64 %x
}
