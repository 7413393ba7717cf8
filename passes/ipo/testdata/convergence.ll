; passes: inline

declare void @barrier() convergent

define void @controlled() convergent {
  %token = call token @llvm.experimental.convergence.anchor()
  call void @barrier() [ "convergencectrl"(token %token) ]
  ret void
}

define void @uncontrolled() {
  call void @barrier()
  ret void
}

define void @mistyped() {
  call void @barrier(i32 1)
  ret void
}

define void @plain() {
  fence acquire
  ret void
}

define void @without_tokens() {
  ; CHECK: call void @controlled()
  ; CHECK-NEXT: call void @barrier()
  ; CHECK-REMARK: controlled by tokens
  call void @controlled()
  call void @uncontrolled()
  ret void
}

define void @with_tokens() {
  ; CHECK: call void @uncontrolled()
  ; CHECK-NEXT: call void @mistyped()
  ; CHECK-NEXT: fence acquire
  %token = call token @llvm.experimental.convergence.anchor()
  call void @uncontrolled()
  call void @mistyped()
  call void @plain()
  ret void
}
